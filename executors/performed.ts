import type { Check, Data } from '../schemas/index.ts';

/** The outcome of performing one part of an effect. */
export type Performed =
  /** `detail` goes on the receipt. `checks` are made after the effect; if one fails, the loop fails without a retry. */
  | { kind: 'done'; detail: Data; checks?: Check[] }
  /** It certainly did not happen, and the same part is to be tried again: at `retry_at`, or after the usual backoff. */
  | { kind: 'not_done'; message: string; hint?: string; retry_at?: string }
  /** It certainly did not happen, and never will. */
  | { kind: 'refused'; code: string; message: string; hint?: string }
  /** It did not happen, because its target has changed since the result was verified. A new attempt follows. */
  | { kind: 'stale'; message: string }
  /** It may or may not have happened. */
  | { kind: 'unknown'; message: string };
