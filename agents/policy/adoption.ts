import type { Loop } from '../../schemas/index.ts';
import { mayHaveRunElsewhere } from './copies.ts';
import { transition, uncertainty } from './transitions.ts';

/** Files without their journal may be behind it, so no approval stands and any pending effect may have happened. */
export function adopted(found: Loop, { at }: { at: string }): Loop {
  const from_copy = mayHaveRunElsewhere({ copied_at: at }, '', found.at);
  const loop = { ...found, approval: null, incident: null, remote: undefined, unverified: undefined, from_copy };
  if (loop.status === 'uncertain') return loop;
  if (loop.delivery) {
    const cause = 'it was pending when this copy of state/ was made.';
    return { ...transition(loop, uncertainty(loop.id, cause), at), delivery: { ...loop.delivery, intent: true } };
  }
  if (loop.status !== 'running' && loop.waiting_for !== 'approval' && loop.waiting_for !== 'worker') return loop;
  return transition({ ...loop, forgiven: loop.attempts }, { type: 'ready', why: 'Adopted; it starts again.' }, at);
}
