/** Fixes an attempt's base, set-up, checks and brief before it starts. */
import type { CodeInput, Workspace } from '../../schemas/index.ts';
import { needsSetup, type Task } from '../contract.ts';
import { findStartingPoint, resolveCommit, survey } from '../shared/survey.ts';
import type { Code, CodeTools, Plan } from './types.ts';

export async function preview(workspace: Workspace, tools: CodeTools): Promise<string[]> {
  const [{ base, name }, status] = await Promise.all([
    findStartingPoint(workspace, tools),
    tools.git.attempt(workspace.path, ['status', '--porcelain']),
  ]);
  const notes = [`Its base is ${name}, now at ${base.slice(0, 10)}.`];
  if (status.stdout) notes.push('Warning: the checkout has uncommitted changes, which the agent will not see.');
  return notes;
}

/**
 * The work of a failed attempt is usually dropped. It is used again if its target moved before it landed, if it only
 * met a limit, or if the owner has said how to go on.
 */
async function findEarlierWork(task: Task<CodeInput>, folder: string, tools: CodeTools): Promise<Plan['from']> {
  const failure = task.last_failure?.code;
  const replay = failure === 'stale';
  const metLimit = failure === 'timeout' || failure === 'too_large';
  if (!replay && !metLimit && !task.guided) return null;
  const { commit, base } = task.previous ?? {};
  if (typeof commit !== 'string' || typeof base !== 'string') return null;
  if (!(await resolveCommit(folder, commit, tools))) return null;
  return { commit, base, replay };
}

function listChecks(checks: string[]): string {
  if (!checks.length) return 'There are none, so a person will review the change.';
  return checks.map((check) => `- \`${check}\``).join('\n');
}

export const prepare: Code['prepare'] = async (task, tools) => {
  const { workspace } = task;
  if (!workspace) return needsSetup('A code task has no workspace.', 'Set default_workspace in config/loops.yaml.');
  const from = await findEarlierWork(task, workspace.path, tools);
  // A replay runs the checks, but no agent unless it meets a conflict.
  const blocked = from?.replay ? tools.sandbox.unavailable() : tools.agents.unavailable(task.agent);
  if (blocked) return blocked;
  const { base, target, setup, checks: vetted } = await survey(workspace, task.checks, tools);
  const checks = [...new Set([...vetted, ...(task.suggested_checks ?? [])])];
  const brief = tools.prompts.render('code', { brief: task.brief, checks: listChecks(checks) });
  return { kind: 'prepared', brief, checks, plan: { base, target, setup, from, unvetted: !vetted.length } };
};
