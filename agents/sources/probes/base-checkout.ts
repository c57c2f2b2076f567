import type { Tools } from '../../../executors/contract.ts';
import { Checkout, repositoryOf } from '../../../executors/shared/checkout.ts';
import { survey } from '../../../executors/shared/survey.ts';
import type { Workspace } from '../../../schemas/index.ts';

/** The capabilities that it takes to look into a workspace. */
export const WORKSPACE_NEEDS = ['artifacts', 'forge', 'git', 'sandbox', 'scratch', 'secrets'] as const;

export type WorkspaceTools = Tools<(typeof WORKSPACE_NEEDS)[number]>;

/** A private checkout of the commit that work would start from, with the commands that set it up and check it. */
export async function checkOutBase(
  workspace: Workspace,
  tools: WorkspaceTools,
): Promise<{ base: string; setup: string[]; checks: string[]; checkout: Checkout }> {
  const { base, setup, checks } = await survey(workspace, [], tools);
  const checkout = await Checkout.of(base, await repositoryOf(workspace, tools), workspace, tools);
  return { base, setup, checks, checkout };
}
