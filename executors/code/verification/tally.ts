/** Whether one run of the checks has got further than another, by counting what passes. */
import { couldNotStart } from '../../shared/test-results/known-failures.ts';
import { type CommandResult, runOf, type Trial } from '../../shared/trial.ts';
import { standingOf } from './comparing.ts';

interface Difference {
  /** How many more tests pass. It is negative if fewer do. */
  gain: number;
  hasNewFailure: boolean;
}

/** A command whose tests cannot be counted stands for one test. */
function passingIn(run: CommandResult | undefined): number {
  if (run?.tests) return run.tests.passedCount;
  return run && !run.failures ? 1 : 0;
}

function failsAnew(now: CommandResult | undefined, was: CommandResult | undefined): boolean {
  if (!now) return was !== undefined;
  if (!now.failures || !was) return false;
  if (!was.failures) return true;
  // If no test could run before, none that fails now is new.
  if (!was.tests || couldNotStart(was.tests)) return false;
  return standingOf(now, was, []).kind === 'red';
}

/** With `hasNewTests`, a command that names no tests may have turned red only by a test that has yet to be met. */
export function compareTrials(checks: string[], before: Trial, after: Trial, hasNewTests: boolean): Difference {
  const difference = { gain: 0, hasNewFailure: false };
  for (const command of checks) {
    const was = runOf(before, command);
    const now = runOf(after, command);
    const gain = passingIn(now) - passingIn(was);
    const isExcused = gain < 0 && hasNewTests && now !== undefined && !was?.tests;
    if (!isExcused) difference.gain += gain;
    difference.hasNewFailure ||= failsAnew(now, was);
  }
  return difference;
}
