/** Sorts loops into the report's lists, each child under its parent. */

import type { Call, Loop, ReportCounts, ReportEntry } from '../../../schemas/index.ts';
import { NEEDS_IN_ORDER } from '../../../schemas/wording.ts';
import { sumOf } from '../../base/lists.ts';
import { childrenOf, lineage } from '../../loops/records.ts';
import { roundUsd } from '../../policy/budget.ts';
import { summariseFailure } from '../../policy/check-wording.ts';
import { runningAmong } from '../../policy/ranking.ts';
import type { Summary } from '../../policy/summary.ts';
import { isClosed } from '../../policy/transitions.ts';
import type { Store } from '../../store/store.ts';
import { standingOf } from '../list.ts';
import { testOfUnderWay } from '../under-way.ts';
import { isSettledByParent, needOf } from './needs.ts';
import { workOf } from './work.ts';

const LONGEST_FAILURE = 400;

export type ListName = keyof ReportCounts;

export const LIST_NAMES: ListName[] = ['needs_you', 'done', 'failed', 'cancelled', 'open'];

export function forEachList<Value>(make: (name: ListName) => Value): Record<ListName, Value> {
  return Object.fromEntries(LIST_NAMES.map((name) => [name, make(name)])) as Record<ListName, Value>;
}

/** The entries with all that are beneath them. */
export const flatten = (entries: ReportEntry[]): ReportEntry[] =>
  entries.flatMap((entry) => [entry, ...flatten(entry.children)]);

/** A list may be cut, so what matters least comes last: proposals, a schedule's routine runs, and what is yet to start. */
function rankOf({ status, origin, actions }: Loop): number {
  if (status === 'proposed') return 2;
  if (isClosed(status)) return origin.source === 'schedule' ? 1 : 0;
  return actions ? 0 : 1;
}

const inReportOrder = (a: Loop, b: Loop): number => rankOf(a) - rankOf(b) || a.moved_at.localeCompare(b.moved_at);

/** What follows a failure's first line is a command's output, which `loop show` has. */
function describeFailure({ id, why, last_failure }: Loop): Partial<ReportEntry> {
  const [message = ''] = last_failure?.message.split('\n') ?? [];
  const cause = last_failure ? summariseFailure({ ...last_failure, message }, LONGEST_FAILURE) : why;
  return { why: cause, hint: last_failure?.hint ?? null, commands: [`loop retry ${id}`] };
}

export class EntryMaker {
  private readonly running: Summary[];
  private readonly usdByLoop = new Map<string, number[]>();

  constructor(
    private readonly store: Store,
    calls: Call[],
    private readonly now: string,
  ) {
    this.running = runningAmong(store.summaries());
    const isUnderWay = testOfUnderWay(store);
    const spent = calls.filter((call) => !isUnderWay(call));
    for (const { loop, usd } of spent) this.usdByLoop.set(loop, [...(this.usdByLoop.get(loop) ?? []), usd]);
  }

  /** A parent is in its own list, and is a heading in each other list that has one of its children. */
  sortIntoLists(loops: Loop[]): Record<ListName, ReportEntry[]> {
    const lists = forEachList((): ReportEntry[] => []);
    const placed = forEachList(() => new Map<string, ReportEntry>());
    for (const loop of this.mostPressingFirst(loops)) {
      const name = this.listOf(loop);
      let siblings = lists[name];
      for (const member of [...lineage(this.store, loop.parent).reverse(), loop]) {
        let entry = placed[name].get(member.id);
        if (!entry) {
          entry = this.entryOf(member, name);
          placed[name].set(member.id, entry);
          siblings.push(entry);
        }
        siblings = entry.children;
      }
    }
    return lists;
  }

  private mostPressingFirst(loops: Loop[]): Loop[] {
    const ranked = loops.map((loop) => {
      const need = isClosed(loop.status) ? undefined : this.nextStepOf(loop)?.need;
      // Loops with no need are ranked as approvals, so that a stack's items stay in order with their parent.
      return { loop, rank: NEEDS_IN_ORDER.indexOf(need ?? 'approval') };
    });
    return ranked.sort((a, b) => a.rank - b.rank || inReportOrder(a.loop, b.loop)).map(({ loop }) => loop);
  }

  private listOf(loop: Loop): ListName {
    if (isClosed(loop.status)) return loop.status;
    return isSettledByParent(this.store, loop) || needOf(this.store, loop, this.now) ? 'needs_you' : 'open';
  }

  private tallyOf(parent: Loop): ReportCounts | null {
    if (!parent.children.length) return null;
    const names = childrenOf(this.store, parent).map((child) => this.listOf(child));
    return forEachList((name) => names.filter((each) => each === name).length);
  }

  private nextStepOf(loop: Loop): Partial<ReportEntry> | undefined {
    if (loop.status === 'failed') return describeFailure(loop);
    return isSettledByParent(this.store, loop) ? undefined : needOf(this.store, loop, this.now);
  }

  private entryOf(loop: Loop, list: ListName): ReportEntry {
    const { id, title, status, waiting_for } = loop;
    const { phase, interrupted, why, hint } = standingOf(this.store, loop, this.running);
    const isHeading = this.listOf(loop) !== list;
    return {
      id,
      title,
      status,
      waiting_for,
      phase,
      interrupted,
      at: loop.moved_at,
      is_heading: isHeading,
      need: null,
      why,
      hint: interrupted ? hint : null,
      commands: [],
      ...(isHeading ? undefined : this.nextStepOf(loop)),
      wake_at: list === 'open' && !isHeading ? loop.wake_at : null,
      ...workOf(this.store, loop, isHeading),
      usd: isHeading ? 0 : roundUsd(sumOf(this.usdByLoop.get(id) ?? [])),
      tally: this.tallyOf(loop),
      children: [],
    };
  }
}
