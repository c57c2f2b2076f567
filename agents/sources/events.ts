/** What a source hands to the condense stage. A source never creates a loop itself. */

import type { Artifact, Event, Loop } from '../../schemas/index.ts';
import { withProcessLock } from '../store/process-lock.ts';
import type { Store } from '../store/store.ts';
import type { Transaction } from '../store/transaction.ts';

/** A loop that a source asks for. */
export interface LoopRequest {
  event: Event;
  /** When the home first knew of the work, if that was before the event was made. */
  knownAt?: string;
  /** The text comes from outside: it was forwarded, or found in an issue tracker. */
  untrusted?: boolean;
  /** The files that came with it, already saved. */
  attachments?: Artifact[];
  /** For a schedule's loop. */
  recurs?: Loop['recurs'];
  /** The loop is only proposed, for this reason, and waits for the owner to accept it. */
  suggestion?: { why: string; hint: string };
}

export interface Intake {
  requests: LoopRequest[];
  /** Called in the same transaction, with one loop for each request. */
  acknowledge?(loops: Loop[]): void;
  /**
   * Called instead if a loop cannot be made, and must take back what was written for the event. Without this the
   * transaction fails, and the event comes again.
   */
  decline?(error: unknown): void;
}

/**
 * One thing that a source has seen, such as a message. `accept` records that the source has read it, in the same
 * transaction that creates its loops. So it is neither lost nor taken twice, wherever the process is killed.
 */
export interface SourceEvent {
  /** It is called again if another process commits first, so it must change nothing but `tx`. */
  accept(tx: Transaction): Intake;
  /** Called once the transaction has been committed. */
  confirm?(): void | Promise<void>;
}

/** The events of one source. If they cannot be taken in, the incident is "Trouble with `source`". */
export interface Observation {
  source: string;
  events: SourceEvent[];
}

/** Takes in one event, and resolves when it is stored. */
export type TakeEvent = (event: SourceEvent) => Promise<unknown>;

/** A source that may take long, such as a poll or a command. It runs beside the cycles, in one process at a time. */
export interface SlowSource {
  name: string;
  /** The name of the lock that keeps other processes from running it too. */
  lock: string;
  /** How long it is left alone after it ends. */
  restMs: number;
  /** Each event is stored before the next is asked for. */
  events(): AsyncIterable<SourceEvent>;
}

export const NO_REQUESTS: Intake = { requests: [] };

/** The event for a request that has no source to answer to. */
export const eventFor = (request: LoopRequest): SourceEvent => ({ accept: () => ({ requests: [request] }) });

/** Runs the source to its end. Returns false if another process had it for all of `patienceMs`. */
export async function runSlowSource(
  store: Store,
  source: Pick<SlowSource, 'lock' | 'events'>,
  take: TakeEvent,
  patienceMs: number,
): Promise<boolean> {
  const ran = await withProcessLock(store.work, source.lock, patienceMs, async () => {
    for await (const event of source.events()) await take(event);
    return true;
  });
  return ran ?? false;
}
