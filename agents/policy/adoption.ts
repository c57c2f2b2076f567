import type { Loop } from '../../schemas/index.ts';
import { mayHaveRunElsewhere } from './copies.ts';
import { transition, uncertainty } from './transitions.ts';

/** A loop from a state/ that came without its journal. No approval stands, and a pending effect may have happened. */
export function adoptLoop(found: Loop, { at }: { at: string }): Loop {
  const from_copy = mayHaveRunElsewhere({ copied_at: at }, '', found.at);
  const loop = { ...found, approval: null, incident: null, remote: undefined, unverified: undefined, from_copy };
  if (loop.status === 'uncertain') return loop;
  if (loop.delivery) {
    const doubt = uncertainty(loop.id, 'it was pending when this copy of state/ was made.');
    return { ...transition(loop, doubt, at), delivery: { ...loop.delivery, intent: true } };
  }
  const wasUnderWay = loop.status === 'running' || loop.waiting_for === 'approval' || loop.waiting_for === 'worker';
  if (!wasUnderWay) return loop;
  return transition({ ...loop, forgiven: loop.attempts }, { type: 'ready', why: 'Adopted; it starts again.' }, at);
}
