import type { CodeInput, Workspace } from '../../schemas/index.ts';
import { needsSetup, type Task } from '../contract.ts';
import { commitOf, startingPoint, survey } from '../shared/survey.ts';
import type { Code, CodeTools, Plan } from './types.ts';

export async function preview(workspace: Workspace, tools: CodeTools): Promise<string[]> {
  const [{ base, name }, status] = await Promise.all([
    startingPoint(workspace, tools),
    tools.git.attempt(workspace.path, ['status', '--porcelain']),
  ]);
  const warning = status.stdout ? ['Warning: the checkout has uncommitted changes, which the agent will not see.'] : [];
  return [`Its base is ${name}, now at ${base.slice(0, 10)}.`, ...warning];
}

/** A failed attempt is a poor start for the next, unless it only met a limit or the owner has said how to go on. */
async function earlierWork(
  { previous, last_failure, guided }: Task<CodeInput>,
  folder: string,
  tools: CodeTools,
): Promise<Plan['from']> {
  const { commit, base } = previous ?? {};
  const replay = last_failure?.code === 'stale';
  const wanted = replay || guided || last_failure?.code === 'timeout' || last_failure?.code === 'too_large';
  return wanted && typeof commit === 'string' && typeof base === 'string' && (await commitOf(folder, commit, tools))
    ? { commit, base, replay }
    : null;
}

export const prepare: Code['prepare'] = async (task, tools) => {
  const { workspace } = task;
  if (!workspace) return needsSetup('A code task has no workspace.', 'Set default_workspace in config/loops.yaml.');
  const from = await earlierWork(task, workspace.path, tools);
  const obstacle = from?.replay ? tools.sandbox.unavailable() : tools.agents.unavailable(task.agent);
  if (obstacle) return obstacle;
  const { base, target, setup, checks: vetted } = await survey(workspace, task.checks, tools);
  const checks = [...new Set([...vetted, ...(task.suggested_checks ?? [])])];
  const listed =
    checks.map((check) => `- \`${check}\``).join('\n') || 'There are none, so a person will review the change.';
  const brief = tools.prompts.render('code', { brief: task.brief, checks: listed });
  return { kind: 'prepared', brief, checks, plan: { base, target, setup, from, unvetted: !vetted.length } };
};
