/** What the end of a submission means for the home: its reservation is settled, and its loop goes on. */
import type { Artifact, Call, Loop, RepliesWorker } from '../../schemas/index.ts';
import { moveLoop, requeue } from '../loops/lifecycle.ts';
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

function settle(tx: Transaction, action: number, call: Call, { calls, log }: Ending): void {
  const usd = calls?.reduce((sum, each) => sum + each.usd, 0);
  const tokens = calls?.reduce((sum, each) => addTokens(sum, each.tokens ?? NO_TOKENS), NO_TOKENS) ?? null;
  const unpriced = usd === 0 && calls?.some(({ cost }) => cost === 'unpriced');
  settleCall(tx, action, call, { model: calls?.[0]?.model ?? null, tokens, usd, reply: log ?? null }, unpriced);
  for (const { id, waiting, incident } of tx.summaries())
    if (waiting === 'budget' && !incident) requeue(tx, tx.loop(id) as Loop);
}

export function endSubmission(tx: Transaction, id: string, ending: Ending): void {
  const { [id]: submission, ...others } = tx.read(statePaths.submissions) ?? {};
  if (!submission) return;
  tx.put(statePaths.submissions, others);
  if (submission.call) settle(tx, submission.action, submission.call, ending);

  const { reply, from } = ending;
  const loop = tx.loop(submission.loop);
  if (!reply || !awaitsWorker(loop, submission.action)) return;
  const heard = {
    ...loop,
    remote: { reply },
    worker: from?.worker ?? loop.worker,
    untrusted: loop.untrusted || from?.untrusted === true,
  };
  moveLoop(tx, heard, { type: 'ready', why: 'Its worker has finished, and the result is to be verified.' });
}
