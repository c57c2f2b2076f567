/** Fixes an attempt's base, set-up, checks and brief before it starts. */
import type { CodeInput, Data, Workspace } from '../../schemas/index.ts';
import { needsSetup, type Task } from '../contract.ts';
import { some } from '../shared/check.ts';
import { resolveCommit, survey } from '../shared/survey.ts';
import { listChecks } from './action.ts';
import { findGitProblem } from './git-problems.ts';
import type { Code, CodeTools, Plan, Work } from './types.ts';

function describeChecks(checks: string[], { settings }: Workspace): string {
  if (!checks.length) {
    const remedy = 'Give --check, or set `checks` for the workspace in config/loops.yaml.';
    return `Warning: no checks were found, so the change will wait for your review. ${remedy}`;
  }
  const list = checks.map((check) => `\`${check}\``).join(', ');
  return settings.checks ? `Its checks are the workspace’s: ${list}.` : `These checks were found: ${list}.`;
}

export async function preview(workspace: Workspace, tools: CodeTools, requestedChecks: string[]): Promise<string[]> {
  const [{ base, name, checks, missingSubmodules }, status] = await Promise.all([
    survey(workspace, requestedChecks, tools),
    tools.git.attempt(workspace.path, ['status', '--porcelain']),
  ]);
  const notes = [`Its base is ${name}, now at ${base.slice(0, 10)}.`];
  if (!requestedChecks.length) notes.push(describeChecks(checks, workspace));
  if (status.stdout) notes.push('Warning: the checkout has uncommitted changes, which the agent will not see.');
  if (missingSubmodules.length) {
    const remedy = 'If the work needs them, run `git submodule update --init --recursive`.';
    notes.push(
      `Warning: these submodules are not checked out, and will be empty: ${some(missingSubmodules)}. ${remedy}`,
    );
  }
  return notes;
}

/** After these, an attempt's work is unfinished rather than wrong. */
const UNFINISHED = [
  'timeout',
  'too_large',
  'agent_blocked',
  'agent_outage',
  'agent_turns',
  'agent_context',
  'agent_cut_off',
];

/** Undefined unless the output names a commit that the repository still has. */
async function readWork(output: Data | null | undefined, folder: string, tools: CodeTools): Promise<Work | undefined> {
  const { commit, base, left_out } = output ?? {};
  if (typeof commit !== 'string' || typeof base !== 'string') return undefined;
  if (!(await resolveCommit(folder, commit, tools))) return undefined;
  return typeof left_out === 'string' ? { commit, base, leftOut: left_out } : { commit, base };
}

/**
 * The work of a failed attempt is usually dropped. It is used again if its target moved before it landed, if it is only
 * unfinished, or if the owner has said how to go on.
 */
async function findEarlierWork(task: Task<CodeInput>, folder: string, tools: CodeTools): Promise<Plan['from']> {
  const failure = task.last_failure?.code ?? '';
  const replay = failure === 'stale';
  const isAnswered = task.answers.length > 0 && !failure;
  const isUnfinished = UNFINISHED.includes(failure) || task.mending || task.cut_short;
  if (!replay && !isUnfinished && !task.guided && !isAnswered) return null;
  const work = await readWork(task.previous, folder, tools);
  return work ? { ...work, replay, inherited: task.inherited } : null;
}

export const prepare: Code['prepare'] = async (task, tools) => {
  const { workspace } = task;
  if (!workspace) return needsSetup('A code task has no workspace.', 'Set default_workspace in config/loops.yaml.');
  const from = await findEarlierWork(task, workspace.path, tools);
  // A replay runs the checks, but no agent unless it meets a conflict.
  const blocked = from?.replay ? tools.sandbox.unavailable() : tools.agents.unavailable(task.agent);
  if (blocked) return blocked;
  const { base, target, setup, checks: vetted } = await survey(workspace, task.checks, tools);
  const problem = await findGitProblem(workspace.path, base, tools.git);
  if (problem) return problem;
  const checks = [...new Set([...vetted, ...(task.suggested_checks ?? [])])];
  const brief = tools.prompts.render('code', { brief: task.brief, checks: listChecks(checks, workspace) });
  const accepted = await readWork(task.accepted, workspace.path, tools);
  const objections = task.objections?.length ? task.objections : undefined;
  const namesPullRepository = workspace.settings.land === 'pull-request' || undefined;
  const hasDetectedChecks = !task.checks.length && !workspace.settings.checks;
  const plan = {
    base,
    target,
    setup,
    from,
    accepted,
    objections,
    namesPullRepository,
    hasDetectedChecks,
    unvetted: !vetted.length,
  };
  return { kind: 'prepared', brief, checks, plan };
};
