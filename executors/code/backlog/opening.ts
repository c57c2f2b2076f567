/** Turns a backlog into one step for each item that is still to do. */
import type { BacklogInput, Step, Workspace } from '../../../schemas/index.ts';
import { some } from '../../shared/check.ts';
import { refuse } from '../../shared/refusal.ts';
import { repositoryOf } from '../../shared/repository.ts';
import { findStartingPoint } from '../../shared/survey.ts';
import { hasAcceptedWork, withAcceptedWork } from '../accepted.ts';
import { applySettings, workspaceOf } from '../action.ts';
import { openAttempt } from '../attempt-context.ts';
import { Commits } from '../commits.ts';
import { code } from '../index.ts';
import { startOfBranch } from '../named-branch.ts';
import { signCommits } from '../signing.ts';
import { currentBaseOf } from '../starting-point.ts';
import { defaultBranchOf } from './branch.ts';
import { close } from './closing.ts';
import { findDoneItems, withOwnKeys } from './done-items.ts';
import { readBacklog } from './reading/index.ts';
import type { Backlog, Item } from './reading/items.ts';
import { readLabel } from './reading/label.ts';
import { backlogOfPlan, planSpecification, requirePlanner } from './specification.ts';
import type { BacklogAction, BacklogExecutor, BacklogTools } from './types.ts';

/** Where a backlog's items would go. */
interface Place {
  workspace: Workspace;
  base: string;
  branch: string;
}

interface Remainder extends Backlog {
  /** The commit that the first item starts from. */
  start: string;
  /** With the planner's plan in it, if it is a specification. */
  input: BacklogInput;
}

const titleOf = ({ text }: Item): string => text.split('\n')[0] ?? '';

function withoutDoneItems({ items, context, notes }: Backlog, done: Map<string, string>): Backlog {
  const left = items.filter(({ key }) => !done.has(key));
  const skipped = items.filter(({ key }) => done.has(key)).map(titleOf);
  const ids = new Set(left.map(({ id }) => id));
  const remaining = left.map((item) => ({ ...item, needs: item.needs.filter((id) => ids.has(id)) }));
  const skipping = skipped.length ? [`Done already, by an earlier run: ${some(skipped)}.`] : [];
  return { items: remaining, context, notes: [...notes, ...skipping] };
}

async function findRemainder(
  input: BacklogInput,
  { workspace, base, branch }: Place,
  tools: BacklogTools,
): Promise<Remainder> {
  const { name, text = '', label } = input;
  const { root } = await repositoryOf(workspace, tools);
  const commits = new Commits(root, tools);
  const start = await startOfBranch(root, branch, base, tools.git);
  const done = await findDoneItems(commits, start, base);
  const listed = label ? await readLabel(label, workspace.path, tools.forge) : readBacklog(name, text);
  if (listed) return { ...withoutDoneItems(withOwnKeys(listed, input, root), done), start, input };

  if (!input.plan) requirePlanner(name, tools);
  const plan =
    input.plan ??
    (await planSpecification(text, { files: await commits.files(start), done: [...done.values()] }, tools));
  return {
    ...withoutDoneItems(withOwnKeys(backlogOfPlan(plan, text), input, root), done),
    start,
    input: { ...input, plan },
  };
}

function stepsOf({ items, context, input }: Remainder, { base, branch }: Place, checks?: string[]): Step[] {
  return items.map(({ id, key, text, needs }) => ({
    id,
    text,
    executor: code.name,
    input: { repeat: input.repeat, item: { key, context: context || undefined } },
    after: needs,
    checks,
    base,
    branch,
  }));
}

export const outline: NonNullable<BacklogExecutor['outline']> = async (request, tools) => {
  const { settings, isDryRun } = request;
  const { name, text = '', label, plan } = request.input;
  const isProse = !label && !readBacklog(name, text);
  if (isProse) requirePlanner(name, tools);
  const workspace = applySettings(request.workspace, settings);
  const { base, target } = await findStartingPoint(workspace, tools);
  const input = { ...request.input, target: target ?? undefined };
  if (!isDryRun && (label || (isProse && !plan)))
    return { notes: ['Its items are found when it starts. With --dry-run, you would see them first.'], input };

  const branch = settings?.branch ?? (await defaultBranchOf(input, base, workspace, tools));
  const place = { workspace, base, branch };
  const remainder = await findRemainder(input, place, tools);
  const notes = settings?.branch ? remainder.notes : [`Its items go on the branch ${branch}.`, ...remainder.notes];
  if (!remainder.items.length) notes.push('No item is left to do.');
  return { steps: stepsOf(remainder, place), notes, input: remainder.input };
};

export async function open(action: BacklogAction, tools: BacklogTools): ReturnType<BacklogExecutor['execute']> {
  const { input, plan } = action;
  const context = await openAttempt(action, tools);
  const latest = await currentBaseOf(context);
  const { commit, missingWork } = await withAcceptedWork(action, latest, context.commits);
  // An item signs only its own commit, so any copies that go underneath the first are signed here.
  const base = await signCommits(action, commit, [latest], tools);
  const place = { workspace: workspaceOf(action), base, branch: plan.branch };
  const remainder = await findRemainder(input, place, tools);
  if (missingWork && remainder.start === base)
    throw refuse('conflict', missingWork, 'Merge that work into the base, and retry.');
  if (remainder.start !== base && !(await hasAcceptedWork(action, remainder.start, context.commits)))
    remainder.notes.push(`It goes on from ${plan.branch}, which does not have the work that it comes after.`);
  // What an earlier run has left on the branch may still have to be delivered.
  if (!remainder.items.length)
    return close(action, remainder.start, tools, ['No item is left to do.', ...remainder.notes]);
  const steps = stepsOf(remainder, place, plan.requestedChecks);
  return { kind: 'children', steps, remarks: remainder.notes, untrusted: Boolean(input.label) || undefined };
}
