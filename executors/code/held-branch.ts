/**
 * A held branch shows work that waits for approval. It is not under `loop/`, where a branch means that the work is
 * done. Each attempt's has its own name and never moves, so it is safe to check out.
 */
import { repositoryOf } from '../shared/checkout.ts';
import { workspaceOf } from './action.ts';
import { Refs } from './refs.ts';
import type { CodeAction, CodeResult, CodeTools } from './types.ts';

const prefixOf = ({ loop }: CodeAction): string => `loop-held/${loop}-`;

/** Leaves any that the owner has committed to. git itself refuses to delete one that is checked out. */
export async function removeHeldBranches(action: CodeAction, { git }: CodeTools, except?: string): Promise<void> {
  const { path } = workspaceOf(action);
  const list = async (format: string, pattern: string): Promise<string[]> => {
    const { stdout } = await git.attempt(path, ['for-each-ref', `--format=${format}`, pattern]);
    return stdout.split('\n').filter(Boolean);
  };
  const branches = await list('%(objectname) %(refname:lstrip=2)', `refs/heads/${prefixOf(action)}*`);
  if (!branches.length) return;
  const keptCommits = await list('%(objectname)', `refs/loop/${action.loop}/`);
  for (const line of branches) {
    const [commit = '', branch = ''] = line.split(' ');
    if (branch !== except && keptCommits.includes(commit)) await git.attempt(path, ['branch', '-D', branch]);
  }
}

export async function hold(action: CodeAction, { output }: CodeResult, tools: CodeTools): Promise<string> {
  const { root } = await repositoryOf(workspaceOf(action), tools);
  const refs = await Refs.open(root, tools.git);
  const branch = `${prefixOf(action)}${action.attempt}`;
  const ref = `refs/heads/${branch}`;
  if (!(await refs.tipOf(ref))) {
    refs.unlockLoopRef(ref);
    await refs.move(ref, output.commit, { from: '', reason: 'held for approval' });
  }
  await removeHeldBranches(action, tools, branch);
  return branch;
}
