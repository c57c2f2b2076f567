import fc from 'fast-check';
import { expect, test } from 'vitest';
import { describeRun } from '../../../executors/code/verification/commands.ts';
import { findRecovery, standingOf } from '../../../executors/code/verification/comparing.ts';
import { hangLimitFor } from '../../../executors/code/verification/proof.ts';
import { isKnownFailure } from '../../../executors/shared/test-results/known-failures.ts';
import { SEED } from '../../support/seed.js';

const runWith = (tests, failures) => ({ stage: 'check', command: 'test', failures, finished: { output: '' }, tests });

function named(passed, failed = [], broken = []) {
  const tests = { passed, failed, broken, passedCount: passed.length, failedCount: failed.length };
  return runWith(tests, failed.length || broken.length ? 1 : 0);
}

const counted = (passedCount, failedCount) =>
  runWith({ passed: [], failed: [], broken: [], passedCount, failedCount }, failedCount ? 1 : 0);

test.each([
  ['green', named(['a']), named([], ['a']), []],
  ['already red', named(['a'], ['old']), named([], ['a', 'old']), []],
  ['known failures', named(['a'], ['old']), named([], ['a', 'old']), ['old']],
  ['red', named(['old'], ['a']), named(['a'], ['old']), []],
  ['red', named([], ['a']), named(['a']), ['a']],
  ['red', named([], ['twin', 'twin']), named(['twin'], ['twin']), ['twin']],
  ['red', named([], [], ['a.test.js']), named([], ['old']), []],
  ['red', runWith(named(['a']).tests, 1), named([], ['a']), []],
  ['red', runWith(undefined, 1), runWith(undefined, 1), []],
  ['already red', counted(4, 1), counted(3, 2), ['old']],
  ['red', counted(2, 3), counted(3, 2), []],
])('a run stands as %s: case %#', (kind, now, onBase, known) => {
  expect(standingOf(now, onBase, known).kind).toBe(kind);
});

test.each([[[]], [['pytest']]])('a suite that cannot start is held, with its error, if %j may stay red', (known) => {
  const finished = { exitCode: 4, denied: [], output: 'ImportError while loading conftest' };
  const run = { ...named([], [], ['pytest']), finished };
  const judged = { ...run, onBase: run, standing: standingOf(run, run, known) };
  const { outcome, detail } = describeRun(judged, { proofs: new Map(), excusesOldFailures: true, repeat: 1 });
  expect(outcome).toBe('review');
  expect(detail).toMatch(/^No test ran, nor did any on the base[\s\S]*ImportError/);
});

test.each([
  ['npm run build && npm test', '', false],
  ['cd app; pytest -q', '', false],
  ['cargo test --no-fail-fast', '', false],
  ['pytest && mypy .', '', true],
  ['pytest -x', '', true],
  ['pytest', '!!! stopping after 1 failures !!!', true],
  ['npm test', '> app@1.0.0 test\n> ava && tsd', true],
  ['cargo test', '', true],
])('a known failure in `%s`, which prints %j, may hide more: %s', (command, output, mayHideMore) => {
  const run = { ...named(['a'], ['old']), command, finished: { output } };
  expect(standingOf(run, run, ['old'])).toMatchObject({ kind: 'known failures', mayHideMore });
});

test.each([
  ['legacy import', true],
  ['tests/io.py::Reader::legacy import', true],
  ['Reader > legacy import', true],
  ['import', false],
  ['Reader', false],
])('the known failure "%s" matches: %s', (known, matches) => {
  expect(isKnownFailure('tests/io.py > Reader > legacy import', [known])).toBe(matches);
});

test.each([
  [named([], ['a', 'old']), named(['a'], ['old']), ['a']],
  [named([], [], ['a.test.js']), named(['a']), ['a.test.js']],
  [runWith(undefined, 1), runWith(undefined, 0), []],
  [counted(1, 1), counted(2, 0), []],
  [named(['b'], ['a']), named(['b']), undefined],
  [counted(1, 1), counted(1, 0), undefined],
  [named(['a']), named(['a', 'b']), undefined],
  [named([], [], ['a.test.js']), named(['a.test.js > a'], ['a.test.js > b']), undefined],
])('red became green only in tests that failed and now pass: case %#', (red, green, tests) => {
  expect(findRecovery(red, green)?.tests).toEqual(tests);
});

test('new tests that keep a package from compiling on the base prove a change, beside a test that was already red', () => {
  const withNewTests = named(['other'], [], ['log']);
  const change = named(['other', 'log > new'], ['log > needs a socket']);
  expect(findRecovery(withNewTests, change, named(['other'], ['log > needs a socket']))).toEqual({ tests: ['log'] });
  expect(findRecovery(withNewTests, change, named(['other'], ['log > another']))).toBeUndefined();
  expect(findRecovery(withNewTests, change, change)).toBeUndefined();
});

test('whatever the tests do, a new failure is red, and only those that turned green are credited', () => {
  const outcome = fc.constantFrom('passed', 'failed', 'absent');
  const suites = fc.array(fc.record({ before: outcome, after: outcome }), { maxLength: 6 });
  fc.assert(
    fc.property(suites, (suite) => {
      const where = (holds) => suite.flatMap((each, index) => (holds(each) ? `test ${index}` : []));
      const runOn = (side) =>
        named(
          where((each) => each[side] === 'passed'),
          where((each) => each[side] === 'failed'),
        );
      const broke = where(({ before, after }) => after === 'failed' && before !== 'failed');
      const recovered = where(({ before, after }) => before === 'failed' && after === 'passed');
      const everyTest = where(() => true);
      expect(standingOf(runOn('after'), runOn('before'), everyTest).kind === 'red').toBe(broke.length > 0);
      expect(findRecovery(runOn('before'), runOn('after'))?.tests ?? []).toEqual(recovered);
    }),
    { seed: SEED },
  );
});

test.each([
  [[1000], [2000, 500], 40_000],
  [[50_000], [1000], 280_000],
  [[undefined], [1000], undefined],
])('with checks of %j ms on the base and %j on the change, a hang is past %j', (onBase, onChange, limit) => {
  const trialOf = (times) => ({ ran: times.map((durationMs) => ({ ...named(['a']), durationMs })) });
  expect(hangLimitFor([trialOf(onBase), trialOf(onChange)])).toBe(limit);
});
