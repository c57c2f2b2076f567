/** A round's effect: a fast-forward of the pull request's branch, for as long as the pull request is open. */
import type { CodeOutput, Data, Proposal } from '../../../schemas/index.ts';
import { type Performed, Setback } from '../../contract.ts';
import { pushAddressOf, withoutLogin } from '../../shared/remotes.ts';
import { workspaceOf } from '../action.ts';
import { openAttempt } from '../attempt-context.ts';
import { Commits } from '../commits.ts';
import { changeDigest, excerptOfPatch } from '../patches.ts';
import { fetchBranch } from '../remote-branches.ts';
import type { CodeAction, CodeResult, CodeTools, Landing } from '../types.ts';
import { startOfOwnChange } from './merging.ts';
import { describeEnd, fetchPull, remoteFor } from './pulls.ts';

type PullOutput = NonNullable<CodeOutput['pull']>;

export const receiptDetailOfRound = ({ url, number, repository, addressed }: PullOutput): Data => ({
  url,
  number,
  repository,
  addressed,
});

/** For a merge, the owner is shown only what the agent did, and only that is held to their rules. */
export async function describeRound(
  action: CodeAction,
  { output, attachment }: CodeResult,
  pull: PullOutput,
  tools: CodeTools,
): Promise<Proposal> {
  const { branch, commit } = output;
  const { merged, head_repository } = pull;
  const workspace = workspaceOf(action);
  const commits = await Commits.open(workspace, tools);
  const start = await startOfOwnChange(commits, output);
  const [patch, changed] = await Promise.all([commits.patchBytes(start, commit), commits.readablePaths(start, commit)]);
  const remote = await remoteFor(head_repository, workspace, tools.git);
  const url = withoutLogin(await pushAddressOf(workspace.path, remote, tools.git));
  const what = merged ? `a merge of its base, at ${merged.slice(0, 10)},` : 'a commit';
  const opening =
    merged && (patch.length ? 'The agent changed this in git’s own merge:' : 'It is all git’s own merge.');
  const paragraphs = [
    `Add ${what} to ${pull.url} by a push to ${branch} at ${url}, in ${workspace.path}:`,
    opening,
    excerptOfPatch(patch, action.loop),
  ];
  return {
    says: paragraphs.filter(Boolean).join('\n\n'),
    binds: {
      land: 'round',
      repository: workspace.path,
      url,
      target: branch,
      pull: pull.url,
      change: changeDigest(patch),
      ...(merged && { merged }),
    },
    parts: [{ part: 'push-round' }],
    approval: 'required',
    changed,
    attachment,
  };
}

async function compareWithPull(
  { action, result }: Landing,
  planned: PullOutput,
  tools: CodeTools,
): Promise<Performed | null> {
  const { branch, commit } = result.output;
  const workspace = workspaceOf(action);
  const pull = await fetchPull(planned, { folder: workspace.path, forge: tools.forge });
  // The push may have gone out before a crash, and the branch been merged and deleted since.
  if (pull.state !== 'open' && pull.head.sha === commit)
    return { kind: 'done', detail: { ref: `refs/heads/${branch}`, commit, ...receiptDetailOfRound(planned) } };
  if (pull.state !== 'open')
    return { kind: 'refused', code: 'pull_closed', message: `${describeEnd(pull)} Nothing was pushed.` };
  if (pull.head.ref !== branch || pull.head.repo?.full_name !== planned.head_repository)
    return { kind: 'stale', message: `Pull request #${pull.number} is no longer from ${branch}.` };
  if (!planned.merged) return null;

  // What was merged has not been judged, so it has to be the base's own.
  const context = await openAttempt(action, tools);
  const remote = await remoteFor(pull.base.repo.full_name, workspace, tools.git);
  const target = await fetchBranch(context, remote, pull.base.ref, 'target');
  if (await context.commits.isAncestor(planned.merged, target)) return null;
  return { kind: 'stale', message: `${pull.base.ref} no longer has the commit that was merged.` };
}

/** The outcome, if the state of the pull request already decides it. Null if the push may go ahead. */
export async function checkPullRequest(
  landing: Landing,
  planned: PullOutput,
  tools: CodeTools,
): Promise<Performed | null> {
  try {
    return await compareWithPull(landing, planned, tools);
  } catch (error) {
    if (error instanceof Setback && error.outcome.kind === 'failed')
      return { kind: 'not_done', message: error.outcome.message };
    throw error;
  }
}
