import type { Blocked } from '../../schemas/index.ts';
import { Checkout, repositoryOf } from '../shared/checkout.ts';
import { environmentFault, runTrial } from '../shared/trial.ts';
import { workspaceOf } from './action.ts';
import type { CodeAction, CodeTools } from './types.ts';

/** Runs set-up and the checks on the base, as an attempt does before it starts its agent. */
export async function recheck(action: CodeAction, tools: CodeTools): Promise<Blocked | null> {
  const workspace = workspaceOf(action);
  const repository = await repositoryOf(workspace, tools);
  const checkout = await Checkout.of(action.plan.base, repository, workspace, tools);
  const trial = await runTrial(checkout, action.plan.setup, action.checks);
  return environmentFault(trial, workspace.name ?? workspace.path);
}
