/** Opens the owner's repository for an attempt, and keeps the attempt's commit there. */
import { Refs } from '../shared/refs.ts';
import { keptRefOf, landingBranchOf, workspaceOf } from './action.ts';
import { Commits } from './commits.ts';
import type { KeptWork } from './outcome.ts';
import { savePatch } from './patches.ts';
import type { AttemptContext, CodeAction, CodeTools } from './types.ts';

export async function openAttempt(action: CodeAction, tools: CodeTools): Promise<AttemptContext> {
  const commits = await Commits.open(workspaceOf(action), tools);
  return { action, commits, refs: await Refs.open(commits.root, tools.git), tools };
}

export async function keepCommit(context: AttemptContext, base: string, commit: string): Promise<KeptWork> {
  const { action, commits, refs, tools } = context;
  const ref = keptRefOf(action.loop, action.attempt);
  await refs.moveLoopRefs([[ref, commit]]);
  const [files, patch] = await Promise.all([commits.readablePaths(base, commit), commits.patchBytes(base, commit)]);
  const output = { branch: landingBranchOf(action), commit, files, base, target: action.plan.target };
  return { ref, output, patch: await savePatch(patch, tools) };
}
