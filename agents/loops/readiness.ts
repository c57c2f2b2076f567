/** Whether a loop is free to start, as far as other loops and the clock are concerned. */

import type { Loop } from '../../schemas/index.ts';
import { localTime } from '../base/time.ts';
import type { Move } from '../policy/transitions.ts';
import type { Snapshot } from '../store/reader.ts';

function waitForDependencies(state: Snapshot, loop: Loop): Move | undefined {
  const dependencies = loop.after.map((id) => ({ id, status: state.loop(id)?.status }));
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
  if (!loop.children.length || !hasMovingChild(state, loop)) return undefined;
  const hint = `\`loop show ${loop.id}\` lists them.`;
  return { type: 'wait', for: 'dependency', why: 'Its steps are under way.', hint };
}

function waitForTime({ at, id }: Loop, now: number): Move | undefined {
  if (!at || Date.parse(at) <= now) return undefined;
  const hint = `To start it sooner, edit "at" in state/loops/${id}.json.`;
  return { type: 'wait', for: 'time', until: at, why: `It starts at ${localTime(at)}.`, hint };
}

/** `why` is the reason to give if the loop is ready. An intent with no receipt never waits. */
export function nextMove(state: Snapshot, loop: Loop, now: number, why = 'Ready for the next cycle.'): Move {
  const ready: Move = { type: 'ready', why };
  if (loop.delivery?.intent) return ready;
  return waitForDependencies(state, loop) ?? waitForChildren(state, loop) ?? waitForTime(loop, now) ?? ready;
}
