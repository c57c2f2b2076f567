/** An action is one attempt at a loop. Its brief and its checks are fixed here, before it starts. */

import { badInput } from '../../executors/shared/refusal.ts';
import type { Action, Blocked, Failed, Loop } from '../../schemas/index.ts';
import { violations } from '../../schemas/index.ts';
import { usualWorkspace } from '../../schemas/omitted.ts';
import type { HomeSecrets } from '../base/secrets.ts';
import { holdsRedaction } from '../base/secrets.ts';
import { instant } from '../base/time.ts';
import { requireAction } from '../loops/records.ts';
import { executorsForChecks } from '../policy/demands.ts';
import { isUrl } from '../policy/free-text.ts';
import { shortLimit } from '../policy/limits.ts';
import type { CallExecutor } from '../runtime/caller.ts';
import type { FaultBoundary } from '../runtime/faults.ts';
import { reloadWorkspace, requireExecutor } from '../runtime/requirements.ts';
import type { Settings } from '../runtime/settings.ts';
import type { Snapshot } from '../store/reader.ts';
import type { Store } from '../store/store.ts';
import { taskFor } from './task.ts';

export interface Preparer {
  store: Store;
  settings: Settings;
  callExecutor: CallExecutor;
  faults: FaultBoundary;
}

export type Preparation = { kind: 'prepared'; action: Action } | Failed | Blocked;

/** Without this, the loop could end as done without a check that the owner gave, or by a garbled one. */
function requireOwnersChecks({ secrets, executors }: Settings, loop: Loop, { executor, checks }: Action): void {
  const measure = loop.settings?.minimize ?? loop.settings?.maximize ?? '';
  const garbled = [...checks, measure].find((check) => holdsRedaction(check));
  if (garbled) {
    const hint = 'A secret is never stored, so the check cannot be run as it was written. Have it read a variable.';
    throw badInput(`The check \`${garbled}\` holds ${secrets.find(garbled).join(' and ')}.`, hint);
  }
  const dropped = loop.checks.find((check) => !checks.includes(check));
  if (dropped) {
    const { forCode, forAnswer } = executorsForChecks(executors);
    const hint = `Enqueue it again without the check, or with --executor ${forCode} or ${forAnswer}.`;
    throw badInput(`The ${executor} executor would not run the check \`${dropped}\`.`, hint);
  }
}

async function prepareOrThrow({ store, settings, callExecutor }: Preparer, loop: Loop): Promise<Preparation> {
  const task = taskFor(store, settings, loop);
  const executor = requireExecutor(settings, task.executor);
  const call = { executor, subject: task, limit: shortLimit('Preparing') };
  const prepared = await callExecutor(call, (tools) => executor.prepare(task, tools));
  if (prepared.kind !== 'prepared') return prepared;
  const action: Action = {
    loop: loop.id,
    attempt: task.attempt,
    executor: executor.name,
    text: task.text,
    input: task.input,
    agent: task.agent,
    untrusted: task.untrusted,
    started_at: instant(store.clock.now()),
    workspace: task.workspace,
    local: task.local,
    attachments: task.attachments,
    settings: task.settings,
    beneath: task.beneath,
    brief: prepared.brief,
    checks: prepared.checks,
    plan: prepared.plan,
  };
  const [violation] = violations('action', action);
  if (violation) throw new Error(`What ${executor.name} prepared is not valid, at "${violation.instancePath}".`);
  const isPreliminary = executor.name !== loop.executor;
  if (!isPreliminary) requireOwnersChecks(settings, loop, action);
  return { kind: 'prepared', action };
}

/** It changes nothing, so it also tells whether a loop that waits for set-up could now go on. */
export async function prepareAction(preparer: Preparer, loop: Loop): Promise<Preparation> {
  try {
    return await prepareOrThrow(preparer, loop);
  } catch (error) {
    return preparer.faults.whilePreparing(error);
  }
}

/** The action by which a parent is closed, once none of its children can move. No executor is called for it. */
export function closingAction({ id, actions, executor, text, input, agent, untrusted }: Loop, now: number): Action {
  return {
    loop: id,
    attempt: actions + 1,
    executor,
    text,
    input,
    agent,
    untrusted,
    started_at: instant(now),
    workspace: null,
    brief: 'Close a parent.',
    checks: ['Every step is done.'],
    plan: {},
  };
}

/** The action as it is stored. The workspace's commands, variables and addresses may hold secrets, which are struck. */
export function actionToRecord(secrets: HomeSecrets, action: Action): Action {
  const isStructure = ([, setting = '']: string[], text: string): boolean =>
    !['env', 'setup', 'checks'].includes(setting) && !isUrl(text);
  return { ...action, workspace: secrets.scrub(action.workspace, isStructure) };
}

/**
 * For an action that runs in this home, which can read its settings again. Only the standards that it is held to are kept,
 * so that a later change to them is noticed.
 */
export function withoutCopiedSettings(action: Action, isHeldToStandards: boolean): Action {
  if (!action.workspace) return action;
  const { name, path, settings } = action.workspace;
  const { checks, protect, require } = settings;
  const standards = isHeldToStandards ? { checks, protect, require } : {};
  return { ...action, workspace: { name, path, settings: { ...usualWorkspace(path).settings, ...standards } } };
}

/** The loop's latest action, with its workspace's settings as they are now, since the record lacks them. */
export function reloadAction(state: Snapshot, settings: Settings, loop: Loop): Action {
  const action = requireAction(state, loop.id, loop.actions);
  return action.workspace ? { ...action, workspace: reloadWorkspace(settings, action.workspace) } : action;
}
