import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findChangedInstruments } from '../../../executors/code/measuring/instruments.ts';
import { isImprovement } from '../../../executors/code/measuring/noise.ts';
import { describeMixedUnits, lastMeasurementIn } from '../../../executors/code/measuring/numbers.ts';
import { compareTrials } from '../../../executors/code/verification/tally.ts';
import { SEED } from '../../support/seed.js';

/** A trial of one check. Small letters are tests that pass, and capitals fail. A boolean is a command that names none. */
function trialOf(standing) {
  const names = typeof standing === 'string' ? [...standing] : [];
  const passed = names.filter((name) => name === name.toLowerCase());
  const failed = names.filter((name) => !passed.includes(name)).map((name) => name.toLowerCase());
  const tests = { passed, failed, passedCount: passed.length, failedCount: failed.length, broken: [] };
  const failures = standing === false || failed.length ? 1 : 0;
  const run = { stage: 'check', command: 'test', failures, finished: { output: '' } };
  return { ran: [names.length ? { ...run, tests } : run] };
}

test.each([
  ['a test turns green', 'ABC', 'aBC', 1, false],
  ['a passing test is added', 'aB', 'aBc', 1, false],
  ['a failing test is deleted', 'aBC', 'aB', 0, false],
  ['a failing test is added', 'ab', 'abC', 0, true],
  ['one is mended and another broken', 'aB', 'Ab', 0, true],
  ['two are mended and another broken', 'aBC', 'Abc', 1, true],
  ['a test is broken', 'abC', 'aBC', -1, true],
  ['the tests no longer build', 'abc', false, -3, true],
  ['the tests begin to build', false, 'abC', 2, false],
  ['a plain command turns green', false, true, 1, false],
  ['a plain command stays red', false, false, 0, false],
  ['a plain command turns red', true, false, -1, true],
])('when %s', (_name, before, after, gain, hasNewFailure) => {
  expect(compareTrials(['test'], trialOf(before), trialOf(after), false)).toEqual({ gain, hasNewFailure });
});

test('a plain command that turns red beside new tests is no loss', () => {
  expect(compareTrials(['test'], trialOf(true), trialOf(false), true)).toEqual({ gain: 0, hasNewFailure: true });
});

test.each([
  ['10\n', 10],
  ['ran 3 cases\ntook 12.5ms\n', 12.5],
  ['48213 dist/bundle2.js', 48213],
  ['1,234,567 bytes', 1234567],
  ['1,2', 2],
  ['score=-0.25', -0.25],
  ['loss: 1.5e-3.', 0.0015],
  ['coverage 87%', 87],
  ['.5', 0.5],
  ['7 on node v20.1.0', 7],
  ['880K\tout.txt', 901120],
  ['1.5M\tout.txt', 1572864],
  ['built 12.3 kB.', 12300],
  ['took 1.2s', 1200],
  ['real 1m2.5s', 62500],
  ['40 s.txt', 40],
  ['5 µs', 0.005],
  ['1.2 MB/s', 1_200_000],
  ['950 ns/op', 0.00095],
  ['1:05.30elapsed', 65_300],
  ['1:00:02', 3_602_000],
  ['1h2m3s', 3_723_000],
  ['1h5m', 3_900_000],
  ['1d2h3m4s', 93_784_000],
  ['Done in 1m 5s.', 65_000],
  ['1 min 5 sec', 65_000],
  ['2 minutes, 3 seconds', 123_000],
  ['Total time:  59:00 min', 3_540_000],
  ['Total time:  01:05 h', 3_900_000],
  ['2 min 7 files', 7],
  ['p99 over 5m 120 ms', 120],
  ['1m 500ms', 60_500],
  ['1m500ms', 60_500],
  ['1 min 500 ms', 60_500],
  ['1m 2.5s-user', 62_500],
  ['1.2k ops/s', 1200],
  ['12K bundle.js', 12_288],
  ['errors:12', 12],
  ['no number', undefined],
])('the last number in %j is %s', (text, number) => {
  expect(lastMeasurementIn(text)?.value).toBe(number);
});

test.each([
  ['1.2 MB/s', '950 kB/s', true],
  ['1.1K', '900', true],
  ['1:05.30', '59.1s', true],
  ['2 queries', '1 query', true],
  ['2 files', '1 file', true],
  ['2 misses', '1 miss', true],
  ['2 keys', '1 key', true],
  ['1.1T data', '900G data', true],
  ['1.2k requests', '950 requests', true],
  ['1.2k ops/s', '950 ops/s', true],
  ['12K dist/app.js', '900 dist/app.js', true],
  ['1.2 Mbps', '950 kbps', false],
  ['2m', '59s', false],
  ['5 MB/min', '1 MB/s', false],
  ['1.2s', '950', false],
])('whether %s can be compared with %s is %s', (one, other, isComparable) => {
  expect(describeMixedUnits([one, other].map(lastMeasurementIn)) === undefined).toBe(isComparable);
});

test.each([
  [[10, 10, 10], [9, 9, 9], 'smaller', true],
  [[10, 10, 10], [9, 9, 9], 'larger', false],
  [[10, 10, 10], [10, 10, 10], 'larger', false],
  [[100, 101, 250], [80, 81, 82], 'smaller', true],
  [[100, 104, 108], [95, 99, 103], 'smaller', false],
])('from %j to %j, aiming for %s, is a gain: %s', (before, after, direction, isGain) => {
  expect(isImprovement(before, after, direction)).toBe(isGain);
});

test('noise alone passes for a gain less than once in a hundred', () => {
  const six = fc.array(fc.integer({ min: 900, max: 1100 }), { minLength: 6, maxLength: 6 });
  const pairs = fc.sample(fc.noBias(fc.tuple(six, six)), { seed: SEED, numRuns: 5000 });
  expect(pairs.filter(([before, after]) => isImprovement(before, after, 'smaller')).length).toBeLessThan(50);
});

test.each([
  ['cd tools && sh m.sh', ['tools/m.sh']],
  ['python3 -B -m tools.sz', ['tools/sz.py']],
  ['uv run python tools/sz.py | tail -1', ['tools/sz.py']],
  ['echo $(./tools/m.sh)', ['tools/m.sh']],
  ['npm run -s size', ['tools/m.sh']],
  ['go run ./tools', ['tools/m.sh', 'tools/sz.py']],
  ['wc -c < app.js', []],
  ['time node app.js', []],
])('the files that take the measure %j are %j', async (command, expected) => {
  const read = async (name) => (name === 'package.json' ? '{"scripts": {"size": "sh tools/m.sh"}}' : '');
  const paths = ['app.js', 'tools/m.sh', 'tools/sz.py'];
  expect(await findChangedInstruments(command, paths, read)).toEqual(expected);
});
