/** Writes a loop's moves, and what follows from each for the ledger, its incident and the loops that wait on it. */
import type { Loop } from '../../schemas/index.ts';
import { isClosed, type Move, transition } from '../policy/transitions.ts';
import { statePaths } from '../store/layout.ts';
import type { Transaction } from '../store/transaction.ts';
import { tally } from './ledger.ts';
import { closeIncidents, incidentKey, withdrawNotices } from './notices.ts';
import { nextMove } from './readiness.ts';

export function saveLoop(tx: Transaction, changed: Loop): Loop {
  const loop = { ...changed, rev: tx.seq };
  const [place, other] = isClosed(loop.status)
    ? [statePaths.closed, statePaths.open]
    : [statePaths.open, statePaths.closed];
  const before = tx.loop(loop.id);
  if (before && isClosed(before.status) !== isClosed(loop.status)) tx.remove(other(loop.id));
  tx.put(place(loop.id), loop);
  if (before) tidyAfter(tx, before, loop);
  return loop;
}

function tidyAfter(tx: Transaction, before: Loop, loop: Loop): void {
  const { incident } = before;
  if (incident && incident !== loop.incident && !tx.summaries().some((other) => other.incident === incident)) {
    closeIncidents(tx, (open) => incidentKey(open) === incident);
  }
  if (before.lease && !loop.lease)
    withdrawNotices(tx, (notice) => notice.kind === 'progress' && notice.loop === loop.id);
  const wasAsking = before.waiting_for === 'approval' || before.waiting_for === 'answer';
  if (wasAsking && (before.waiting_for !== loop.waiting_for || before.approval?.state !== loop.approval?.state)) {
    withdrawNotices(
      tx,
      (notice) => notice.loop === loop.id && (notice.kind === 'approval' || notice.kind === 'question'),
    );
  }
}

function wordsFor({ status, waiting_for, title, why }: Loop): string {
  if (status === 'waiting') return `waits for ${waiting_for}: ${title}. ${why}`;
  return `${{ open: 'ready', running: 'started' }[status as string] ?? status}: ${title} (${why})`;
}

export function moveLoop(tx: Transaction, loop: Loop, change: Move): Loop {
  const next = transition(loop, change, tx.at);
  const moved = saveLoop(tx, isClosed(next.status) ? { ...next, incident: null } : next);
  tx.log(moved.status, moved.id, wordsFor(moved));
  if (isClosed(loop.status)) tally(tx, loop.status, -1, loop.moved_at);
  if (isClosed(moved.status)) tally(tx, moved.status);
  if (isClosed(loop.status) !== isClosed(moved.status)) tellRelatives(tx, moved);
  return moved;
}

/** Makes it ready, or has it wait for whatever it still must. */
export const requeue = (tx: Transaction, loop: Loop, why?: string): Loop =>
  moveLoop(tx, loop, nextMove(tx, loop, tx.now, why));

function reconsider(tx: Transaction, loop: Loop | undefined): void {
  if (!loop || (loop.waiting_for !== 'dependency' && loop.status !== 'open')) return;
  const next = nextMove(tx, loop, tx.now);
  if (next.type === 'ready' ? loop.status !== 'open' : next.why !== loop.why) moveLoop(tx, loop, next);
}

function tellRelatives(tx: Transaction, { id, status, parent: parentId }: Loop): void {
  for (const other of tx.summaries()) if (other.after?.includes(id)) reconsider(tx, tx.read(statePaths.open(other.id)));
  let parent = parentId ? tx.read(statePaths.open(parentId)) : undefined;
  if (!parent?.children.includes(id)) return;
  const broke = status === 'failed' || status === 'cancelled';
  if (broke !== parent.failed_children.includes(id)) {
    const others = parent.failed_children.filter((other) => other !== id);
    parent = saveLoop(tx, { ...parent, failed_children: broke ? [...others, id] : others });
  }
  reconsider(tx, parent);
}

/** Takes in a queued loop. Its first move is part of its creation, and gets no line of its own. */
export function createLoop(tx: Transaction, draft: Loop, first: Move = nextMove(tx, draft, tx.now)): Loop {
  const loop = saveLoop(tx, transition(draft, first, tx.at));
  tally(tx, 'created');
  tx.log('created', loop.id, `created for ${loop.executor}, from ${loop.origin.source}: ${loop.title}`);
  return loop;
}
