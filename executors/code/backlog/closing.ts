/** What a backlog's items come to, and what the owner is asked to approve of it. */

import type { Failed, Proposal } from '../../../schemas/index.ts';
import { failed } from '../../contract.ts';
import { isRemote } from '../../shared/survey.ts';
import { workspaceOf } from '../action.ts';
import { keepCommit, openAttempt } from '../attempt-context.ts';
import { Commits } from '../commits.ts';
import { measureSize } from '../messages/annotate.ts';
import { describe as describeLanding } from '../proposal.ts';
import { fetchNamedBranch, fetchTarget } from '../remote-branches.ts';
import { restack } from '../restack.ts';
import type { CodeResult } from '../types.ts';
import type { BacklogAction, BacklogTools } from './types.ts';

const MOST_COMMITS_LISTED = 50;

async function listCommits(commits: Commits, base: string, tip: string): Promise<string> {
  const log = await commits.git(
    'log',
    '--reverse',
    '--no-show-signature',
    '--abbrev=10',
    '--format=%h %s',
    `${base}..${tip}`,
  );
  const lines = log.split('\n').filter(Boolean);
  const omitted = lines.length - MOST_COMMITS_LISTED;
  const gap = omitted > 0 ? [`… after ${omitted} earlier commits`] : [];
  return [...gap, ...lines.slice(-MOST_COMMITS_LISTED)].join('\n');
}

/** The commits are put on top of the target for a merge or a push, and on top of the remote's branch for a pull request. */
export async function close(
  action: BacklogAction,
  tip: string,
  tools: BacklogTools,
  notes: string[] = [],
): Promise<CodeResult | Failed> {
  const { branch, target } = action.plan;
  const { land, remote } = workspaceOf(action).settings;
  const context = await openAttempt(action, tools);
  const { commits } = context;
  const latest = isRemote(workspaceOf(action)) ? await fetchTarget(context) : action.plan.base;
  const fork = await commits.git('merge-base', latest, tip);
  const landsOnTarget = land === 'merge' || land === 'push';
  const onto = landsOnTarget ? latest : await fetchNamedBranch(context, latest);
  const commit = onto ? await restack({ base: fork, commit: tip }, onto, commits) : tip;
  if (!commit) {
    const moved = landsOnTarget ? target : `${remote}/${branch}`;
    const message = `${moved} has moved, and now conflicts with the backlog’s commits.`;
    const hint = `Rebase ${branch} on ${moved}, after approving any items that are held.`;
    return failed({ code: 'conflict', message, hint, retryable: false });
  }
  const base = onto ?? fork;
  const { output, patch } = await keepCommit(context, base, commit);
  const listed = await listCommits(commits, base, commit);
  const summary = [...notes, listed && `These commits are for ${output.branch}:\n${listed}`].filter(Boolean).join('\n');
  const size = await measureSize(commits, output);
  return { kind: 'produced', summary, output, size, evidence: [patch], attachment: patch, local: true };
}

/** Null if the items have put all there is on the branch, and it has nowhere else to go. */
export async function describe(
  action: BacklogAction,
  result: CodeResult,
  tools: BacklogTools,
): Promise<Proposal | null> {
  const { tip, isBaseHeld } = action.plan;
  const { base, commit } = result.output;
  const workspace = workspaceOf(action);
  const endsOnBranch = workspace.settings.land === 'branch';
  if (!isBaseHeld && (endsOnBranch || commit === base)) return null;
  const landing = await describeLanding(action, result, tools);
  const [headline] = landing.says.split('\n');
  const commits = await Commits.open(workspace, tools);
  return {
    ...landing,
    says: `${headline}\n\n${await listCommits(commits, base, commit)}\n\n\`loop show ${action.loop} --diff\` has the whole change.`,
    binds: { ...landing.binds, tip },
    approval: 'required',
    // The owner's rules have been applied to each item.
    changed: endsOnBranch ? [] : landing.changed,
  };
}
