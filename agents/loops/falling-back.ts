import type { Failure, Loop } from '../../schemas/index.ts';
import { summariseFailure } from '../policy/check-wording.ts';
import { statePaths } from '../store/layout.ts';
import type { Transaction } from '../store/transaction.ts';
import { requeue } from './lifecycle.ts';
import { addRemark } from './remarks.ts';

/**
 * For a loop that is about to fail. If it had a result that passed its checks and went back to its author, that becomes
 * its latest result again and is verified, so that the owner can still have it. Returns undefined if it had none.
 */
export function fallBackOnEarlierResult(tx: Transaction, loop: Loop, failure: Failure): Loop | undefined {
  const { id, sent_back } = loop;
  if (!sent_back) return undefined;
  const action = tx.read(statePaths.record(id, sent_back, 'action'));
  const result = tx.read(statePaths.record(id, sent_back, 'result'));
  if (!action || result?.outcome.kind !== 'produced') return undefined;

  const attempt = loop.actions + 1;
  const outcome = { ...result.outcome, account: failure.account ?? result.outcome.account };
  tx.put(statePaths.record(id, attempt, 'action'), { ...action, attempt });
  tx.put(statePaths.record(id, attempt, 'result'), { ...result, attempt, outcome, effect: null });
  const unverified = { interruptions: 0 };
  const next = { ...loop, actions: attempt, unverified, sent_back: undefined, remote: undefined, last_failure: null };
  const requeued = requeue(tx, next, 'Its earlier result will be verified again.');
  addRemark(tx, id, `This is its earlier result, since mending that failed. ${summariseFailure(failure, 300)}`);
  return requeued;
}
