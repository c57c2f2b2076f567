/** Gathers what an executor is told about a loop, and has it fix the brief and the checks. */
import { resolve } from 'node:path';
import { type Executor, failed, needsSetup, Setback, type Task } from '../../executors/contract.ts';
import {
  type Action,
  type Blocked,
  type Data,
  type Failed,
  type Loop,
  violations,
  type Workspace,
} from '../../schemas/index.ts';
import type { LoopError } from '../base/errors.ts';
import { holdsRedaction } from '../base/secrets.ts';
import { instant, MINUTE } from '../base/time.ts';
import { faultInInput } from '../base/validation.ts';
import { findWorkspace } from '../config/workspaces.ts';
import { condenser, observer, PRELIMINARIES } from '../loops/preliminaries.ts';
import { answerOf } from '../loops/records.ts';
import { lineage } from '../loops/spending.ts';
import { isUrl } from '../policy/free-text.ts';
import { asText, fillIn, referencesIn, valueAt } from '../policy/references.ts';
import { supervised } from '../runtime/caller.ts';
import { unpreparedOutcome } from '../runtime/faults.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { statePaths } from '../store/layout.ts';
import type { Snapshot } from '../store/reader.ts';
import { briefFor } from './brief.ts';

interface PreparedAction {
  kind: 'prepared';
  action: Action;
}

/** The wait that all the loops of a broken executor share, with its incident. */
export const brokenExecutor = ({ secrets }: Runtime, name: string, { message, hint }: LoopError): Blocked => ({
  ...needsSetup(`The ${name} executor cannot be loaded: ${secrets.redact(message)}`, hint),
  subject: `executor ${name}`,
  recheck: 'prepare',
});

export function executorOf(runtime: Runtime, name: string): Executor {
  const { executors, brokenExecutors, config } = runtime;
  const executor = executors.get(name) ?? PRELIMINARIES.get(name);
  const fault = brokenExecutors.get(name);
  if (!executor && fault) throw new Setback(brokenExecutor(runtime, name, fault));
  if (!executor) {
    throw new Setback(
      needsSetup(
        `The ${name} executor is not installed.`,
        'Install it, or cancel the loop and enqueue it with another --executor.',
      ),
    );
  }
  if (config.policies.executors[name]?.enabled === false) {
    throw new Setback(
      needsSetup(
        `The ${name} executor is turned off.`,
        `Set executors.${name}.enabled to true in config/policies.yaml.`,
      ),
    );
  }
  return executor;
}

export function workspaceOf({ home, config }: Runtime, loop: Pick<Loop, 'workspace'>): Workspace | null {
  const reference = loop.workspace ?? config.loops.default_workspace;
  const workspace = reference ? findWorkspace(home, config.loops, reference) : null;
  if (reference && !workspace) {
    throw new Setback(
      needsSetup(`There is no workspace named "${reference}".`, 'Add it under workspaces in config/loops.yaml.'),
    );
  }
  return workspace;
}

function latestWork(state: Snapshot, loop: Loop | undefined): Data | null {
  for (let action = loop?.actions ?? 0; loop && action > 0; action--) {
    const outcome = state.read(statePaths.record(loop.id, action, 'result'))?.outcome;
    const work = outcome?.kind === 'produced' ? outcome.output : outcome?.kind === 'failed' && outcome.kept;
    if (work) return work;
  }
  return null;
}

/** The loops whose answers this one builds on: the one that it follows, and the sibling steps before it. */
const forerunners = (state: Snapshot, loop: Loop): Loop[] =>
  [loop.follows, ...(loop.parent ? loop.after : [])].flatMap((id) => (id && state.loop(id)) || []);

const badInput = (message: string, hint?: string): Setback =>
  new Setback(failed({ code: 'bad_input', message, hint, retryable: false }));

/** A step's text and input, with its references filled in. */
function filledIn(state: Snapshot, loop: Loop, earlier: Loop[]): Pick<Loop, 'text' | 'input'> {
  const { text, input, parent } = loop;
  if (!parent || !referencesIn([text, input]).length) return { text, input: structuredClone(input) };
  const steps = Object.fromEntries(earlier.map((other) => [other.step, { output: answerOf(state, other)?.output }]));
  const scope = { steps, params: state.loop(parent)?.input.params };
  const lookUp = (path: string): unknown => {
    const value = valueAt(scope, path);
    if (value === undefined) throw badInput(`{{${path}}} has no value.`);
    return value;
  };
  return { text: asText(fillIn(text, lookUp)), input: fillIn(input, lookUp) };
}

