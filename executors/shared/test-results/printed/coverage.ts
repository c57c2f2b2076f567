/** Finds a coverage threshold that was missed. It fails a check, and no runner's results show it. */
import { newRun, type Run } from '../run.ts';

/** As Jest words it; Vitest, c8 and nyc; and pytest-cov. */
const MISSED_THRESHOLD = /^(?:Jest: .*threshold|ERROR: Coverage for |FAIL Required test coverage )/;

export function readCoverageFailures(lines: string[]): Run[] {
  const isMissed = lines.some((line) => MISSED_THRESHOLD.test(line));
  return isMissed ? [{ ...newRun('coverage'), broken: ['coverage threshold'] }] : [];
}
