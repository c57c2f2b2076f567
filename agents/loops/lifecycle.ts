/** Writes a loop's moves, and what follows from each for the ledger, its incident and the loops that wait on it. */

import type { Action, Grade, Loop, Notice, Status } from '../../schemas/index.ts';
import { isPresent } from '../base/lists.ts';
import { incidentKey } from '../policy/incidents.ts';
import { asStale, isGranted, waitsForOwner, withoutResult } from '../policy/phase.ts';
import { isEventful } from '../policy/schedules.ts';
import type { Move } from '../policy/transitions.ts';
import { isClosed, transition } from '../policy/transitions.ts';
import type { StatePath } from '../store/layout.ts';
import { statePaths } from '../store/layout.ts';
import type { Transaction } from '../store/transaction.ts';
import { adjustCount } from './ledger.ts';
import { markForLearning } from './lessons.ts';
import { closeIncidents, withdrawNotices } from './notices.ts';
import { nextMove } from './readiness.ts';
import { loopsWithIds, requireLoop, topmostOf } from './records.ts';
import { chooseTurn, restack, stackParentOf } from './stack.ts';

const pathOf = ({ id, status }: Loop): StatePath<'loop'> =>
  isClosed(status) ? statePaths.closed(id) : statePaths.open(id);

/** Writes the loop as it is given. A change of status goes through `moveLoop`. */
export function saveLoop(tx: Transaction, changed: Loop): Loop {
  const loop = { ...changed, rev: tx.seq };
  if (isEventful(loop) && topmostOf(tx, loop).recurs) loop.eventful = true;
  const before = tx.loop(loop.id);
  if (before && pathOf(before) !== pathOf(loop)) tx.remove(pathOf(before));
  tx.put(pathOf(loop), loop);
  if (before) {
    closeUnusedIncident(tx, before, loop);
    withdrawOutdatedNotices(tx, before, loop);
  }
  return loop;
}

/** An incident that holds up loops ends when the last of them leaves it. */
function closeUnusedIncident(tx: Transaction, { incident }: Loop, after: Loop): void {
  if (!incident || incident === after.incident) return;
  const holdsUpOthers = tx.summaries().some((other) => other.incident === incident);
  if (!holdsUpOthers) closeIncidents(tx, (open) => incidentKey(open) === incident);
}

function withdrawOutdatedNotices(tx: Transaction, before: Loop, after: Loop): void {
  const withdraw = (...kinds: Notice['kind'][]): void =>
    withdrawNotices(tx, ({ loop, kind }) => loop === after.id && kinds.includes(kind));
  if (before.lease && !after.lease) withdraw('progress');
  const asksTheSame = before.waiting_for === after.waiting_for && before.approval?.state === after.approval?.state;
  if (waitsForOwner(before) && !asksTheSame) withdraw('approval', 'question');
}

const LOGGED_AS: Partial<Record<Status, string>> = { open: 'ready', running: 'started' };

function describeMove({ status, waiting_for, title, why }: Loop, grade: Grade | undefined): string {
  if (status === 'waiting') return `waits for ${waiting_for}: ${title}. ${why}`;
  const outcome = grade ? `${status}, ${grade}` : (LOGGED_AS[status] ?? status);
  return `${outcome}: ${title} (${why})`;
}

/** `grade` is for the log, when the move is to `done`. */
export function moveLoop(tx: Transaction, loop: Loop, move: Move, grade?: Grade): Loop {
  const next = transition(loop, move, tx.at);
  const moved = saveLoop(tx, isClosed(next.status) ? { ...next, incident: null } : next);
  tx.log(moved.status, moved.id, describeMove(moved, grade));
  if (isClosed(loop.status)) adjustCount(tx, loop.status, -1, loop.moved_at);
  if (isClosed(moved.status)) adjustCount(tx, moved.status, 1, tx.at);
  if (isClosed(moved.status)) markForLearning(tx, moved);
  const hasClosedOrReopened = isClosed(loop.status) !== isClosed(moved.status);
  updateStack(tx, moved);
  if (hasClosedOrReopened || waitsForOwner(moved)) updateDependants(tx, moved);
  if (hasClosedOrReopened) updateParent(tx, moved);
  // Its stack may have moved it again.
  return tx.loop(moved.id) ?? moved;
}

