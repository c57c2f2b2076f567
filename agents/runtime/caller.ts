/** Calls an executor within a time limit and a lease, and turns whatever goes wrong into an outcome. */

import { failed, Setback, type Tools } from '../../executors/contract.ts';
import type { Blocked, Failed, Lease } from '../../schemas/index.ts';
import { stayAwake } from '../base/awake.ts';
import { DISK_FULL, messageOf, systemCode } from '../base/errors.ts';
import { roughly, SECOND } from '../base/time.ts';
import type { CallContext, Subject } from '../capabilities/context.ts';
import { structureOfExchange } from '../policy/free-text.ts';
import { statePaths } from '../store/layout.ts';
import { postLine } from '../store/progress.ts';
import type { Runtime } from './runtime.ts';
import { withTools } from './tools.ts';

export interface ExecutorCall {
  executor: CallContext['executor'];
  subject: Subject;
  timeoutMs: number;
  /** The call is stopped if the loop stops holding this, or if the process is asked to end. */
  lease?: Lease;
  stop?: AbortSignal;
  mayAct?: CallContext['mayAct'];
}

const WATCH_MS = 250;
/** How long a stopped call gets to end its processes and keep its work. */
const GRACE_MS = 20 * SECOND;

export const INTERRUPTED = { code: 'interrupted', message: 'The process that was running it was stopped.' };

const setback = (failure: { code: string; message: string; hint?: string }): Setback =>
  new Setback(failed({ ...failure, retryable: true }));

function watch(
  runtime: Runtime,
  { subject, timeoutMs, lease, stop }: ExecutorCall,
  controller: AbortController,
): () => void {
  const hint = 'Raise the timeouts in config/policies.yaml if it needs longer.';
  const timer = setTimeout(
    () => controller.abort(setback({ code: 'timeout', message: `It timed out after ${roughly(timeoutMs)}.`, hint })),
    timeoutMs,
  );
  let posted: string | undefined;
  const look = (): void => {
    try {
      const line = runtime.doing.get(subject.loop);
      if (line !== posted) postLine(runtime.store, subject.loop, line);
      posted = line;
      const held = runtime.store.refresh().read(statePaths.open(subject.loop))?.lease?.token === lease?.token;
      if (!held || runtime.stopping.signal.aborted) controller.abort(setback(INTERRUPTED));
    } catch (error) {
      controller.abort(error);
    }
  };
  const watcher = lease && setInterval(look, WATCH_MS);
  const interrupt = (): void => controller.abort(setback(INTERRUPTED));
  stop?.addEventListener('abort', interrupt);
  const letSleep = (lease ?? stop) && stayAwake();
  return () => {
    letSleep?.();
    stop?.removeEventListener('abort', interrupt);
    if (posted) postLine(runtime.store, subject.loop, undefined);
    clearTimeout(timer);
    clearInterval(watcher);
  };
}

function outcomeOf(runtime: Runtime, error: unknown): Failed | Blocked {
  if (error instanceof Setback) return error.outcome;
  runtime.keepStack(error);
  const code = DISK_FULL.includes(systemCode(error)) ? 'disk_full' : 'crashed';
  return failed({ code, message: messageOf(error), retryable: true });
}

export async function supervised<Value extends { kind: string }>(
  runtime: Runtime,
  call: ExecutorCall,
  body: (tools: Tools) => Promise<Value>,
): Promise<Value | Failed | Blocked> {
  const controller = new AbortController();
  const { signal } = controller;
  const unwatch = watch(runtime, call, controller);
  const isStructure = structureOfExchange(runtime.executors.values(), call.executor.identifiers);
  let grace: NodeJS.Timeout | undefined;
  const abandoned = new Promise<never>((_, reject) => {
    signal.addEventListener('abort', () => {
      grace = setTimeout(() => reject(signal.reason), GRACE_MS);
    });
  });
  try {
    const value = await Promise.race([withTools({ runtime, ...call, signal }, body), abandoned]);
    // A stopped call may still say where it left its work, but not why it ended.
    const reason = signal.aborted && value.kind === 'failed' && outcomeOf(runtime, signal.reason);
    const hint = reason && [(value as Value & Failed).hint, reason.hint].filter(Boolean).join(' ');
    return runtime.secrets.scrub(reason ? { ...value, ...reason, hint: hint || undefined } : value, isStructure);
  } catch (error) {
    return runtime.secrets.scrub(outcomeOf(runtime, signal.aborted ? signal.reason : error), isStructure);
  } finally {
    unwatch();
    clearTimeout(grace);
  }
}
