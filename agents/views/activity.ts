/**
 * The calls and the notices of a period, for a process that asks again and again. It reads each entry of the journal
 * once, and goes back only as far as it has been asked to.
 */

import { setImmediate as letOthersRun } from 'node:timers/promises';
import { type Call, type Entry, fits, type Notice } from '../../schemas/index.ts';
import { asCall, asLoop, shapeOf } from '../store/layout.ts';
import type { Store } from '../store/store.ts';

export interface ToldNotice extends Pick<Notice, 'id' | 'kind' | 'loop' | 'incident' | 'text' | 'undelivered'> {
  at: string;
  /** It says something that no list of loops does, such as what a watch saw change. */
  isNews: boolean;
}

export interface Activity {
  /** The calls that loops began in the period, as they now stand. */
  calls: Call[];
  /** A command that has no loop made calls, of which only the ledger keeps the cost. */
  hasOtherCalls: boolean;
  /** Whether or not they have been delivered. The latest comes first. */
  notices: ToldNotice[];
}

/** A reply belongs to its conversation, and one that follows the report is a copy of an earlier notice. */
const isWorthKeeping = ({ kind, follows_report }: Notice): boolean =>
  kind !== 'reply' && kind !== 'progress' && !follows_report;

/** A notice is written in the same entry as the move of the loop that it reports. */
function isNews({ kind, loop: id }: Notice, { changes }: Entry): boolean {
  const loops = changes.filter(({ path, document }) => document && shapeOf(path) === 'loop');
  const loop = loops.map(({ document }) => asLoop(document)).find((each) => each.id === id);
  if (kind === 'outcome') return !loop || Boolean(loop.recurs?.watch);
  return kind === 'alert' && loop?.status !== 'failed';
}

class ActivityReader {
  /** By path, each with the number of the entry that wrote it last. */
  private readonly calls = new Map<string, { seq: number; call: Call }>();
  /** By path, each with the number of the entry that wrote it first. */
  private readonly notices = new Map<string, { seq: number; notice: ToldNotice }>();
  private readonly timesOfOtherCalls: string[] = [];
  /** The two ends of what has been read. */
  private oldest?: Entry;
  private newest?: Entry;

  constructor(private readonly store: Store) {}

  /** False once the home has been restored to another journal. */
  isValid(): boolean {
    const { catalog, journal } = this.store;
    return !this.newest || (this.newest.seq <= catalog.seq && journal.read(this.newest.seq).hash === this.newest.hash);
  }

  async read(since: string, until: string): Promise<Activity> {
    // A server goes on answering while a long period is read.
    while (this.readOneMore(since)) await letOthersRun();
    const isInPeriod = (at: string): boolean => at >= since && at <= until;
    const notices = [...this.notices.values()].map(({ notice }) => notice).filter(({ at }) => isInPeriod(at));
    return {
      calls: [...this.calls.values()].map(({ call }) => call).filter(({ at }) => isInPeriod(at)),
      hasOtherCalls: this.timesOfOtherCalls.some(isInPeriod),
      notices: notices.sort((a, b) => b.id.localeCompare(a.id)),
    };
  }

  /** False if everything from `since` on has been read. */
  private readOneMore(since: string): boolean {
    const { catalog, journal } = this.store;
    if ((this.newest?.seq ?? 0) < catalog.seq) {
      this.newest = journal.read(this.newest ? this.newest.seq + 1 : catalog.seq);
      this.oldest ??= this.newest;
      this.takeIn(this.newest);
      return true;
    }
    if (!this.oldest || this.oldest.seq === 1 || this.oldest.at < since) return false;
    this.oldest = journal.read(this.oldest.seq - 1);
    this.takeIn(this.oldest);
    return true;
  }

  private takeIn(entry: Entry): void {
    const { seq, at, facts, changes } = entry;
    if (facts.some(({ type, loop }) => type === 'call' && !loop)) this.timesOfOtherCalls.push(at);
    for (const { path, document } of changes) {
      const shape = document && shapeOf(path);
      if (shape === 'call' && seq > (this.calls.get(path)?.seq ?? 0))
        this.calls.set(path, { seq, call: asCall(document) });
      if (shape === 'notice' && fits('notice', document)) this.takeInNotice(path, document, entry);
    }
  }

  /** A notice is written again as it goes out. That adds only why it could not be delivered. */
  private takeInNotice(path: string, notice: Notice, entry: Entry): void {
    if (!isWorthKeeping(notice)) return;
    const { id, kind, loop, incident, text, created_at: at } = notice;
    const known = this.notices.get(path);
    const isFirst = !known || entry.seq < known.seq;
    const first = isFirst
      ? { seq: entry.seq, notice: { id, kind, loop, incident, text, at, isNews: isNews(notice, entry) } }
      : known;
    const undelivered = notice.undelivered ?? known?.notice.undelivered;
    this.notices.set(path, { ...first, notice: { ...first.notice, undelivered } });
  }
}

const readers = new WeakMap<Store, ActivityReader>();

/** Both ends are included. */
export function activityBetween(
  { store }: { store: Store },
  { since, until }: { since: string; until: string },
): Promise<Activity> {
  const known = readers.get(store.refresh());
  const reader = known?.isValid() ? known : new ActivityReader(store);
  readers.set(store, reader);
  return reader.read(since, until);
}
