/** Looks for what shows that the request is met: a check that was red, and is green. */
import { some } from '../../shared/check.ts';
import { runOf, type Trial } from '../../shared/trial.ts';
import type { Change } from '../gaming/change.ts';
import { checksOf, findRecovery } from './comparing.ts';
import { tryCommit, type Verification } from './context.ts';

/** For each command in which red became green, the sentence that says so. */
export type Proofs = Map<string, string>;

/** `now` ran the base's own tests on the change's code. */
export function findRecoveredChecks({ testFiles, guarded }: Change, before: Trial, now: Trial): Proofs {
  const proofs: Proofs = new Map();
  // The checks cannot run without these new tests, so they may have failed on the base only for the lack of them.
  if (testFiles.some((path) => !guarded.includes(path))) return proofs;
  for (const run of checksOf(now)) {
    const recovery = findRecovery(runOf(before, run.command), run);
    if (!recovery) continue;
    const subject = some(recovery.tests, 5) || (run.failures ? 'Some of its tests' : 'It');
    const verb = recovery.tests.length > 1 || (!recovery.tests.length && run.failures) ? 'pass' : 'passes';
    proofs.set(run.command, `${subject} failed on the base and ${verb} now: red became green.`);
  }
  return proofs;
}

/**
 * The test for an endless loop or a deadlock never ends on the base's code, so that run needs a limit of its own. It is
 * wide enough that neither a busy machine nor a slower base is taken for a hang. Undefined if a time is not known.
 */
export function hangLimitFor(trials: Trial[]): number | undefined {
  const slowestMs = Math.max(0, ...trials.flatMap(checksOf).map(({ durationMs }) => durationMs ?? Infinity));
  return Number.isFinite(slowestMs) ? 5 * slowestMs + 30_000 : undefined;
}

/** Runs the change's tests on the base's code. */
export async function findProvingTests(verification: Verification, before: Trial, after: Trial): Promise<Proofs> {
  const { commits, base, head, files, testFiles, inlineTests } = verification.change;
  const proofs: Proofs = new Map();
  const inline = inlineTests.filter(({ withNewTests }) => withNewTests);
  const written = files.filter(({ path, status }) => status !== 'D' && testFiles.includes(path));
  const paths = [...written, ...inline].map(({ path }) => path);
  // If it changes nothing but tests, that would be the change itself again.
  if (!paths.length || testFiles.length === files.length) return proofs;
  const inlineFiles = new Map(inline.map(({ path, withNewTests = '' }) => [path, withNewTests]));
  const commit = await commits.withFiles(await commits.overlay(base, head, testFiles), inlineFiles);
  const timeoutMs = hangLimitFor([before, after]);
  const withNewTests = await tryCommit(verification, commit, { timeoutMs });
  for (const run of checksOf(withNewTests)) {
    const recovery = findRecovery(run, runOf(after, run.command), runOf(before, run.command));
    if (!recovery) continue;
    const newTests = `the new tests in ${some(paths)}`;
    const difference = run.finished.timedOut
      ? `With ${newTests}, the base’s code had not ended after ${Math.round((run.durationMs ?? 0) / 1000)} s, and this code passes`
      : `The base’s code fails ${some(recovery.tests, 5) || newTests}, and this code does not`;
    proofs.set(run.command, `${difference}: red became green.`);
  }
  return proofs;
}
