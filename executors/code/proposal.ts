/** What the owner is shown of a change, and what their approval covers. */
import type { Proposal, Workspace } from '../../schemas/index.ts';
import { pushAddressOf, withoutLogin } from '../shared/remotes.ts';
import { isRemote } from '../shared/survey.ts';
import { withAcceptedWork } from './accepted.ts';
import { ownBranchOf, workspaceOf } from './action.ts';
import { Commits } from './commits.ts';
import { findPullTarget } from './forks.ts';
import { isOwnersBranch } from './named-branch.ts';
import { changeDigest, excerptOfPatch, savePatch } from './patches.ts';
import { describeRound } from './rounds/pushing.ts';
import type { CodeAction, CodeResult, CodeTools } from './types.ts';

/** The steps that a landing can have. Each gets its own intent and receipt. */
export const PARTS = ['branch', 'merge', 'push', 'push-branch', 'pull-request', 'push-round'] as const;
export type Part = (typeof PARTS)[number];

interface Places {
  branch: string;
  /** The branch may exist already. */
  isNamed: boolean;
  target: string | null;
  url: string | null;
  /** The repository that gets the pull request, if it may be another than the one at `url`. */
  pullTarget?: string;
}

function describeLanding(
  land: Workspace['settings']['land'],
  { branch, isNamed, target, url, pullTarget }: Places,
): { headline: string; parts: Part[] } {
  switch (land) {
    case 'branch':
      return { headline: `${isNamed ? 'Put it on' : 'Make'} the branch ${branch}`, parts: ['branch'] };
    case 'merge':
      return { headline: `Merge into ${target}`, parts: ['merge'] };
    case 'push':
      return { headline: `Push to ${target} at ${url}`, parts: ['push'] };
    case 'pull-request':
      return {
        headline: `Push ${branch} to ${url} and open a pull request against ${target}${pullTarget ? ` of ${pullTarget}` : ''}`,
        parts: ['push-branch', 'pull-request'],
      };
  }
}

/** A new branch holds the work that a follow-up builds on, but the owner's rules have already been applied to that. */
async function filesToJudge(action: CodeAction, output: CodeResult['output'], commits: Commits): Promise<string[]> {
  if (!action.plan.accepted) return output.files;
  const reference = await withAcceptedWork(action, output.base, commits);
  return commits.readablePaths(reference.commit, output.commit);
}

export async function describe(action: CodeAction, result: CodeResult, tools: CodeTools): Promise<Proposal> {
  const { output, attachment } = result;
  if (output.pull) return describeRound(action, result, output.pull, tools);
  const workspace = workspaceOf(action);
  const { land, remote, target = output.target } = workspace.settings;
  const commits = await Commits.open(workspace, tools);
  const patch = await commits.patchBytes(output.base, output.commit);
  // A home that was cloned has no artifacts, and its owner may be about to be asked again.
  await savePatch(patch, tools);
  const branch = ownBranchOf(action);
  const url = isRemote(workspace) ? withoutLogin(await pushAddressOf(commits.root, remote, tools.git)) : null;
  const pullTarget = action.plan.namesPullRepository ? await findPullTarget(workspace, tools) : undefined;
  const isNamed = action.plan.branch !== undefined;
  // Otherwise naming main as the branch would be a way to merge with no approval.
  const movesOwnersBranch = isNamed && (await isOwnersBranch(commits.root, branch, tools.git));
  const { headline, parts } = describeLanding(land, { branch, isNamed, target, url, pullTarget });
  return {
    says: `${headline}, in ${workspace.path}:\n\n${excerptOfPatch(patch, action.loop)}`,
    binds: {
      land,
      repository: workspace.path,
      url,
      target: land === 'branch' ? branch : target,
      change: changeDigest(patch),
      ...(pullTarget && { pull_repository: pullTarget }),
    },
    parts: parts.map((part) => ({ part })),
    approval: land === 'branch' && !movesOwnersBranch ? 'auto' : 'required',
    changed: land === 'branch' ? await filesToJudge(action, output, commits) : output.files,
    attachment,
  };
}
