import type { Failed } from '../../schemas/index.ts';
import { failed, Setback } from '../contract.ts';

/** A failure that trying again would not mend. */
export const refuse = (code: string, message: string, hint?: string): Setback =>
  new Setback(failed({ code, message, hint, retryable: false }));

export const badInput = (message: string, hint?: string): Setback => refuse('bad_input', message, hint);

/** Whether it is such a failure, as when GitHub has no such thing. */
export const isRefusal = (error: unknown): error is Setback & { outcome: Failed } =>
  error instanceof Setback && error.outcome.kind === 'failed' && !error.outcome.retryable;
