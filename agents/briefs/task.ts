/** Gathers what an executor's `prepare` is told about a loop. */

import { resolve as resolvePath } from 'node:path';
import type { Executor, Task } from '../../executors/contract.ts';
import { failed, Setback } from '../../executors/contract.ts';
import { isInside } from '../../executors/shared/paths.ts';
import type { Data, Loop, Produced, Workspace } from '../../schemas/index.ts';
import { hasScheme } from '../base/paths.ts';
import { faultInInput } from '../base/validation.ts';
import { valueAt } from '../base/values.ts';
import { objectionsBefore } from '../loops/earlier-verdicts.ts';
import { answerOf, lineage, loopsWithIds } from '../loops/records.ts';
import { isModelWritten } from '../policy/phase.ts';
import { asText, fillIn, referencesIn } from '../policy/references.ts';
import { requireExecutor, requireWorkspace } from '../runtime/requirements.ts';
import type { Settings } from '../runtime/settings.ts';
import { statePaths } from '../store/layout.ts';
import type { Snapshot } from '../store/reader.ts';
import type { Store } from '../store/store.ts';
import { writeBrief } from './brief.ts';

export const badInput = (message: string, hint?: string): Setback =>
  new Setback(failed({ code: 'bad_input', message, hint, retryable: false }));

/** The loops whose answers this one builds on: the one that it follows, and the sibling steps before it. */
function earlierLoops(state: Snapshot, { follows, parent, after }: Loop): Loop[] {
  const siblings = parent ? after : [];
  return loopsWithIds(state, follows ? [follows, ...siblings] : siblings);
}

/** A copy of the loop, with any references in a step's text and input filled in. */
function withReferencesFilled(state: Snapshot, loop: Loop, earlier: Loop[]): Loop {
  const { text, input, parent } = loop;
  if (!parent || !referencesIn([text, input]).length) return { ...loop, input: structuredClone(input) };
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
 * stored loop, and not have come from a step or a model.
 */
function confinePaths(executor: Executor, stored: Loop, input: Data, workspace: Workspace | null): void {
  for (const field of executor.pathFields ?? []) {
    const paths = input[field];
    if (!Array.isArray(paths)) continue;
    const ownersPaths = isModelWritten(stored) ? [] : [stored.input[field]].flat();
    input[field] = paths.map((path: string) => {
      if (hasScheme(path)) return path;
      const absolute = resolvePath(workspace?.path ?? '/', path);
      if (ownersPaths.includes(path) || (workspace && isInside(absolute, workspace.path))) return absolute;
      throw badInput(`${path} is outside the workspace, and was not named by you.`);
    });
  }
}

/** The loop's latest action that left any work: its output or what it kept, and whether a wait cut it short. */
function latestWork(state: Snapshot, { id, actions, text }: Loop): { work: Data; wasCutShort: boolean } | undefined {
  for (let action = actions; action > 0; action--) {
    const outcome = state.read(statePaths.record(id, action, 'result'))?.outcome;
    if (outcome?.kind === 'produced') return { work: outcome.output, wasCutShort: false };
    if (!outcome || !('kept' in outcome) || !outcome.kept) continue;
    const wasCutShort =
      outcome.kind === 'blocked' && state.read(statePaths.record(id, action, 'action'))?.text === text;
    return { work: outcome.kept, wasCutShort };
  }
  return undefined;
}

/** The output of the nearest loop that is done, going back along those that this one follows. */
function acceptedWork(state: Snapshot, followed: Loop | undefined): Data | undefined {
  if (!followed) return undefined;
  if (followed.status === 'done') return latestWork(state, followed)?.work;
  const earlier = followed.follows ? state.loop(followed.follows) : undefined;
  return earlier?.executor === followed.executor ? acceptedWork(state, earlier) : undefined;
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

/** The task for the loop's executor, or for a preliminary one that must work on the loop first. */
export function taskFor(store: Store, settings: Settings, stored: Loop): Task {
  const { executors, config } = settings;
  const earlier = earlierLoops(store, stored);
  const loop = withReferencesFilled(store, stored, earlier);
  const reader = loop.unread ? executors.defaultFor('unread request', config.agents.roles) : undefined;
  const executor = reader ?? requireExecutor(settings, loop.executor);
  const workspace = requireWorkspace(settings, loop.workspace);
  const fault = reader ? null : faultInInput(executor.input, loop.input);
  if (fault) throw badInput(`In its input, ${fault.message}`, fault.hint);
  confinePaths(executor, stored, loop.input, workspace);

  const brief = writeBrief(store, settings, { loop, executor, workspace, earlier });
  const followed = earlier.find((other) => other.id === loop.follows && other.executor === loop.executor);
  const ancestors = lineage(store, loop.parent);
  const contributors = [loop, ...earlier];
  const ownWork = latestWork(store, loop);
  const task: Task = {
    loop: loop.id,
    attempt: loop.actions + 1,
    executor: executor.name,
    text: loop.text,
    input: loop.input,
    workspace,
    brief: brief.text,
    checks: loop.checks,
    by_model: isModelWritten(loop),
    suggested_checks: loop.suggested_checks,
    agent: loop.agent,
    untrusted: contributors.some(({ untrusted }) => untrusted),
    local: brief.recalls || contributors.some(({ local }) => local) || undefined,
    depth: ancestors.length,
    last_failure: loop.last_failure,
    answers: loop.answers,
    guided: loop.notes.length > 0 || followed !== undefined,
    previous: (ownWork ?? (followed && latestWork(store, followed)))?.work ?? null,
    cut_short: ownWork?.wasCutShort,
    mending: loop.sent_back !== undefined,
    inherited: !ownWork && followed !== undefined,
    accepted: acceptedWork(store, followed),
    objections: objectionsBefore(store, loop.id, loop.actions + 1, loop.text).latest,
    last_run: lastRunOf(store, loop, ancestors[0]),
  };
  const summariser = reader ? undefined : executors.defaultFor('long context', config.agents.roles);
  return summariser && brief.overflow ? { ...task, executor: summariser.name, input: brief.overflow } : task;
}
