/**
 * Gives our own text handling the worst input that we know for it. Each input is long enough that work which grows
 * with the square of its length would mostly take minutes or hours.
 */
import { describe, expect, test } from 'vitest';
import { aider } from '../agents/capabilities/coding-agents/adapters/aider.ts';
import { codex } from '../agents/capabilities/coding-agents/adapters/codex.ts';
import { opencode } from '../agents/capabilities/coding-agents/adapters/opencode.ts';
import { classify } from '../agents/capabilities/coding-agents/failures.ts';
import { visibleFields } from '../executors/browser/fields.ts';
import { withPlantedFailure } from '../executors/code/gaming/planting.ts';
import { answersByRote } from '../executors/code/gaming/rote.ts';
import { checkShortcuts } from '../executors/code/gaming/shortcuts.ts';
import { needsProof } from '../executors/code/request-kind.ts';
import { citationsIn } from '../executors/dispatch/citations.ts';
import { understand } from '../executors/messaging/understand.ts';
import { cite, placesOf } from '../executors/research/citations.ts';
import { chooseExcerpts } from '../executors/research/rules/quotes.ts';
import { examine } from '../executors/research/search/findings.ts';
import { passagesOf } from '../executors/research/search/passages.ts';
import { Ranking } from '../executors/research/search/ranking.ts';
import { htmlText } from '../executors/shared/html.ts';
import { jsonValuesIn } from '../executors/shared/json.ts';
import { Matcher, queryTerms } from '../executors/shared/terms.ts';
import { readPrintedRuns } from '../executors/shared/test-results/printed/index.ts';
import { runWithinLimit } from '../executors/shared/time-limit.ts';
import { urlsIn } from '../executors/shared/urls.ts';
import { changedFile } from './support/diffs.js';

const long = (piece, length = 1_000_000) => piece.repeat(length / piece.length);

/** Vitest's own timeout cannot interrupt synchronous code, so a regression would hang the suite instead of failing. */
function finish(work) {
  const result = runWithinLimit(60_000, work);
  if (!result) throw new Error('It did not finish.');
  return result.value;
}

describe('a request', () => {
  test('with a URL full of punctuation', () => {
    const url = `http://example.com/${long('.')}x`;
    expect(finish(() => urlsIn(`See ${url}). And ${url}(1)!`))).toEqual([url, `${url}(1)`]);
  });

  test('for a reminder full of punctuation', () => {
    const subject = `${long('.')}x`;
    expect(finish(() => understand(`remind me to ${subject}, please!`)).input.text).toBe(`Reminder: ${subject}`);
  });
});

describe('a model’s reply', () => {
  test('with a string that never closes', () => {
    expect(finish(() => jsonValuesIn(`[1] {"${long('\\"')}`))).toEqual([[1]]);
  });

  test('with very many values', () => {
    const values = finish(() => jsonValuesIn(`${long('{}', 400_000)}[2]`));
    expect(values).toHaveLength(200_001);
    expect(values[0]).toEqual([2]);
  });

  test('with things that are nearly paths', () => {
    const answer = `${long('a/')} ${long('a.')} ${long('a')} src/a.ts:3`;
    expect(finish(() => citationsIn(answer))).toContainEqual({ path: 'src/a.ts', line: 3 });
  });
});

describe('an agent’s output', () => {
  test('with an error that repeats itself', () => {
    expect(finish(() => classify(`${long('missing model retry in 1 ')}quota`, 0)).kind).toBe('rate_limit');
    expect(finish(() => opencode.retryIn(long('ERROR ', 4_000_000)))).toBeUndefined();
    const events = [{ type: 'turn.failed', error: { message: `usage limit, try again at May ${long('1')}` } }];
    expect(finish(() => codex.read(events, { exitCode: 1, output: '', denied: [] }, Date.now())).failure.kind).toBe(
      'usage_limit',
    );
  });

  test('with lines that are nearly aider’s reports', () => {
    const stdout = `${long('litellm.')}\n${long('Tokens: ')}\nlitellm.RateLimitError: ${long('Cost: ')}\n`;
    expect(
      finish(() => aider.read([{ event: 'message_send_starting' }], { stdout, exitCode: 0 }, 0)).failure.kind,
    ).toBe('rate_limit');
  });
});

