/** A backlog is attempted twice: first to make its items, and then to check and deliver what they come to. */
import type { Workspace } from '../../../schemas/index.ts';
import { readChecks, resolveCommit, survey } from '../../shared/survey.ts';
import { applySettings } from '../action.ts';
import { readAcceptedWork, readWork } from '../earlier-work.ts';
import { findGitProblem } from '../git-problems.ts';
import { NO_WORKSPACE } from '../prepare.ts';
import { defaultBranchOf } from './branch.ts';
import type { BacklogExecutor, BacklogPlan } from './types.ts';

/** The owner may check out another branch during the night, such as the backlog's own. That must not change where it lands. */
function withTarget(workspace: Workspace, target: unknown): Workspace {
  const isUnset = workspace.settings.target === undefined && typeof target === 'string';
  return isUnset ? { ...workspace, settings: { ...workspace.settings, target } } : workspace;
}

export const prepare: BacklogExecutor['prepare'] = async (task, tools) => {
  if (!task.workspace) return NO_WORKSPACE;
  const { top, opening } = task.work ?? {};
  const workspace = withTarget(applySettings(task.workspace, task.settings), opening?.target ?? task.input.target);
  const { path, settings } = workspace;
  const { base, target, setup, checks } = await survey(workspace, task.checks, tools);
  const problem = await findGitProblem(path, base, tools.git);
  if (problem) return problem;
  const named = task.settings?.branch ?? opening?.branch;
  const branch = typeof named === 'string' ? named : await defaultBranchOf(task.input, base, workspace, tools);
  const namesPullRepository = settings.land === 'pull-request' || undefined;
  const plan: BacklogPlan = { base, target, branch, setup, from: null, namesPullRepository };
  if (!top) {
    const works = await readAcceptedWork(task.work?.accepted ?? [], path, tools);
    const accepted = works.length ? works : undefined;
    return { kind: 'prepared', brief: task.brief, checks, plan: { ...plan, accepted, requestedChecks: task.checks } };
  }

  // Once every item is on the branch, the owner may have added to that.
  const onBranch = top.isDone ? await resolveCommit(path, `refs/heads/${branch}`, tools) : undefined;
  const tip = onBranch ?? (await readWork(top.output, path, tools))?.commit;
  if (!tip) throw new Error(`The commits of the backlog are no longer in ${path}.`);
  // An item may have given the project its first checks.
  const atTip = await readChecks(workspace, tip, task.checks, tools);
  const closing = { ...plan, tip, isBaseHeld: !top.isDone || undefined };
  return { kind: 'prepared', brief: task.brief, checks: [...new Set([...checks, ...atTip.checks])], plan: closing };
};
