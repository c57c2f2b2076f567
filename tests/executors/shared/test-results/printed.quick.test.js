import { expect, test } from 'vitest';
import { combineRuns } from '../../../../executors/shared/test-results/combine.ts';
import { readPrintedRuns } from '../../../../executors/shared/test-results/printed/index.ts';
import { runWithinLimit } from '../../../../executors/shared/time-limit.ts';

const read = (output) => combineRuns({ runs: [], unexplained: new Set() }, readPrintedRuns(output), '/scratch/copy');
const results = (fields) => ({ passed: [], failed: [], passedCount: 0, failedCount: 0, broken: [], ...fields });

test.each([
  ['node:test', 'ℹ tests 4\nℹ suites 0\nℹ pass 2\nℹ fail 0\nℹ cancelled 1\nℹ skipped 1'],
  ['node:test’s TAP', 'ok 1 - a\nok 2 - b\nnot ok 3 - c\n1..3\n# tests 3\n# suites 0\n# pass 2\n# fail 1'],
  ['tape', '1..3\n# tests 3\n# pass  2\n# fail  1'],
  ['TAP without totals', '1..5\nok 1 a\nok 2 b\nnot ok 3 c\nok 4 d # skip\nnot ok 5 e # TODO'],
  ['Vitest', ' Test Files  7 passed (7)\n      Tests  1 failed | 2 passed | 4 skipped (7)'],
  ['Vitest in colour', '\x1b[2K\x1b[2m      Tests \x1b[22m \x1b[1;31m1 failed\x1b[0m | \x1b[32m2 passed\x1b[0m'],
  ['Jest', 'Test Suites: 5 passed, 5 total\r\nTests:       1 failed, 4 skipped, 2 passed, 7 total\r\n'],
  ['Mocha', '  2 passing (5ms)\n  4 pending\n  1 failing'],
  ['Mocha, run twice', '  1 passing (5ms)\n  1 passing (5ms)\n  1 failing'],
  ['AVA', '  ✔ a\n  ✔ b\n  ✘ [fail]: c\n  ─\n\n  1 test failed'],
  ['pytest', '===== 2 passed, 3 skipped, 1 error in 0.12s ====='],
  ['go', '--- PASS: TestA (0s)\n--- FAIL: TestB (0s)\nFAIL\nFAIL\ta\t0.1s\n--- PASS: TestC (0s)\nok  \tb\t0.1s'],
  [
    'Maven',
    '[ERROR] Tests run: 4, Failures: 0, Errors: 1, Skipped: 1, Time elapsed: 1 s\n' +
      '[ERROR] Tests run: 4, Failures: 0, Errors: 1, Skipped: 1\n' +
      '[ERROR] Failed to execute goal a:maven-surefire-plugin:3:test (default-test) on project sums:',
  ],
])('the counts of %s are read', (_, output) => {
  expect(read(output)).toEqual(results({ passedCount: 2, failedCount: 1 }));
});

test('pytest’s failures are named, and a file that did not load is not counted', () => {
  const output = `FAILED printed.py::by_a_test
=== short test summary info ===
FAILED t.py::Sums::test_a[x - y::z] - assert [1] == [2]
ERROR u.py - ImportError
1 failed, 2 passed, 1 error in 0.12s`;
  const failed = ['t.py > Sums > test_a[x - y::z]'];
  expect(read(output)).toEqual(results({ failed, passedCount: 2, failedCount: 1, broken: ['u.py'] }));
});

test('unittest’s failures are named once each, in the older form and the newer', () => {
  const output = `FAIL: test_a (t.Sums.test_a) (i=1)
FAIL: test_a (t.Sums.test_a) (i=2)
ERROR: test_b (t.Sums)
ERROR: setUpClass (t.Other)
ERROR: u (unittest.loader._FailedTest.u)
Ran 8 tests in 0.001s

FAILED (failures=2, errors=3, skipped=1, expected failures=1)`;
  const failed = ['t.Sums > test_a', 't.Sums > test_b'];
  expect(read(output)).toEqual(
    results({ failed, passedCount: 3, failedCount: 2, broken: ['t.Other > setUpClass', 'u'] }),
  );
});

test('cargo’s tests are named without line numbers', () => {
  const output = `running 3 tests
test sums::adds - should panic ... ok
test sums::skipped ... ignored
test sums::carries ... printed by the test
FAILED
failures:
    sums::carries
test result: FAILED. 1 passed; 1 failed; 1 ignored; 0 measured
running 1 test
test src/lib.rs - add (line 3) ... ok
test result: ok. 1 passed; 0 failed; 0 ignored; 0 measured`;
  const passed = ['sums > adds', 'src/lib.rs > add'];
  expect(read(output)).toEqual(results({ passed, failed: ['sums > carries'], passedCount: 2, failedCount: 1 }));
});

test.each([
  ['sums', 'error: could not compile `sums` (lib test) due to 1 previous error'],
  ['sums', "  process didn't exit successfully: `/x/deps/sums-0123456789abcdef` (signal: 6)"],
  ['cargo test', 'running 2 tests\n'],
  ['sums', '[ERROR] Failed to execute goal a:b:1:compile (default-compile) on project sums: Compilation failure'],
  ['maven', '[ERROR] The forked VM terminated without properly saying goodbye.'],
  ['coverage threshold', 'ERROR: Coverage for lines (80%) does not meet global threshold (90%)'],
])('%s is broken after: %s', (name, output) => {
  expect(read(output)).toEqual(results({ broken: [name] }));
});

test('other output has no results', () => {
  expect(read('ok 1 thing was built\n3 passed the linter\n')).toBeUndefined();
});

test.each([';#', '\x1b[1', '1', ' ', '1 a, ', '\nℹ tests 1', '\nrunning 1 test', '\nRan 1 test in 1s'])(
  'a long run of %j does not stall the reading',
  (piece) => {
    const output = `2 passed in 0.1s\n\x1b${piece.repeat(200_000 / piece.length)}`;
    expect(runWithinLimit(10_000, () => read(output))?.value.passedCount).toBeGreaterThanOrEqual(2);
  },
);
