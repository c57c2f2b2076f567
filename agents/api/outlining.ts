/** For a request that becomes several steps, such as a backlog: which they would be. */

import type { Outline } from '../../executors/contract.ts';
import type { Data, Event } from '../../schemas/index.ts';
import { LoopError, usageError } from '../base/errors.ts';
import { digestOf } from '../base/hashing.ts';
import { checkLimit } from '../policy/limits.ts';
import { draftLoop } from '../requests/drafting.ts';
import { subjectWithoutAttempt } from '../runtime/caller.ts';
import { CommandSpending } from '../runtime/command-spending.ts';
import { workspaceFor } from '../runtime/requirements.ts';
import type { Runtime } from '../runtime/runtime.ts';

const CACHE_NAME = 'shown-plan';

/** The plan that the latest dry run showed, and a digest of the request that it was for. */
interface ShownPlan {
  of: string;
  input: Data;
}

/**
 * A dry run asks the model afresh. The same request without `--dry-run` then gets that plan, so the event that is returned
 * may have another input than the one that was given.
 */
export async function outlineRequest(
  { store, settings, callExecutor }: Runtime,
  event: Event,
  isDryRun: boolean,
): Promise<Outline & { event: Event }> {
  const loop = draftLoop(settings, store, event);
  const executor = settings.executors.get(loop.executor);
  const workspace = workspaceFor(settings, loop.workspace);
  const outline = executor?.outline;
  if (!outline || !workspace) return { notes: [], event };

  const of = digestOf([loop.input, workspace.path]);
  const shown = store.cache.read<ShownPlan>(CACHE_NAME);
  const input = (!isDryRun && shown.of === of && shown.input) || loop.input;
  const call = {
    executor,
    subject: subjectWithoutAttempt(loop.id, workspace, input),
    limit: checkLimit(settings.config.policies, 'Reading the request'),
    spending: new CommandSpending(store, settings, 'enqueue'),
  };
  const found = await callExecutor(call, async (tools) => {
    return { kind: 'outlined' as const, ...(await outline({ ...loop, input, workspace, isDryRun }, tools)) };
  });
  const withInput = (fixed: Data): Event => ({ ...event, request: { ...event.request, input: fixed } });
  if (found.kind === 'outlined') {
    if (isDryRun && found.input) store.cache.write(CACHE_NAME, { of, input: found.input });
    return { ...found, event: withInput(found.input ?? input) };
  }
  const { message, hint = 'Run it again.' } = found;
  if (found.kind === 'failed' && found.code === 'bad_input') throw usageError('bad_request', message, hint);
  if (isDryRun) throw new LoopError('cannot_plan', message, hint);
  // Its loop will meet the same obstacle, and wait or say so.
  return { notes: [], event: withInput(input) };
}
