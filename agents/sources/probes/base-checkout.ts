import type { Tools } from '../../../executors/contract.ts';
import { ProjectCheckout } from '../../../executors/shared/set-up/index.ts';
import { survey } from '../../../executors/shared/survey.ts';
import type { Workspace } from '../../../schemas/index.ts';

/** The capabilities that it takes to look into a workspace. */
export const WORKSPACE_NEEDS = ['artifacts', 'cache', 'forge', 'git', 'sandbox', 'scratch', 'secrets'] as const;

export type WorkspaceTools = Tools<(typeof WORKSPACE_NEEDS)[number]>;

/** A private checkout of the commit that work would start from, with its checks. `isAfresh` repeats all of its set-up. */
export async function checkOutBase(
  workspace: Workspace,
  tools: WorkspaceTools,
  isAfresh = false,
): Promise<{ base: string; checks: string[]; checkout: ProjectCheckout }> {
  const { base, checks } = await survey(workspace, [], tools);
  const checkout = await ProjectCheckout.open(base, workspace, tools, { isTrusted: true, isAfresh });
  return { base, checks, checkout };
}
