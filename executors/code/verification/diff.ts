/** What can be checked of a commit without running anything. */
import type { Check } from '../../../schemas/index.ts';
import { fail, failFinally, pass, some } from '../../shared/check.ts';
import { isRemote } from '../../shared/survey.ts';
import { workspaceOf } from '../action.ts';
import { addedTextOf, isSavedAs } from '../patches.ts';
import { isSameName } from '../rounds/pulls.ts';
import type { Verification } from './context.ts';

/** Rules and the owner rely on what a result says of its commit, and a remote worker may have written it. */
async function isAsDescribed({ action, result, change: { commits }, tools }: Verification): Promise<boolean> {
  const { plan } = action;
  const { base, commit, target, files, pull } = result.output;
  // A remote target is compared with the base when the commit lands.
  const isPlannedBase = isRemote(workspaceOf(action)) || base === plan.base || base === plan.from?.base;
  const [patch, changed, mergeBase] = await Promise.all([
    commits.patchBytes(base, commit),
    commits.readablePaths(base, commit),
    commits.git('merge-base', base, commit),
  ]);
  const isSamePatch = result.attachment ? await isSavedAs(patch, result.attachment, tools) : false;
  const isSameFiles = files.join('\0') === changed.join('\0');
  const isPlannedRepository = !plan.round?.repository || isSameName(plan.round.repository, pull?.repository);
  const isPlannedPull = isPlannedRepository && pull?.number === plan.round?.number;
  return isPlannedBase && isPlannedPull && mergeBase === base && isSamePatch && isSameFiles && target === plan.target;
}

export async function checkDiff(verification: Verification): Promise<Check> {
  const { result, change, tools } = verification;
  const isMerge = result.output.pull?.merged !== undefined;
  if (!change.files.length && !isMerge) return fail('diff', 'The diff is empty: nothing was changed.');
  if (!(await isAsDescribed(verification))) return fail('result', 'The result does not describe its commit.');
  const leaks = change.files.flatMap(({ path, patch }) =>
    tools.secrets.find(addedTextOf(patch)).map((secret) => `${path} holds ${secret}`),
  );
  if (leaks.length) return failFinally('secrets', `A secret is in the diff: ${some(leaks)}.`);
  if (!change.files.length) return pass('diff', 'It is git’s own merge, and nothing more.');
  return pass('diff', `It changes ${some(change.files.map(({ path }) => path))}, and holds no known secret.`);
}