describe('a page', () => {
  test('that is one paragraph of very many lines and tags', () => {
    const { text } = finish(() => htmlText(`<p>${long(`${long('a', 90)} \n <b>b</b>`, 101 * 60_000)}</p>`));
    expect(text).toBe(`${`${long('a', 90)} b`.repeat(60_000)}\n`);
  });

  test('that opens tags without end is refused', () => {
    expect(() => finish(() => htmlText(long('<b>', 6_000_000), 200))).toThrow('nested too deeply');
  });

  test.each([
    ['blank lines', `${long('\n', 400_000)}Backups are rotated.`],
    ['lines that are nearly links', `${long(`- [backups${long('](', 2300)}\n`, 1_000_000)}\nBackups are rotated.`],
  ])('of %s', (_, text) => {
    const document = { source: 'page', kind: 'markdown', text };
    const matcher = new Matcher(queryTerms('When are backups rotated?'));
    const ranking = new Ranking(matcher);
    const { quote } = finish(() => {
      Array.from(ranking.add(document, 'page', passagesOf(document)));
      const finding = examine(ranking.hits()[0], document, 'page', matcher, ranking.weights());
      return cite(chooseExcerpts([finding], 1)[0]);
    });
    expect(quote).toContain('Backups are rotated.');
  });

  test('of nothing but headings is cut into short passages, and none of it is lost', () => {
    const text = long('## Headline\n', 120_000);
    const passages = [...passagesOf({ kind: 'markdown', text })].map(({ start, end }) => text.slice(start, end));
    expect(passages.join('')).toBe(text);
    expect(Math.max(...passages.map(({ length }) => length))).toBeLessThan(5000);
  });

  test('that holds a quote on every line', () => {
    const places = finish(() => [...placesOf({ text: long('a\n') }, 'a')]);
    expect(places.at(-1)).toEqual({ line: 500_000 });
  });

  test('that sends a form with parts that never end', () => {
    const part = (headers, value) => `--edge\r\nContent-Disposition: form-data; ${headers}\r\n\r\n${value}\r\n`;
    const parts = [part('name="a"', '1\r\n\r\n2'), part('name="b"; filename="c.txt"', '3')];
    const body = `${parts.join('')}--edge${long('name=""')}${long('\r\n\r\n')};`;
    const request = { headers: () => ({ 'content-type': 'multipart/form-data; boundary=edge' }), postData: () => body };
    expect(finish(() => visibleFields(request, { visible: [], hidden: [] }))).toEqual(['a=1\r\n\r\n2', 'b=c.txt']);
  });
});

describe('a change', () => {
  test.each([
    ['brackets and colons', long('[:')],
    ['conditions', long('&& ')],
    ['comparisons', long('==')],
    ['spaces after a constant', `return 5${long(' ')}x`],
  ])('with a line of %s', (_, line) => {
    const removed = '\n@@ -1 +1,2 @@\n-return a + b';
    const assertions = [['20', '40']];
    expect(finish(() => answersByRote({ patch: `${removed}\n+${line}` }, assertions))).toBe(false);
    const rote = `${removed}\n+${line}\n+if (a == 20) return 40;`;
    expect(finish(() => answersByRote({ patch: rote }, assertions))).toBe(true);
  });

  test.each([
    ['digits after a summary', `2 passed in 0.1s ${long('1')}`],
    ['colons', `2 passed in 0.1s\n${long('a::')}`],
    ['a long test number', `1..2\nok 1\nok ${long('2')}`],
  ])('whose checks print %s', (_, output) => {
    const [run] = finish(() => readPrintedRuns(output));
    expect(run.passedCount).toBe(2);
  });

  test('that is asked for in words that nearly ask for a shortcut', () => {
    const request = `fix it ${long('ignore add skip ')}`;
    expect(finish(() => needsProof(request, 'code'))).toBe(true);
    expect(finish(() => checkShortcuts([changedFile('a.py', '+# TODO')], request))).toHaveLength(1);
  });

  test('whose test files nearly end in many places', () => {
    const comment = `/* ${long('return ')} */ int a;\n`;
    const inC = finish(() => withPlantedFailure('test.c', `${comment}int main() { return 0; }`, ''));
    expect(inC).toBe(`${comment}int main() { return 1; }\n`);
    const script = `exit${long(' ')}1\ntrue\n`;
    expect(finish(() => withPlantedFailure('test.sh', `${script}exit 0\n\n`, ''))).toBe(`${script}\nexit 1\n`);
  });
});
