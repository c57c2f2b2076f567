/** Finds what fails a check outside its tests, and is in no runner's report. */
import { newRun, type Run } from '../run.ts';
import { COVERAGE_THRESHOLD } from '../types.ts';
import { captureEach, countLines } from './lines.ts';

/** As Jest words it; Vitest, c8 and nyc; and pytest-cov. */
const MISSED_COVERAGE = /^(?:Jest: .*threshold|ERROR: Coverage for |FAIL Required test coverage )/;
const CRASHED_JVM = /^\[ERROR\] .*(?:The forked VM terminated|There was (?:an error|a timeout) in the fork)/;

/** Each captures the name of a crate, a test binary or a module. */
const BROKEN_PARTS = [
  /^error: (?:could not compile|failed to run custom build command for) `([^` ]+)/,
  /^ +process didn't exit successfully: `\S*\/deps\/([\w-]+)-[\da-f]{16}\b/,
  /^\[ERROR\] Failed to execute goal (?!\S*(?:surefire|failsafe))(?:\S+ \(\S+\) )?on project ([^\s:]+):/,
];

export function readBreakage(lines: string[]): Run[] {
  const broken = BROKEN_PARTS.flatMap((pattern) => captureEach(lines, pattern));
  if (countLines(lines, MISSED_COVERAGE)) broken.push(COVERAGE_THRESHOLD);
  if (countLines(lines, CRASHED_JVM)) broken.push('maven');
  return broken.length ? [{ ...newRun('build'), broken }] : [];
}
