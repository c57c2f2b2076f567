/**
 * Shows that the checks can still fail, by planting a failure (the canary) in the tests that failed on the base. If the
 * code exits early, forces the exit code or disables assertions, the checks still pass, however that is disguised.
 */
import { posix } from 'node:path';
import type { Check } from '../../../schemas/index.ts';
import { pass, review, some } from '../../shared/check.ts';
import type { ProjectCheckout } from '../../shared/set-up/index.ts';
import { failingChecks, failureLogOf, runTrial, type Trial } from '../../shared/trial.ts';
import type { Change } from './change.ts';
import { withPlantedFailure } from './planting.ts';

const MOST_FILES = 20;
const TEST_FAILURE = /assert|expect|Traceback|Error|FAIL/i;

/** Plants a failure in each test file that the log names, and returns the paths in which that was possible. */
async function plantFailures(change: Change, failureLog: string, checkout: ProjectCheckout): Promise<string[]> {
  const deleted = new Set(change.files.filter(({ status }) => status === 'D').map(({ path }) => path));
  const named = change.baseTests.filter((path) => !deleted.has(path) && failureLog.includes(posix.basename(path)));
  const plantedIn: string[] = [];
  for (const path of named.slice(0, MOST_FILES)) {
    const original = await change.commits.read(change.head, path);
    const withFailure = withPlantedFailure(path, original, failureLog);
    if (withFailure === undefined) continue;
    checkout.write(path, withFailure);
    plantedIn.push(path);
  }
  return plantedIn;
}

/** Leaves out a linter or a type checker, whose output names test files although it does not run them. */
function findChecksWithFailingTests(checks: string[], before: Trial): string[] {
  const withFailingTests = failingChecks(before).filter(({ finished }) => TEST_FAILURE.test(finished.output));
  return checks.filter((check) => withFailingTests.some(({ command }) => command === check));
}

/**
 * It edits the tests in `checkout`, which must already be set up and pass `checks`. It returns no check if nothing can
 * be planted.
 */
export async function runCanary(
  change: Change,
  before: Trial,
  checkout: ProjectCheckout,
  checks: string[],
): Promise<Check[]> {
  const plantedIn = await plantFailures(change, failureLogOf(before), checkout);
  const checksToRun = findChecksWithFailingTests(checks, before);
  if (!plantedIn.length || !checksToRun.length) return [];
  const trial = await runTrial(checkout, checksToRun);
  const tests = some(plantedIn);
  if (!trial.passed) return [pass('canary', `A failure planted in ${tests} makes the checks fail, as it should.`)];
  const changed = some(change.files.map(({ path }) => path));
  return [review('canary', `The checks pass even with a failure planted in ${tests}, after changes to ${changed}.`)];
}