/** Makes it ready, or has it wait for whatever it still must. */
export const requeue = (tx: Transaction, loop: Loop, why?: string): Loop =>
  moveLoop(tx, loop, nextMove(tx, loop, tx.now, why));

/** For a loop whose readiness depends on one that has just closed or reopened. */
function updateReadiness(tx: Transaction, loop: Loop | undefined): void {
  if (!loop || (loop.waiting_for !== 'dependency' && loop.status !== 'open')) return;
  const next = nextMove(tx, loop, tx.now);
  const isChange = next.type === 'ready' ? loop.status !== 'open' : next.why !== loop.why;
  if (isChange) moveLoop(tx, loop, next);
}

function updateDependants(tx: Transaction, { id }: Loop): void {
  for (const other of tx.summaries()) {
    if (other.after?.includes(id) || other.awaits === id) updateReadiness(tx, tx.read(statePaths.open(other.id)));
  }
}

function updateParent(tx: Transaction, child: Loop): void {
  let parent = child.parent ? tx.read(statePaths.open(child.parent)) : undefined;
  if (!parent?.children.includes(child.id)) return;
  const hasFailed = child.status === 'failed' || child.status === 'cancelled';
  if (hasFailed !== parent.failed_children.includes(child.id)) {
    const others = parent.failed_children.filter((id) => id !== child.id);
    parent = saveLoop(tx, { ...parent, failed_children: hasFailed ? [...others, child.id] : others });
  }
  updateReadiness(tx, parent);
}

/** A verdict on a stack, and any approval of it, are for its items as they were. The parent is attempted again. */
function voidResultOfStack(tx: Transaction, parent: Loop): void {
  const { lease, unverified, delivery, approval } = parent;
  const hasBegunToLand = delivery?.intent || delivery?.done;
  if (hasBegunToLand || !(lease ?? unverified ?? delivery ?? approval)) return;
  requeue(tx, { ...withoutResult(parent), forgiven: parent.attempts }, 'Its items have changed.');
}

/** If the loop is an item, this brings its stack and the other items into line with its latest move. */
function updateStack(tx: Transaction, item: Loop): void {
  const before = stackParentOf(tx, item);
  if (!before) return;
  const { items, toRebuild } = restack(before.stack, item);
  const restacked = { ...before, stack: { ...before.stack, items } };
  // While the items are being taken off, none has a turn.
  const turn = toRebuild.length || isClosed(before.status) ? undefined : chooseTurn(tx, restacked);
  const hasChanged = items.length !== before.stack.items.length || turn !== before.stack.turn;
  const parent = hasChanged ? saveLoop(tx, { ...before, stack: { ...before.stack, items, turn } }) : before;
  const wasSettledAlone = isClosed(item.status) && !isGranted(parent.approval);
  if (hasChanged || wasSettledAlone) voidResultOfStack(tx, parent);

  const reason = `${item.id}, which it was built on, has left the stack.`;
  const stale = loopsWithIds(tx, toRebuild).map((other) => saveLoop(tx, asStale(other, reason, tx.now)));
  for (const { id } of stale) requeue(tx, requireLoop(tx, id), reason);

  const above = item.status === 'done' ? items[items.indexOf(item.id) + 1] : undefined;
  const affected = new Set([above, before.stack.turn, turn, before.id].filter(isPresent));
  for (const id of affected) updateReadiness(tx, tx.read(statePaths.open(id)));
}

/** Stores a drafted loop. Its first move is part of its creation, and gets no line of its own in the log. */
export function createLoop(tx: Transaction, draft: Loop, firstMove: Move = nextMove(tx, draft, tx.now)): Loop {
  const loop = saveLoop(tx, transition(draft, firstMove, tx.at));
  adjustCount(tx, 'created', 1, tx.at);
  tx.log('created', loop.id, `created for ${loop.executor}, from ${loop.origin.source}: ${loop.title}`);
  return loop;
}

/** Stores the action, and returns the loop as it is with that action begun. The caller moves the loop. */
export function recordAction(tx: Transaction, loop: Loop, action: Action): Loop {
  tx.put(statePaths.record(loop.id, action.attempt, 'action'), action);
  const { attempt, untrusted, local = loop.local } = action;
  return { ...loop, actions: attempt, untrusted, local, worker: undefined };
}
