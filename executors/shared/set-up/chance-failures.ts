/** A failure of the base that would not recur passes on any change, and so seems to prove it. */
import type { Finished } from '../../capabilities/sandbox.ts';
import { hasEnvironmentSigns } from '../environment-faults/index.ts';
import type { TestResults } from '../test-results/types.ts';
import { type CommandResult, failingChecks, runOf, runTrial, type Trial } from '../trial.ts';
import type { ProjectCheckout } from './index.ts';

const FAILS_BY_TIME =
  /timed? ?out|deadline exceeded|too slow|took \d|to be (less than|below) \d{3}|toBeLessThan\(\d{3}/i;

const FAILS_BY_CHANCE =
  /\bECONN|\bcurl: \(|\b(error:?|status|HTTP\S*|code) (5\d\d|429)\b|Bad Gateway|Service Unavailable|out of memory|\bKilled\b/i;
const KILLED_BY_SIGNAL = 128;

/** A check's first result, less the failures that its second run did not repeat. */
function withoutPassingFailures(first: CommandResult, second: CommandResult): CommandResult {
  if (!second.failures) return second;
  const { tests } = first;
  const again = second.tests;
  if (!first.failures || !tests || !again?.passedCount) return first;
  const recovered = tests.failed.filter((name) => !again.failed.includes(name));
  if (!recovered.length) return first;
  const remaining: TestResults = {
    ...tests,
    passed: [...tests.passed, ...recovered],
    failed: tests.failed.filter((name) => !recovered.includes(name)),
    passedCount: tests.passedCount + recovered.length,
    failedCount: tests.failedCount - recovered.length,
  };
  if (remaining.failedCount > 0 || remaining.broken.length > 0) return { ...first, tests: remaining };
  return { ...first, tests: remaining, failures: 0, finished: { ...first.finished, exitCode: 0 } };
}

/**
 * The base is the first to run, with cold caches. So if a failure speaks of time, the checks run again. That run meets
 * whatever the first left behind, so only what fails in both counts.
 */
export async function runWithSecondChance(checkout: ProjectCheckout, checks: string[], repeat: number): Promise<Trial> {
  const first = await runTrial(checkout, checks, { repeat });
  const mayBeSlowness = failingChecks(first).some(({ finished }) => FAILS_BY_TIME.test(finished.output));
  if (!mayBeSlowness || repeat > 1) return first;
  const second = await runTrial(checkout, checks);
  const ran = first.ran.map((result) => {
    const again = runOf(second, result.command);
    return again ? withoutPassingFailures(result, again) : result;
  });
  return { ran, passed: ran.every(({ failures }) => failures === 0) };
}

/** Such a failure may be gone by the next task, and would then be taken for one that it had mended. */
export function mayNotRecur(trial: Trial): boolean {
  const isByChance = ({ exitCode, output }: Finished): boolean =>
    exitCode > KILLED_BY_SIGNAL || FAILS_BY_CHANCE.test(output) || FAILS_BY_TIME.test(output);
  return hasEnvironmentSigns(trial) || failingChecks(trial).some(({ finished }) => isByChance(finished));
}