/** A path outside the workspace must be one that the owner wrote, and not one that came from a step or a model. */
function confinePaths(executor: Executor, loop: Loop, input: Data, workspace: Workspace | null): void {
  for (const field of (executor.pathFields ?? []).filter((each) => Array.isArray(input[each]))) {
    input[field] = (input[field] as string[]).map((path) => {
      if (/^[a-z][a-z\d+.-]*:\/\//i.test(path)) return path;
      const absolute = resolve(workspace?.path ?? '/', path);
      const isOwners = !loop.suggested_checks && [loop.input[field]].flat().includes(path);
      if (isOwners || (workspace && `${absolute}/`.startsWith(`${workspace.path}/`))) return absolute;
      throw badInput(`${path} is outside the workspace, and was not named by you.`);
    });
  }
}

/** The task for the loop's executor, or for whatever must come before that. */
function taskFor(runtime: Runtime, stored: Loop): Task {
  const { store, config } = runtime;
  const earlier = forerunners(store, stored);
  const loop = { ...stored, ...filledIn(store, stored, earlier) };
  const [executor, workspace] = [
    loop.unread && config.agents.roles.observer ? (observer as Executor) : executorOf(runtime, loop.executor),
    workspaceOf(runtime, loop),
  ];
  const fault = executor !== observer && faultInInput(executor.input, loop.input);
  if (fault) throw badInput(`In its input, ${fault.message}`, fault.hint);
  confinePaths(executor, stored, loop.input, workspace);

  const brief = briefFor(runtime, loop, executor, workspace, earlier);
  const mustCondense = executor !== observer && config.agents.roles.condenser && brief.overflow;
  const followed = earlier.find((other) => other.id === loop.follows && other.executor === loop.executor);
  const family = lineage(store, loop.parent);
  return {
    loop: loop.id,
    attempt: loop.actions + 1,
    executor: mustCondense ? condenser.name : executor.name,
    text: loop.text,
    input: mustCondense || loop.input,
    workspace,
    brief: brief.text,
    checks: loop.checks,
    by_model: loop.suggested_checks !== undefined,
    suggested_checks: loop.suggested_checks,
    agent: loop.agent,
    untrusted: [loop, ...earlier].some(({ untrusted }) => untrusted),
    local: brief.recalls || [loop, ...earlier].some(({ local }) => local) || undefined,
    depth: family.length,
    last_failure: loop.last_failure,
    answers: loop.answers,
    guided: loop.notes.length > 0 || followed !== undefined,
    previous: latestWork(store, loop) ?? latestWork(store, followed),
    last_run: lastRunOf(store, loop, family[0]),
  };
}

/** A watch compares whole answers, so it is not told what was seen before. */
function lastRunOf(state: Snapshot, loop: Loop, parent?: Loop): Task['last_run'] {
  const { last_success, watch } = (parent ?? loop).recurs ?? {};
  const last = last_success && !watch ? state.loop(last_success) : undefined;
  const counterpart = parent ? last && state.loop(last.children[parent.children.indexOf(loop.id)] ?? '') : last;
  return (counterpart?.step === loop.step && answerOf(state, counterpart)) || null;
}

/** Otherwise the loop could end as done without a check that the owner gave, or by a garbled one. */
function requireChecks({ secrets }: Runtime, loop: Loop, { executor, checks }: Action): void {
  if (executor !== loop.executor) return;
  const struck = checks.find((check) => holdsRedaction(check));
  if (struck) {
    const hint = 'A secret is never stored, so the check cannot be run as it was written. Have it read a variable.';
    throw badInput(`The check \`${struck}\` holds ${secrets.find(struck).join(' and ')}.`, hint);
  }
  const dropped = loop.checks.find((check) => !checks.includes(check));
  if (dropped) {
    const hint = 'Enqueue it again without the check, or with --executor code or dispatch.';
    throw badInput(`The ${executor} executor would not run the check \`${dropped}\`.`, hint);
  }
}

async function prepareAction(runtime: Runtime, loop: Loop): Promise<PreparedAction | Failed | Blocked> {
  const task = taskFor(runtime, loop);
  const executor = executorOf(runtime, task.executor);
  const prepared = await supervised(runtime, { executor, subject: task, timeoutMs: MINUTE }, (tools) =>
    executor.prepare(task, tools),
  );
  if (prepared.kind !== 'prepared') return prepared;
  const { attempt, text, input, agent, untrusted, workspace, local } = task;
  const { brief, checks, plan } = prepared;
  const action: Action = {
    loop: loop.id,
    attempt,
    executor: executor.name,
    text,
    input,
    agent,
    untrusted,
    started_at: instant(Date.now()),
    workspace,
    local,
    brief,
    checks,
    plan,
  };
  const [violation] = violations('action', action);
  if (violation) throw new Error(`What ${executor.name} prepared is not valid, at "${violation.instancePath}".`);
  requireChecks(runtime, loop, action);
  return { kind: 'prepared', action };
}

/** Changes nothing, so it also tells whether a loop that waits for set-up could now go on. */
export const prepare = (runtime: Runtime, loop: Loop): Promise<PreparedAction | Failed | Blocked> =>
  prepareAction(runtime, loop).catch((error) => unpreparedOutcome(runtime, error));

/** The workspace's commands, variables and addresses are the owner's text, and may hold secrets. */
export function actionToRecord({ secrets }: Runtime, action: Action): Action {
  const isStructure = (keys: string[], text: string): boolean =>
    !['env', 'setup', 'checks'].includes(keys[1] ?? '') && !isUrl(text);
  return { ...action, workspace: secrets.scrub(action.workspace, isStructure) };
}
