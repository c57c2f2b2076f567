/** Whether a loop is free to start, as far as other loops and the clock are concerned. */

import type { Loop } from '../../schemas/index.ts';
import { localTime, type Zone } from '../base/time.ts';
import { waitsForOwner } from '../policy/phase.ts';
import { isClosed, type Move } from '../policy/transitions.ts';
import type { Snapshot } from '../store/reader.ts';
import { stackParentOf, waitForItems, waitInStack } from './stack.ts';

/** In a stack it is enough that they have passed their checks. */
function waitForDependencies(state: Snapshot, loop: Loop, stacked: string[] = []): Move | undefined {
  const dependencies = loop.after
    .filter((id) => !stacked.includes(id))
    .map((id) => ({ id, status: state.loop(id)?.status }));
  const pending = dependencies.filter(({ status }) => status !== 'done');
  const broken = pending.find(({ status }) => status === 'failed' || status === 'cancelled');
  if (broken) {
    const why = `It comes after ${broken.id}, which ${broken.status === 'failed' ? 'failed' : 'was cancelled'}.`;
    const hint = `Run \`loop retry ${broken.id}\`, or \`loop cancel ${loop.id}\`.`;
    return { type: 'wait', for: 'dependency', why, hint };
  }
  const [first] = pending;
  if (!first) return undefined;
  const why = `It comes after ${first.id}${pending.length > 1 ? ' and others' : ''}.`;
  return { type: 'wait', for: 'dependency', why, hint: `\`loop show ${first.id}\` says how that stands.` };
}

/** A follow-up can go on from work that is held, or that waits for an answer. Any other loop needs it closed. */
function waitForAwaited(state: Snapshot, { awaits, follows, actions }: Loop): Move | undefined {
  const awaited = awaits && !actions ? state.loop(awaits) : undefined;
  if (!awaited || isClosed(awaited.status) || (awaits === follows && waitsForOwner(awaited))) return undefined;
  const why = `It goes on from ${awaits}, which has not ended yet.`;
  return { type: 'wait', for: 'dependency', why, hint: `\`loop show ${awaits}\` says how that stands.` };
}

/** An open child can move unless it comes, directly or not, after a sibling that has failed. */
function hasMovingChild(state: Snapshot, parent: Loop): boolean {
  const stuck = new Set(parent.failed_children);
  let moving = [...state.summaries()].filter((other) => other.parent === parent.id);
  let lastSize = 0;
  while (stuck.size > lastSize) {
    lastSize = stuck.size;
    for (const { id, after = [] } of moving) {
      if (after.some((other) => stuck.has(other))) stuck.add(id);
    }
    moving = moving.filter(({ id }) => !stuck.has(id));
  }
  return moving.length > 0;
}

function waitForChildren(state: Snapshot, loop: Loop): Move | undefined {
  if (loop.stack) return waitForItems(state, loop, loop.stack);
  if (!loop.children.length || !hasMovingChild(state, loop)) return undefined;
  const hint = `\`loop show ${loop.id}\` lists them.`;
  return { type: 'wait', for: 'dependency', why: 'Its steps are under way.', hint };
}

function waitForTime({ at, id }: Loop, now: number, zone: Zone): Move | undefined {
  if (!at || Date.parse(at) <= now) return undefined;
  const hint = `To start it sooner, edit "at" in state/loops/${id}.json.`;
  return { type: 'wait', for: 'time', until: at, why: `It starts at ${localTime(at, zone)}.`, hint };
}

/** `why` is the reason to give if the loop is ready. An intent with no receipt never waits. */
export function nextMove(state: Snapshot, loop: Loop, now: number, why = 'Ready for the next cycle.'): Move {
  const ready: Move = { type: 'ready', why };
  if (loop.delivery?.intent) return ready;
  const parent = stackParentOf(state, loop);
  const forOthers = waitForDependencies(state, loop, parent?.stack.items) ?? waitForAwaited(state, loop);
  const inStack = parent && waitInStack(state, loop, parent);
  return forOthers ?? inStack ?? waitForChildren(state, loop) ?? waitForTime(loop, now, state.zone) ?? ready;
}
