import type { Lease, Loop, Status, WaitingFor } from '../../schemas/index.ts';

interface Reason {
  why: string;
  /** What would move it. */
  hint?: string;
}

export type Move =
  | ({ type: 'wait'; for: WaitingFor; until?: string } & Reason)
  | ({ type: 'claim'; lease: Lease } & Reason)
  | ({ type: 'propose' | 'ready' | 'doubt' | 'complete' | 'fail' | 'cancel' | 'reopen' } & Reason);

const TABLE: Record<Move['type'], { from: Status[]; to: Status }> = {
  propose: { from: ['queued'], to: 'proposed' },
  ready: { from: ['queued', 'proposed', 'open', 'running', 'waiting', 'uncertain'], to: 'open' },
  wait: { from: ['queued', 'proposed', 'open', 'running', 'waiting'], to: 'waiting' },
  claim: { from: ['open'], to: 'running' },
  doubt: { from: ['open', 'running', 'waiting'], to: 'uncertain' },
  complete: { from: ['running', 'waiting', 'uncertain'], to: 'done' },
  fail: { from: ['open', 'running', 'waiting'], to: 'failed' },
  cancel: { from: ['proposed', 'open', 'running', 'waiting'], to: 'cancelled' },
  reopen: { from: ['failed', 'cancelled'], to: 'open' },
};

export type ClosedStatus = 'done' | 'failed' | 'cancelled';

export const isClosed = (status: Status): status is ClosedStatus => ['done', 'failed', 'cancelled'].includes(status);

/** An intent with no receipt can only be looked into: it is never dropped, and never waited out. */
export function allows(loop: Loop, type: Move['type']): boolean {
  return (
    TABLE[type].from.includes(loop.status) && (!loop.delivery?.intent || ['ready', 'claim', 'doubt'].includes(type))
  );
}

export function transition(loop: Loop, move: Move, at: string): Loop {
  if (!allows(loop, move.type)) throw new Error(`Loop ${loop.id} cannot ${move.type} while it is ${loop.status}.`);
  return {
    ...loop,
    status: TABLE[move.type].to,
    waiting_for: move.type === 'wait' ? move.for : null,
    why: move.why,
    hint: move.hint ?? null,
    wake_at: move.type === 'wait' ? (move.until ?? null) : null,
    lease: move.type === 'claim' ? move.lease : null,
    recheck: move.type === 'wait' && move.for === 'setup' ? loop.recheck : undefined,
    stale: false,
    moved_at: at,
  };
}

export const uncertainty = (id: string, cause: string): Move => ({
  type: 'doubt',
  why: `Whether its effect happened is not known: ${cause}`,
  hint: `Look, then run \`loop resolve ${id} --happened\` or \`loop resolve ${id} --again\`.`,
});
