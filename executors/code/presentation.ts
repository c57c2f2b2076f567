/** Lays a change out for review, from the repository: its commits, their patches, and its pull request's text. */
import type { Presentation, Presented, PresentedCommit } from '../presenting.ts';
import { workspaceOf } from './action.ts';
import { Commits } from './commits.ts';
import { writePullRequest } from './messages/pull-request-text.ts';
import { startOfOwnChange } from './rounds/merging.ts';
import type { CodeAction, CodeResult, CodeTools } from './types.ts';

const MERGE_NOTE = 'This is a merge. These lines are where it differs from the merge that git makes by itself.';

async function presentCommit(commits: Commits, id: string, start: string): Promise<PresentedCommit> {
  const [message, loop, patch] = await Promise.all([
    commits.messageOf(id),
    commits.loopOf(id),
    commits.patchToReview(start, id),
  ]);
  return { id, message: message.trim(), loop: loop || undefined, patch };
}

async function presentCommits(commits: Commits, { output }: CodeResult): Promise<Presentation> {
  const { base, commit, pull } = output;
  if (pull?.merged) {
    const merge = await presentCommit(commits, commit, await startOfOwnChange(commits, output));
    return { commits: [{ ...merge, note: MERGE_NOTE }], patch: await commits.patchToReview(base, commit) };
  }
  const listing = await commits.git('rev-list', '--reverse', '--first-parent', `${base}..${commit}`, '--');
  const presented: PresentedCommit[] = [];
  // Each is compared with the one that is shown before it, so that together they leave nothing out.
  for (const id of listing.split('\n').filter(Boolean))
    presented.push(await presentCommit(commits, id, presented.at(-1)?.id ?? base));
  return { commits: presented, patch: presented.length === 1 ? undefined : await commits.patchToReview(base, commit) };
}

export async function present(presented: Presented<CodeAction, CodeResult>, tools: CodeTools): Promise<Presentation> {
  const { action, result, proposal } = presented;
  const presentation = await presentCommits(await Commits.open(workspaceOf(action), tools), result);
  const opensPullRequest = proposal?.parts.some(({ part }) => part === 'pull-request');
  return opensPullRequest ? { ...presentation, pull_request: await writePullRequest(presented, tools) } : presentation;
}

export async function presentBlob(
  { action, result }: Presented<CodeAction, CodeResult>,
  blob: string,
  tools: CodeTools,
): Promise<Buffer | undefined> {
  const { base, commit } = result.output;
  const commits = await Commits.open(workspaceOf(action), tools);
  const rawOptions = ['--raw', '--no-abbrev', '--no-show-signature', '--first-parent', '-m', '--format='];
  const listing = await commits.git('log', ...rawOptions, `${base}..${commit}`, '--');
  // Each line is ":MODE MODE BLOB BLOB STATUS\tPATH".
  const isChanged = listing.split('\n').some((line) => line.split(' ').slice(2, 4).includes(blob));
  return isChanged ? tools.git.runForBytes(commits.root, ['cat-file', 'blob', blob]) : undefined;
}
