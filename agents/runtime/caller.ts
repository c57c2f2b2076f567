/** Calls an executor within a time limit and a lease, and turns whatever goes wrong into an outcome. */

import type { Executor, Tools } from '../../executors/contract.ts';
import { failed, Setback } from '../../executors/contract.ts';
import type { Blocked, Data, Failed, Failure, Lease } from '../../schemas/index.ts';
import { afterAwakeTime, stayAwake } from '../base/awake.ts';
import { DISK_FULL, messageOf, systemCode } from '../base/errors.ts';
import { roughly, SECOND } from '../base/time.ts';
import type { Spending, Subject } from '../capabilities/context.ts';
import { structureOfExchange } from '../policy/free-text.ts';
import type { TimeLimit } from '../policy/limits.ts';
import { holdsLease } from '../policy/phase.ts';
import { INTERRUPTED } from '../policy/recovery.ts';
import { statePaths } from '../store/layout.ts';
import { removeProgress, writeProgress } from '../store/progress.ts';
import type { ToolParts } from './tools.ts';
import { withTools } from './tools.ts';
import type { Warnings } from './warnings.ts';

export interface ExecutorCall {
  /** Only its declarations are read here. Work that is no executor's, such as a probe, gives just `needs`. */
  executor: Pick<Executor, 'needs' | 'pathFields' | 'identifiers'> & { name?: string };
  subject: Subject;
  limit: TimeLimit;
  /** The call is stopped if the loop no longer holds this, or if the process is asked to end. */
  lease?: Lease;
  /** Stops a call that has no lease. */
  stop?: AbortSignal;
  /** Pays for a call whose subject is no loop. */
  spending?: Spending;
  /** True only for an effect's `perform`. Any other call gets capabilities that cannot send, post or push. */
  mayAct?: boolean;
}

/** For a call that is part of no attempt, such as a command's or a probe's. `name` takes the place of a loop's id. */
export function subjectWithoutAttempt(name: string, workspace: Subject['workspace'], input: Data = {}): Subject {
  return { loop: name, attempt: 0, input, workspace, untrusted: false };
}

/**
 * Runs `body` with the capabilities that the executor needs. It does not reject, and its result holds no secrets. What
 * `body` passes out in another way is not redacted.
 */
export type CallExecutor = <Value extends { kind: string }>(
  call: ExecutorCall,
  body: (tools: Tools) => Promise<Value>,
) => Promise<Value | Failed | Blocked>;

export interface CallerParts extends ToolParts {
  warnings: Warnings;
  /** Aborts when the process is asked to end. */
  stopping: AbortSignal;
}

const WATCH_EVERY_MS = 250;
/** How long a stopped call gets to end its processes and keep its work. */
const GRACE_MS = 20 * SECOND;

const stoppedBy = (failure: Failure): Setback => new Setback(failed({ ...failure, retryable: true }));

function timeoutOf({ ms, stage, key, failure }: TimeLimit): Setback {
  if (failure) return stoppedBy(failure);
  const ending = `${stage} timed out after ${roughly(ms)}`;
  if (!key) return stoppedBy({ code: 'timeout', message: `${ending}.` });
  const hint = `Raise ${key} in config/policies.yaml if it needs longer.`;
  return stoppedBy({ code: 'timeout', message: `${ending}, the limit that ${key} sets.`, hint });
}

/** Aborts the call if its lease is lost, and shares its progress with other processes. Returns how to stop watching. */
function watchLease(parts: CallerParts, id: string, lease: Lease, controller: AbortController): () => void {
  const { store, activity, stopping } = parts;
  let sharedLine: string | undefined;
  const look = (): void => {
    const line = activity.latest(id);
    if (line !== undefined && line !== sharedLine) {
      writeProgress(store, id, line);
      sharedLine = line;
    }
    const isHeld = holdsLease(store.refresh().read(statePaths.open(id)), lease);
    if (!isHeld || stopping.aborted) controller.abort(stoppedBy(INTERRUPTED));
  };
  const watcher = setInterval(() => {
    try {
      look();
    } catch (error) {
      controller.abort(error);
    }
  }, WATCH_EVERY_MS);
  return () => {
    clearInterval(watcher);
    if (sharedLine !== undefined) removeProgress(store, id);
  };
}

/** Aborts `controller` when the call must stop. Returns how to stop watching. */
function watchCall(parts: CallerParts, call: ExecutorCall, controller: AbortController): () => void {
  const { subject, limit, lease, stop } = call;
  const cancelTimeout = afterAwakeTime(limit.ms, () => controller.abort(timeoutOf(limit)));
  const unwatchLease = lease && watchLease(parts, subject.loop, lease, controller);
  const interrupt = (): void => controller.abort(stoppedBy(INTERRUPTED));
  stop?.addEventListener('abort', interrupt);
  const letSleep = lease || stop ? stayAwake() : undefined;
  return () => {
    cancelTimeout();
    unwatchLease?.();
    stop?.removeEventListener('abort', interrupt);
    letSleep?.();
  };
}

/** Waits for the work, but rejects with the signal's reason if the work outlasts the signal by the grace period. */
async function untilAbandoned<Value>(work: Promise<Value>, signal: AbortSignal): Promise<Value> {
  let timer: NodeJS.Timeout | undefined;
  const abandoned = new Promise<never>((_, reject) => {
    signal.addEventListener('abort', () => {
      timer = setTimeout(() => reject(signal.reason), GRACE_MS);
    });
  });
  try {
    return await Promise.race([work, abandoned]);
  } finally {
    clearTimeout(timer);
  }
}

function outcomeOfError(warnings: Warnings, error: unknown): Failed | Blocked {
  if (error instanceof Setback) return error.outcome;
  warnings.addStack(error);
  const code = DISK_FULL.includes(systemCode(error)) ? 'disk_full' : 'crashed';
  return failed({ code, message: messageOf(error), retryable: true });
}

const isFailed = (value: { kind: string }): value is Failed => value.kind === 'failed';

/** A call that was stopped knows where it left its work, but not why it ended. This joins the two. */
function withStopReason(failure: Failed, reason: Failed | Blocked): Failed | Blocked {
  const hint = [failure.hint, reason.hint].filter(Boolean).join(' ');
  return hint ? { ...failure, ...reason, hint } : { ...failure, ...reason };
}

export function createCaller(parts: CallerParts): CallExecutor {
  const { settings, warnings } = parts;
  return async (call, body) => {
    const isStructure = structureOfExchange(settings.executors.all(), call.executor.identifiers);
    const controller = new AbortController();
    const { signal } = controller;
    const unwatch = watchCall(parts, call, controller);
    try {
      const value = await untilAbandoned(withTools(parts, call, signal, body), signal);
      const wasStopped = signal.aborted && isFailed(value);
      const outcome = wasStopped ? withStopReason(value, outcomeOfError(warnings, signal.reason)) : value;
      return settings.secrets.scrub(outcome, isStructure);
    } catch (error) {
      return settings.secrets.scrub(outcomeOfError(warnings, signal.aborted ? signal.reason : error), isStructure);
    } finally {
      unwatch();
    }
  };
}
