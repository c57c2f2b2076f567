/** How the review marks checks and draws Markdown. */
import { expect, test } from 'vitest';
import { LEFT_OUT } from '../../../schemas/wording.ts';
import { badgeOf, hasMerelyPassed } from '../../../scripts/dashboard/page/review/check-badges.ts';
import { drawMarkdown } from '../../../scripts/dashboard/page/review/markdown.tsx';

test.each([
  [{ name: 'npm test', earns: 'tested' }, 'pass', false],
  [{ name: LEFT_OUT }, 'fail', false],
  [{ name: 'proof' }, 'neutral', false],
  [{ name: 'rule' }, 'neutral', false],
  [{ name: 'challenge', objection: { claim: 'It is wrong.' } }, 'neutral', false],
  [{ name: 'diff' }, 'neutral', true],
])('the passing check %j has the tone %s, and is folded: %s', (fields, tone, isFolded) => {
  const check = { outcome: 'pass', detail: 'So it is.', ...fields };
  expect([badgeOf(check).tone, hasMerelyPassed(check)]).toEqual([tone, isFolded]);
});

/** Its elements and its pieces of text, in order. */
const partsOf = (node) =>
  [node].flat(Infinity).flatMap((each) => (each?.props ? [each, ...partsOf(each.props.children)] : [each]));

test.each([
  '<!-- SEEN -->',
  '<script>SEEN</script>',
  '[unused]: https://example.com/SEEN',
  '[a](https://example.com/SEEN)',
  '[a](https://example.com "SEEN")',
  '[a](javascript:SEEN)',
  '[a](mailto:SEEN)',
  '![a](https://example.com/SEEN)',
  '![SEEN](https://example.com)',
  '```js SEEN\na\n```',
  '| a |\n| - |\n| b | SEEN |',
  `${'>'.repeat(150)} SEEN`,
])('Markdown hides nothing of %j, loads nothing, and links only to the web', (text) => {
  const parts = partsOf(drawMarkdown(text));
  expect(parts.filter((part) => typeof part === 'string').join('')).toContain('SEEN');
  expect(parts.filter((part) => ['img', 'script'].includes(part?.type))).toEqual([]);
  expect(parts.filter((part) => part?.type === 'a' && !part.props.href.startsWith('https://'))).toEqual([]);
});
