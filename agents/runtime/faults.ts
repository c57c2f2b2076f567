/** Keeps an exception in one loop or one source from ending the cycle, and makes sure that the owner hears of it. */
import { needsSetup, Setback } from '../../executors/contract.ts';
import type { Blocked, Failed } from '../../schemas/index.ts';
import { asLoopError, isHomeFailure } from '../base/errors.ts';
import { oneLine } from '../base/text.ts';
import { closeIncidents, openIncident } from '../loops/notices.ts';
import type { Runtime } from './runtime.ts';

/** The error in words that are safe to store. It throws the error again if nothing in the home could go on. */
export function describeFault(runtime: Runtime, error: unknown): { message: string; hint: string } {
  if (isHomeFailure(error)) throw error;
  runtime.keepStack(error);
  const { message, hint } = asLoopError(error);
  return { message: oneLine(runtime.secrets.redact(message), 600), hint: runtime.secrets.redact(hint) };
}

/** For an exception before an attempt has begun. The loop waits, and goes on by itself once the cause has gone. */
export function unpreparedOutcome(runtime: Runtime, error: unknown): Failed | Blocked {
  if (error instanceof Setback) return error.outcome;
  const { message, hint } = describeFault(runtime, error);
  return needsSetup(`It cannot be prepared. ${message}`, hint);
}

/** Runs one source or chore. If it throws, that is an incident until it next succeeds, and the result is undefined. */
export async function guardSource<Value>(
  runtime: Runtime,
  source: string,
  work: () => Value | Promise<Value>,
): Promise<Value | undefined> {
  const { store } = runtime;
  let value: Value;
  try {
    value = await work();
  } catch (error) {
    const { message, hint } = describeFault(runtime, error);
    const incident = { code: 'fault', subject: source, message: `Trouble with ${source}. ${message}`, hint };
    await store.transact((tx) => openIncident(tx, incident));
    return undefined;
  }
  const isOwn = ({ code, subject }: { code: string; subject: string }): boolean =>
    code === 'fault' && subject === source;
  if (store.control().incidents.some(isOwn)) await store.transact((tx) => closeIncidents(tx, isOwn));
  return value;
}
