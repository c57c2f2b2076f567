/** What each part of verifying a commit works from. */
import { Checkout, repositoryOf } from '../../shared/checkout.ts';
import { withAcceptedWork } from '../accepted.ts';
import { workspaceOf } from '../action.ts';
import { Commits } from '../commits.ts';
import { type Change, classifyChange } from '../gaming/change.ts';
import type { CodeAction, CodeResult, CodeTools } from '../types.ts';

export interface Verification {
  action: CodeAction;
  result: CodeResult;
  /** What is judged. For a follow-up, its base is the work that it follows. */
  change: Change;
  tools: CodeTools;
  checkOut(commit: string): Promise<Checkout>;
}

export async function openVerification(
  action: CodeAction,
  result: CodeResult,
  tools: CodeTools,
): Promise<Verification> {
  const workspace = workspaceOf(action);
  const repository = await repositoryOf(workspace, tools);
  const commits = new Commits(repository.root, tools);
  const base = await withAcceptedWork(action, result.output.base, commits);
  const { protect } = workspace.settings;
  const change = await classifyChange(commits, base, result.output.commit, action.checks, repository.prefix, protect);
  return { action, result, change, tools, checkOut: (commit) => Checkout.of(commit, repository, workspace, tools) };
}
