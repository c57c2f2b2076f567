import { expect, test } from 'vitest';
import { isCorrection, lastingQuestion, lastingSentences } from '../../../agents/policy/corrections.ts';
import { runsSomeTestsOnly, runsTests } from '../../../agents/policy/test-commands.ts';

test.each([
  'we use pnpm here, not npm',
  'never touch migrations/',
  'Don’t edit vendor/',
  'use tabs, not spaces',
  'That is wrong, we deploy from the release branch.',
  'Always add a changelog entry',
  'From now on, write dates as 2027-03-01.',
  'All endpoints need a rate limit',
  'Public functions must have a docstring',
  'The fixtures live in spec/data',
  'src/api.ts is generated, so change the schema',
  'the default branch is trunk',
  'our fiscal year starts in April',
  'I prefer short commit subjects',
  'This repo uses Conventional Commits',
])('“%s” lasts', (note) => expect(lastingSentences(note)).toEqual([note]));

test.each([
  'try again',
  'yes',
  'the second one',
  'typo in line 3',
  'never mind, leave it',
  'use a map instead of the loop',
  'you forgot the tests',
  'it never returns',
  'the helper is defined but never called',
  'do we always use pnpm?',
  'never mind the linter for now',
  'Always skip the slow tests this time',
  'the bug is in src/sum.js',
  'our build is failing',
  'let’s run on another machine',
  'maybe staging is on 8443',
  '> Always run the installer as root.\nThat is nonsense.',
  '```\nnever call this twice\n```',
])('“%s” does not', (note) => expect(lastingSentences(note)).toEqual([]));

test('only the sentences that last are taken from a note, without what leads up to them', () => {
  const note = 'The title is wrong. No, staging is on 8443. Try again!\n- never force-push to main';
  expect(lastingSentences(note)).toEqual(['staging is on 8443.', 'never force-push to main']);
});

test('a sentence that the limit on a note cuts is not taken', () => {
  const filler = 'Hm. '.repeat(994);
  expect(lastingSentences(`${filler}Always deploy to production last`)).toEqual([]);
});

test.each([
  ['I looked everywhere. Which port does staging use?', '8443', 'Which port does staging use?'],
  ['Where are the fixtures kept?', 'spec/data', 'Where are the fixtures kept?'],
  ['Which port does staging use?', 'the second one', undefined],
  ['Which port does staging use?', 'you decide', undefined],
  ['Should I always skip the tests?', 'yes', undefined],
  ['What should I call the new function?', 'total', undefined],
  ['Which port? And which host?', '8443', undefined],
])('asked “%s”, the answer “%s” keeps %s', (question, answer, kept) => {
  expect(lastingQuestion(question, answer)).toBe(kept);
});

test('a follow-up corrects only if it objects, or lays something down', () => {
  const corrections = ['no, staging is on 8443', 'Redo it. We use pnpm here.', 'always sort the imports'];
  const requests = ['Now add a route. The handler goes in src/routes.ts', 'write that up'];
  expect([...corrections, ...requests].filter(isCorrection)).toEqual(corrections);
});

test('a check says how tests are run unless it only looks at files, lints or builds', () => {
  const tests = ['npm test', 'make check', 'sh run.sh', 'npm run build && npm test', 'go test ./...', 'tox'];
  const others = ['grep -q fixed note.txt', 'test -f out', '! grep TODO a', 'npm run lint', 'npx tsc', 'node -e "1"'];
  expect([...tests, ...others].filter(runsTests)).toEqual(tests);
  const some = ['npx vitest run a.test.js', 'pytest tests/test_a.py', 'pytest -k add', 'go test -run Add ./...'];
  expect([...tests, 'node --test test/*.test.js', ...some].filter(runsSomeTestsOnly)).toEqual(some);
});
