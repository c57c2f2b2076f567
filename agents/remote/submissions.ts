/** What the end of a submission means for the home: its reservation is settled, and its loop goes on. */

import type { Action, Artifact, Call, Loop, RepliesWorker } from '../../schemas/index.ts';
import { sumOf } from '../base/lists.ts';
import { moveLoop, requeue, saveLoop } from '../loops/lifecycle.ts';
import { requireLoop } from '../loops/records.ts';
import { settleCall } from '../loops/spending.ts';
import { addTokens, NO_TOKENS } from '../policy/budget.ts';
import { statePaths } from '../store/layout.ts';
import type { Transaction } from '../store/transaction.ts';

export interface Ending {
  /** The outcome, unless the loop no longer wants one. */
  reply?: Artifact;
  /** The worker's calls. Without them, what was spent is not known, and the reservation stands. */
  calls?: Pick<Call, 'usd' | 'tokens' | 'cost' | 'model'>[];
  log?: Artifact;
  from?: Pick<RepliesWorker, 'worker' | 'untrusted'>;
}

export const awaitsWorker = (loop: Loop | undefined, action: number): loop is Loop =>
  loop?.waiting_for === 'worker' && loop.actions === action;

function settleReservation(tx: Transaction, action: number, reserved: Call, { calls, log }: Ending): void {
  const usd = calls && sumOf(calls.map((call) => call.usd));
  const tokens = calls?.reduce((sum, call) => addTokens(sum, call.tokens ?? NO_TOKENS), NO_TOKENS) ?? null;
  const isUnpriced = usd === 0 && calls?.some(({ cost }) => cost === 'unpriced');
  settleCall(tx, action, reserved, { model: calls?.[0]?.model ?? null, tokens, usd, reply: log ?? null }, isUnpriced);
  // A loop that waits for budget with no incident is waiting for a reservation such as this one to come back.
  for (const { id, waiting, incident } of tx.summaries()) {
    if (waiting === 'budget' && !incident) requeue(tx, requireLoop(tx, id));
  }
}

export function endSubmission(tx: Transaction, id: string, ending: Ending): void {
  const { [id]: submission, ...others } = tx.read(statePaths.submissions) ?? {};
  if (!submission) return;
  tx.put(statePaths.submissions, others);
  if (submission.call) settleReservation(tx, submission.action, submission.call, ending);

  const { reply, from } = ending;
  const loop = tx.loop(submission.loop);
  if (!reply || !awaitsWorker(loop, submission.action)) return;
  const answered = {
    ...loop,
    remote: { reply },
    worker: from?.worker ?? loop.worker,
    untrusted: loop.untrusted || from?.untrusted === true,
  };
  moveLoop(tx, answered, { type: 'ready', why: 'Its worker has finished, and the result is to be verified.' });
}

export function recordWorker(tx: Transaction, action: Action, worker: string): void {
  const loop = tx.loop(action.loop);
  if (!awaitsWorker(loop, action.attempt) || loop.worker === worker) return;
  saveLoop(tx, { ...loop, worker, why: `The worker ${worker} is running it.` });
  tx.log('worker', loop.id, `is with the worker ${worker}`);
}
