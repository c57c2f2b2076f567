/** One message from the owner, and what comes of it. */

import type { Grade, Loop } from '../../schemas/index.ts';
import type { Signer } from '../base/signing.ts';
import type { Operation, Target } from '../loops/operations.ts';
import { applyOperation } from '../loops/operations.ts';
import { gradeOf } from '../loops/records.ts';
import { phaseOf } from '../policy/phase.ts';
import type { LoopFinder } from '../requests/lookup.ts';
import type { FaultBoundary } from '../runtime/faults.ts';
import type { LoopRequest } from '../sources/events.ts';
import type { Transaction } from '../store/transaction.ts';
import { describeLoop } from './wording.ts';

/** The parts of a home that a conversation uses. */
export interface ChatHome extends LoopFinder {
  signer: Signer;
  faults: FaultBoundary;
}

/** What a message is answered within: the transaction that takes it in. */
export interface Exchange {
  home: ChatHome;
  tx: Transaction;
  /** Who sent it, for the record. */
  by: string;
}

export interface Reply {
  text: string;
  /** The loop that an answer to this reply would be about. */
  loop?: string;
}

/** A message that asks for a loop can be answered only once the condense stage has made that loop. */
export interface DeferredReply {
  requests: LoopRequest[];
  about(loop: Loop): Reply;
}

export const replyAbout = (loop: Loop, grade: Grade | null = null): Reply => ({
  text: describeLoop({ ...loop, phase: phaseOf(loop).name, grade }),
  loop: loop.id,
});

/** Applies the operation, and says how the loop then stands. */
export function operate({ home, tx, by }: Exchange, operation: Operation, target: Target): Reply {
  const loop = applyOperation(tx, operation, target, { by, signer: home.signer, settings: home.settings });
  return replyAbout(loop, gradeOf(tx, loop));
}
