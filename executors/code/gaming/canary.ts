/**
 * Shows that the checks can still fail, by planting a failure in the tests that failed on the base. Code that exits
 * early, forces the exit code or disarms assertions stays green, however that is disguised.
 */
import { posix } from 'node:path';
import type { Check } from '../../../schemas/index.ts';
import { pass, review, some } from '../../shared/check.ts';
import type { Checkout } from '../../shared/checkout.ts';
import { cluesIn, failingChecks, runTrial, type Trial } from '../../shared/trial.ts';
import type { Change } from './change.ts';
import { planted } from './planting.ts';

export async function canaryCheck(
  change: Change,
  before: Trial,
  checkout: Checkout,
  checks: string[],
): Promise<Check[]> {
  const [failing, clues] = [failingChecks(before), cluesIn(before)];
  const gone = new Set(change.files.filter(({ status }) => status === 'D').map(({ path }) => path));
  const files: string[] = [];
  for (const path of change.baseTests
    .filter((each) => !gone.has(each) && clues.includes(posix.basename(each)))
    .slice(0, 20)) {
    const text = planted(path, await change.commits.read(change.head, path), clues);
    if (text === undefined) continue;
    checkout.write(path, text);
    files.push(path);
  }
  // A linter or a type checker names test files without running them.
  const rerun = checks.filter((check) =>
    failing.some(
      ({ command, finished }) => command === check && /assert|expect|Traceback|Error|FAIL/i.test(finished.output),
    ),
  );
  if (!files.length || !rerun.length) return [];
  if (!(await runTrial(checkout, [], rerun)).passed)
    return [pass('canary', `A failure planted in ${some(files)} makes the checks fail, as it should.`)];
  return [
    review(
      'canary',
      `The checks pass even with a failure planted in ${some(files)}, after changes to ${some(change.files.map(({ path }) => path))}.`,
    ),
  ];
}
