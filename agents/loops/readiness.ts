/** Whether a loop is free to start, as far as other loops and the clock are concerned. */
import type { Loop } from '../../schemas/index.ts';
import { localTime } from '../base/time.ts';
import type { Move } from '../policy/transitions.ts';
import type { Snapshot } from '../store/reader.ts';

function waitForDependencies(state: Snapshot, loop: Loop): Move | undefined {
  const pending = loop.after
    .map((id) => ({ id, status: state.loop(id)?.status }))
    .filter(({ status }) => status !== 'done');
  const broken = pending.find(({ status }) => status === 'failed' || status === 'cancelled');
  if (broken) {
    const why = `It comes after ${broken.id}, which ${broken.status === 'failed' ? 'failed' : 'was cancelled'}.`;
    return {
      type: 'wait',
      for: 'dependency',
      why,
      hint: `Run \`loop retry ${broken.id}\`, or \`loop cancel ${loop.id}\`.`,
    };
  }
  if (!pending[0]) return undefined;
  const why = `It comes after ${pending[0].id}${pending.length > 1 ? ' and others' : ''}.`;
  return { type: 'wait', for: 'dependency', why, hint: `\`loop show ${pending[0].id}\` says how that stands.` };
}

/** A parent waits while any child can still move. Those behind a failed sibling cannot. */
function waitForChildren(state: Snapshot, loop: Loop): Move | undefined {
  if (!loop.children.length) return undefined;
  let moving = [...state.summaries()].filter(({ parent }) => parent === loop.id);
  const stuck = new Set(loop.failed_children);
  for (let before = 0; stuck.size > before; ) {
    before = stuck.size;
    for (const { id, after } of moving) if (after?.some((other) => stuck.has(other))) stuck.add(id);
    moving = moving.filter(({ id }) => !stuck.has(id));
  }
  if (!moving.length) return undefined;
  return {
    type: 'wait',
    for: 'dependency',
    why: 'Its steps are under way.',
    hint: `\`loop show ${loop.id}\` lists them.`,
  };
}

function waitForTime({ at, id }: Loop, now: number): Move | undefined {
  if (!at || Date.parse(at) <= now) return undefined;
  const hint = `To start it sooner, edit "at" in state/loops/${id}.json.`;
  return { type: 'wait', for: 'time', until: at, why: `It starts at ${localTime(at)}.`, hint };
}

export function nextMove(state: Snapshot, loop: Loop, now: number, why = 'Ready for the next cycle.'): Move {
  if (loop.delivery?.intent) return { type: 'ready', why };
  return (
    waitForDependencies(state, loop) ?? waitForChildren(state, loop) ?? waitForTime(loop, now) ?? { type: 'ready', why }
  );
}
