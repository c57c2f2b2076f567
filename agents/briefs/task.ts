/** Gathers what an executor's `prepare` is told about a loop. */

import { resolve as resolvePath } from 'node:path';
import type { EarlierFile, Executor, Task } from '../../executors/contract.ts';
import { withoutSpokenRequest } from '../../executors/shared/attachments.ts';
import { isInside } from '../../executors/shared/paths.ts';
import { badInput } from '../../executors/shared/refusal.ts';
import type { Data, Loop, Produced, Workspace } from '../../schemas/index.ts';
import { hasScheme } from '../base/paths.ts';
import { cutMiddle } from '../base/text.ts';
import { faultInInput } from '../base/validation.ts';
import { valueAt } from '../base/values.ts';
import { objectionsBefore } from '../loops/earlier-verdicts.ts';
import { failingAgents, latestWork } from '../loops/earlier-work.ts';
import { answerOf, lineage, loopsWithIds } from '../loops/records.ts';
import { digestOfTop, stackParentOf } from '../loops/stack.ts';
import { isModelWritten } from '../policy/phase.ts';
import { asText, fillIn, referencesIn } from '../policy/references.ts';
import { pickSettings } from '../policy/task-settings.ts';
import { requireExecutor, requireWorkspace } from '../runtime/requirements.ts';
import type { Settings } from '../runtime/settings.ts';
import type { Snapshot } from '../store/reader.ts';
import type { Store } from '../store/store.ts';
import { type Brief, goalOf, writeBrief } from './brief.ts';
import { earlierFiles } from './earlier-files.ts';
import { requireTime, workSoFar } from './work-so-far.ts';

const LONGEST_GOAL = 8000;

/** The loops whose answers this one builds on: the one that it follows, and the sibling steps before it. */
function earlierLoops(state: Snapshot, { follows, parent, after }: Loop): Loop[] {
  const siblings = parent ? after : [];
  return loopsWithIds(state, follows ? [follows, ...siblings] : siblings);
}

/** A copy of the loop, with any references in a step's text and input filled in. */
function withReferencesFilled(state: Snapshot, loop: Loop, earlier: Loop[]): Loop {
  const { text, input, parent } = loop;
  // An item's words are other people's, and are not read for references.
  const mayRefer = parent && !stackParentOf(state, loop);
  if (!mayRefer || !referencesIn([text, input]).length) return { ...loop, input: structuredClone(input) };
  const steps = Object.fromEntries(earlier.map((other) => [other.step, { output: answerOf(state, other)?.output }]));
  const scope = { steps, params: state.loop(parent)?.input.params };
  const lookUp = (path: string): unknown => {
    const value = valueAt(scope, path);
    if (value === undefined) throw badInput(`{{${path}}} has no value.`);
    return value;
  };
  return { ...loop, text: asText(fillIn(text, lookUp)), input: fillIn(input, lookUp) };
}

/**
 * Makes the paths in `input` absolute, in place. One outside the workspace must have been written by the owner in the
 * stored loop, and not have come from a step or a model, unless it is among the `earlier` files.
 */
function confinePaths(
  executor: Executor,
  stored: Loop,
  input: Data,
  workspace: Workspace | null,
  earlier: EarlierFile[] = [],
): void {
  for (const field of executor.pathFields ?? []) {
    const paths = input[field];
    if (!Array.isArray(paths)) continue;
    const ownersPaths = isModelWritten(stored) ? [] : [stored.input[field]].flat();
    input[field] = paths.map((path: string) => {
      if (hasScheme(path) || earlier.some((file) => file.path === path)) return path;
      const absolute = resolvePath(workspace?.path ?? '/', path);
      if (ownersPaths.includes(path) || (workspace && isInside(absolute, workspace.path))) return absolute;
      throw badInput(`${path} is outside the workspace, and was not named by you.`);
    });
  }
}

/** What the same loop, or the same step, produced when its schedule last succeeded. */
function lastRunOf(state: Snapshot, loop: Loop, parent: Loop | undefined): Produced | null {
  const { last_success, watch } = (parent ?? loop).recurs ?? {};
  // A watch compares whole answers, so it is not told what was seen before.
  if (!last_success || watch) return null;
  let last = state.loop(last_success);
  if (last && parent) last = state.loop(last.children[parent.children.indexOf(loop.id)] ?? '');
  return last?.step === loop.step ? (answerOf(state, last) ?? null) : null;
}

