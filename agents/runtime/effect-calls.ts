/** Calls the effect of a loop that has a verified result. */

import type { Delivery, Effect, Tools } from '../../executors/contract.ts';
import { Setback } from '../../executors/contract.ts';
import type { Blocked, Failed, Loop, Proposal } from '../../schemas/index.ts';
import { requireVerified } from '../loops/records.ts';
import { actionLimit } from '../policy/limits.ts';
import { requireDelivery } from '../policy/phase.ts';
import type { Store } from '../store/store.ts';
import type { CallExecutor } from './caller.ts';
import { reloadWorkspace, requireExecutor, requireWorkspace } from './requirements.ts';
import type { Settings } from './settings.ts';

export interface EffectCaller {
  store: Store;
  settings: Settings;
  callExecutor: CallExecutor;
}

export type Described = { kind: 'described'; proposal: Proposal | null } | Failed | Blocked;

/** No lease is watched: once a part is on its way, nothing but its timeout stops it. */
export async function callEffect<Value extends { kind: string }>(
  { store, settings, callExecutor }: EffectCaller,
  loop: Loop,
  body: (effect: Effect, delivery: Delivery, tools: Tools) => Promise<Value>,
  { mayAct = false } = {},
): Promise<Value | Failed | Blocked> {
  try {
    const executor = requireExecutor(settings, loop.executor);
    const { action: recorded, result, proposal, verdict } = requireVerified(store, loop);
    // The workspace's settings are policy, so they are taken as they are now.
    const workspace = recorded.workspace
      ? reloadWorkspace(settings, recorded.workspace)
      : requireWorkspace(settings, null);
    const action = { ...recorded, workspace };
    const part = requireDelivery(loop).done;
    const limit = actionLimit(settings.config.policies, executor.name, 'Delivering');
    return await callExecutor({ executor, subject: action, limit, mayAct }, (tools) => {
      if (!executor.effect || !proposal) throw new Error(`The ${executor.name} executor no longer has an effect.`);
      return body(executor.effect, { action, result, proposal, part, verdict }, tools);
    });
  } catch (error) {
    if (error instanceof Setback) return error.outcome;
    throw error;
  }
}

/** What delivering the loop's result would do now. It changes nothing. */
export function describeEffect(caller: EffectCaller, loop: Loop): Promise<Described> {
  return callEffect(caller, loop, async (effect, { action, result }, tools) => {
    const proposal = await effect.describe(action, result, tools);
    return { kind: 'described', proposal };
  });
}
