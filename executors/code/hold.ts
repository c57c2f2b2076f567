import { heldBranchOf, removeHeldBranches } from '../shared/held-branches.ts';
import { Refs } from '../shared/refs.ts';
import { repositoryOf } from '../shared/repository.ts';
import { workspaceOf } from './action.ts';
import type { CodeAction, CodeResult, CodeTools } from './types.ts';

/** Puts the attempt's commit on its held branch, in place of any earlier attempt's. */
export async function hold(action: CodeAction, { output }: CodeResult, tools: CodeTools): Promise<string> {
  const { root } = await repositoryOf(workspaceOf(action), tools);
  const refs = await Refs.open(root, tools.git);
  const branch = heldBranchOf(action.loop, action.attempt);
  const ref = `refs/heads/${branch}`;
  if (!(await refs.tipOf(ref))) {
    refs.unlockLoopRef(ref);
    await refs.move(ref, output.commit, { from: '', reason: 'held for approval' });
  }
  await removeHeldBranches(tools.git, refs, action.loop, branch);
  return branch;
}
