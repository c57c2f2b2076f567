/** Lists of loops. */

import type { Loop, LoopSummary, PlanView } from '../../schemas/index.ts';
import { leaseState } from '../base/leases.ts';
import { instant } from '../base/time.ts';
import { nextMove } from '../loops/readiness.ts';
import { gradeOf, loopsWithIds, openLoops, requireLoop } from '../loops/records.ts';
import type { Phase } from '../policy/phase.ts';
import { phaseOf } from '../policy/phase.ts';
import { rankLoops, runningAmong } from '../policy/ranking.ts';
import type { Summary } from '../policy/summary.ts';
import { summarize } from '../policy/summary.ts';
import { transition } from '../policy/transitions.ts';
import { draftLoop } from '../requests/drafting.ts';
import type { LoopFinder } from '../requests/lookup.ts';
import type { Snapshot } from '../store/reader.ts';
import type { Store } from '../store/store.ts';

type Standing = Pick<Loop, 'why' | 'hint'> & { phase: Phase['name']; interrupted?: true };

/** Whether the process that was running the loop has gone, and no cycle has noticed yet. */
export const isInterrupted = ({ clock }: Store, { lease }: Loop): boolean =>
  Boolean(lease && leaseState(clock, lease) === 'dead');

/** Why an attempt that is ready cannot start, if the cause is a loop that runs alone. */
function heldBackBy(running: Summary[], loop: Loop): Pick<Loop, 'why' | 'hint'> | undefined {
  const { step, alone } = summarize(loop);
  if (step) return undefined;
  const other = running.find((each) => !each.step && (alone || each.alone));
  if (!other) return undefined;
  const why = alone
    ? `It was cut short, so it runs alone next, and ${other.id} is running.`
    : `${other.id} was cut short before, so it is running alone.`;
  return { why, hint: `It goes on when that ends. \`loop show ${other.id}\` says how that stands.` };
}

/** Why the loop is not moving, and what would move it. The reason may lie outside its file. */
export function standingOf(store: Store, loop: Loop, running: Summary[]): Standing {
  const { status, why, hint } = loop;
  const phase = phaseOf(loop).name;
  if (isInterrupted(store, loop)) {
    return {
      interrupted: true,
      phase: loop.delivery?.intent ? 'in_doubt' : phase,
      why: 'The process that was running it has gone.',
      hint: 'The next `loop cycle` recovers it.',
    };
  }
  if (status !== 'open') return { phase, why, hint };
  if (store.control().paused) return { phase, why: 'The home is paused.', hint: 'Run `loop resume`.' };
  return {
    phase,
    why,
    hint: hint ?? '`loop cycle` runs it; `loop plan` shows its place.',
    ...heldBackBy(running, loop),
  };
}

/** Closed loops' entries are cached, so a new field needs a new `VERSION` in search/closed.ts. */
function entryOf(state: Snapshot, loop: Loop, { phase, interrupted, why, hint }: Standing): LoopSummary {
  const { id, title, text, status, waiting_for, executor, priority, attempts, parent, step, after } = loop;
  return {
    id,
    title,
    text,
    status,
    waiting_for,
    phase,
    interrupted,
    grade: gradeOf(state, loop),
    executor,
    priority,
    attempts,
    parent,
    step,
    after,
    why,
    hint,
    workspace: loop.workspace,
    created_at: loop.created_at,
    moved_at: loop.moved_at,
    cost_usd: loop.spent_usd ?? 0,
  };
}

export const listEntryOf = (store: Store, loop: Loop, running: Summary[]): LoopSummary =>
  entryOf(store, loop, standingOf(store, loop, running));

/** Undefined if the store has no loop with exactly this id. */
export function entryOfLoop({ store }: LoopFinder, id: string): LoopSummary | undefined {
  const loop = store.loop(id);
  return loop && listEntryOf(store, loop, runningAmong(store.summaries()));
}

/** A closed loop's entry depends on nothing but its own records. */
export const closedEntryOf = (state: Snapshot, loop: Loop): LoopSummary =>
  entryOf(state, loop, { phase: 'closed', why: loop.why, hint: loop.hint });

/** The loops that are still in the inbox, as they will be taken in. */
function queuedLoops({ store, inbox, settings }: LoopFinder): Loop[] {
  // The inbox is read first, because loops move from there to the store.
  const events = inbox.events();
  store.refresh();
  return events.filter(({ id }) => !store.loop(id)).map((event) => draftLoop(settings, store, event));
}

/** The open loops, and then the queued ones. It brings the store up to date. */
export function unclosedLoops(finder: LoopFinder): Loop[] {
  const queued = queuedLoops(finder);
  return [...openLoops(finder.store), ...queued];
}

/** The loops that the next cycle will take in or wake, as they will then be. */
function arrivingLoops(finder: LoopFinder, now: number): Map<string, Loop> {
  const { store } = finder;
  const queued = queuedLoops(finder);
  const isWaking = ({ wake, waiting }: Summary): boolean => waiting !== 'approval' && wake !== undefined && wake <= now;
  const wakingIds = [...store.summaries()].filter(isWaking).map(({ id }) => id);
  const arriving = [...queued, ...loopsWithIds(store, wakingIds)];
  return new Map(arriving.map((loop) => [loop.id, transition(loop, nextMove(store, loop, now), instant(now))]));
}

const toHundredths = (points: number): number => Math.round(points * 100) / 100;

/** The ready loops, as the next cycle would rank them. */
export function rankedQueue(finder: LoopFinder): PlanView {
  const { store, settings } = finder;
  const now = store.clock.now();
  const arriving = arrivingLoops(finder, now);
  const others = [...store.summaries()].filter(({ id }) => !arriving.has(id));
  const ranked = rankLoops([...others, ...[...arriving.values()].map(summarize)], settings.config.loops.ranking, now);
  return ranked.map(({ loop: { id }, step, score, parts }) => {
    const { title, executor } = arriving.get(id) ?? requireLoop(store, id);
    const roundedParts = { ...parts, due: toHundredths(parts.due), age: toHundredths(parts.age) };
    return { id, title, executor, step, score: toHundredths(score), parts: roundedParts };
  });
}