/** What "that" means in the request. The outcome of a one-off, such as a message that was sent, is no answer. */
function earlierAnswerOf(state: Snapshot, { executors }: Settings, earlier: Loop[]): string | undefined {
  const [only, ...others] = earlier;
  if (!only || others.length || executors.traitsOf(only.executor).oneOff) return undefined;
  return answerOf(state, only)?.summary;
}

const filesToRead = ({ attachments }: Loop): Loop['attachments'] => attachments && withoutSpokenRequest(attachments);

/** What must be done for the brief before it can be used. Facts come first, since they are a part of the context. */
function preliminaryWork({ executors, config }: Settings, brief: Brief): Pick<Task, 'executor' | 'input'> | undefined {
  if (brief.unrecalled)
    return { executor: executors.requireDefaultFor('facts to recall').name, input: brief.unrecalled };
  const summariser = executors.defaultFor('long context', config.agents.roles);
  return summariser && brief.overflow && { executor: summariser.name, input: brief.overflow };
}

/** The task for the loop's executor, or for a preliminary one that must work on the loop first. */
export function taskFor(store: Store, settings: Settings, stored: Loop): Task {
  const { executors, config } = settings;
  const earlier = earlierLoops(store, stored);
  const loop = withReferencesFilled(store, stored, earlier);
  const reader = loop.unread ? executors.defaultFor('unread request', config.agents.roles) : undefined;
  const executor = reader ?? requireExecutor(settings, loop.executor);
  const now = store.clock.now();
  const work = executors.traitsOf(executor.name).makesCommits ? workSoFar(store, executors, loop, now) : undefined;
  if (!work) requireTime(loop, { now, zone: settings.zone });
  const workspace = requireWorkspace(settings, loop.workspace);
  const fault = reader ? null : faultInInput(executor.input, loop.input);
  if (fault) throw badInput(`In its input, ${fault.message}`, fault.hint);
  const earlier_files = executor.traits?.passesOnFiles ? earlierFiles(store, loop) : undefined;
  confinePaths(executor, stored, loop.input, workspace, earlier_files);

  const brief = writeBrief(store, settings, { loop, executor, workspace, earlier });
  const followed = earlier.find((other) => other.id === loop.follows && other.executor === loop.executor);
  const ancestors = lineage(store, loop.parent);
  const contributors = [loop, ...earlier];
  const attempt = loop.actions + 1;
  const task: Task = {
    loop: loop.id,
    attempt,
    executor: executor.name,
    text: loop.text,
    input: loop.input,
    workspace,
    brief: brief.text,
    goal: cutMiddle(goalOf(store, loop), LONGEST_GOAL),
    checks: loop.checks,
    by_model: isModelWritten(loop),
    suggested_checks: loop.suggested_checks,
    agent: loop.agent,
    untrusted: contributors.some(({ untrusted }) => untrusted),
    local: brief.recalls || contributors.some(({ local }) => local) || undefined,
    attachments: filesToRead(loop),
    depth: ancestors.length,
    last_failure: loop.last_failure,
    answers: loop.answers,
    guided: loop.notes.length > 0 || followed !== undefined,
    // The limits of a stack are for its items.
    settings: executors.traitsOf(executor.name).stacks
      ? pickSettings(loop.settings, ['base', 'branch'])
      : loop.settings,
    beneath: digestOfTop(store, loop),
    previous: latestWork(store, loop) ?? (followed && latestWork(store, followed)) ?? null,
    earlier_answer: earlierAnswerOf(store, settings, earlier),
    work,
    earlier_files,
    failing_agents: failingAgents(store, loop, config.policies),
    objections: objectionsBefore(store, { loop: loop.id, attempt, text: loop.text, agent: loop.agent }).latest,
    last_run: lastRunOf(store, loop, ancestors[0]),
  };
  return reader || work?.stop ? task : { ...task, ...preliminaryWork(settings, brief) };
}
