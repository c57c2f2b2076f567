import type { Check, Data } from '../schemas/index.ts';

/** How performing one part of an effect went. */
export type Performed =
  /** `detail` goes on the receipt. A failure among `checks`, made after the fact, fails the loop and is never retried. */
  | { kind: 'done'; detail: Data; checks?: Check[] }
  /** It certainly did not happen, and the same part is to be tried again: at `retry_at`, or after the usual backoff. */
  | { kind: 'not_done'; message: string; hint?: string; retry_at?: string }
  /** It certainly did not happen, and never will. */
  | { kind: 'refused'; code: string; message: string; hint?: string }
  /** It did not happen, because the world has moved on since it was verified. A new attempt follows. */
  | { kind: 'stale'; message: string }
  | { kind: 'unknown'; message: string };
