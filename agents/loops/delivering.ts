/** What becomes of a loop as the parts of its effect go out, or do not. */

import type { Loop, PoliciesConfig, Receipt } from '../../schemas/index.ts';
import type { Signer } from '../base/signing.ts';
import { HOUR, instant, localTime, SECOND } from '../base/time.ts';
import { approvalDigest } from '../policy/approvals.ts';
import { firstFailure } from '../policy/checks.ts';
import { asExecutorsCheck, gradeOfVerdict } from '../policy/grades.ts';
import { incidentKey } from '../policy/incidents.ts';
import { backoff } from '../policy/limits.ts';
import { asStale, requireDelivery } from '../policy/phase.ts';
import { uncertainty } from '../policy/transitions.ts';
import { statePaths } from '../store/layout.ts';
import type { Transaction } from '../store/transaction.ts';
import { moveLoop, requeue, saveLoop } from './lifecycle.ts';
import { notify, openIncident } from './notices.ts';
import { failLoop, finishLoop, retryOrFail } from './outcomes.ts';
import { requireVerified } from './records.ts';

/** Past this many attempts, being overtaken counts as failing, so that a busy target cannot keep a loop going for ever. */
const MOST_FORGIVEN = 20;
/** The owner hears of a postponement after this many tries, or at once if there is something that they can do. */
const QUIET_TRIES = 3;
/** About four days of trying each hour, which outlasts a weekend. */
const MOST_TRIES = 100;

/** The loop as it was before its intent, for a part that is known not to have happened. */
export const withoutIntent = (loop: Loop): Loop => ({ ...loop, delivery: { ...requireDelivery(loop), intent: false } });

export const withIntent = (loop: Loop): Loop => ({ ...loop, delivery: { ...requireDelivery(loop), intent: true } });

/** Some things are shown only by the effect itself: that a message has gone, or what a page said after a submit. */
function gradeByReceipt(tx: Transaction, loop: Loop, { known_by, checks }: Receipt): void {
  const { proposal, verdict } = requireVerified(tx, loop);
  const isProof = Boolean(proposal?.recipient) || checks.map(asExecutorsCheck).some(({ earns }) => earns);
  if (!isProof || gradeOfVerdict(verdict, false) !== 'unproven') return;
  const grade = known_by === 'owner' ? 'reviewed' : 'tested';
  tx.put(statePaths.record(loop.id, loop.actions, 'verdict'), { ...verdict, grade });
}

/** Signs and stores the receipt for the next part. After the last part, the loop is done. */
export function recordReceipt(
  tx: Transaction,
  loop: Loop,
  how: Pick<Receipt, 'known_by' | 'detail' | 'checks'>,
  signer: Signer,
): Loop {
  const { proposal, result } = requireVerified(tx, loop);
  const { parts, done } = requireDelivery(loop);
  const part = done + 1;
  const receipt = signer.sign({
    loop: loop.id,
    attempt: loop.actions,
    part,
    parts,
    covers: approvalDigest(loop, proposal, result.output),
    approval: loop.approval?.id ?? null,
    ...how,
    at: tx.at,
  });
  tx.put(statePaths.record(loop.id, loop.actions, 'receipt', part), receipt);
  tx.log('receipt', loop.id, `has a receipt for part ${part} of ${parts}, known by ${how.known_by}`);

  const delivery = { parts, done: part, intent: false, tries: 0 };
  const received = { ...loop, last_failure: null, incident: null, delivery };
  const failedCheck = firstFailure(how.checks);
  if (failedCheck) {
    const message = `The effect happened, and then check "${failedCheck.name}" failed: ${failedCheck.detail}`;
    return failLoop(tx, received, { code: 'failed_after_effect', message, hint: 'A retry would do it a second time.' });
  }
  if (part < parts) return saveLoop(tx, received);
  gradeByReceipt(tx, loop, receipt);
  return finishLoop(tx, received, how.known_by === 'owner' ? 'You said that it happened.' : 'Delivered.');
}

/** For a part that certainly did not happen, and may next time. */
export function postponeDelivery(
  tx: Transaction,
  loop: Loop,
  cause: { message: string; hint?: string; retry_at?: string },
  policies: PoliciesConfig,
): Loop {
  const delivery = requireDelivery(loop);
  const tries = delivery.tries + 1;
  const why = `Not delivered yet: ${cause.message}`;
  const remedy = cause.hint ? `${cause.hint} ` : '';
  const postponed = { ...loop, delivery: { ...delivery, tries } };
  if (cause.hint || tries >= QUIET_TRIES) {
    const incident = {
      code: 'delivery',
      subject: cause.message,
      message: `${loop.title} (${loop.id}) cannot be delivered: ${cause.message}`,
      hint: `${remedy}It is tried again by itself, or at once on \`loop retry ${loop.id}\`.`,
    };
    openIncident(tx, incident);
    postponed.incident = incidentKey(incident);
  }
  if (tries >= MOST_TRIES) {
    const hint = `${remedy}After ${tries} tries, it goes again only on \`loop retry ${loop.id}\`.`;
    notify(tx, { kind: 'alert', loop: loop.id, text: `${loop.title} (${loop.id})\n\n${why}\n${hint}` });
    return moveLoop(tx, postponed, { type: 'wait', for: 'retry', why, hint });
  }
  // Even with no backoff configured, a far side that is down is not asked in a tight loop.
  const leastWait = SECOND * 2 ** (tries - 1);
  const wait = Math.min(Math.max(backoff(policies, tries), leastWait), HOUR);
  const until = cause.retry_at ?? instant(tx.now + wait);
  const hint = `${remedy}It goes again at ${localTime(until, tx.zone)}, or on \`loop retry ${loop.id}\`.`;
  return moveLoop(tx, postponed, { type: 'wait', for: 'retry', until, why, hint });
}

/** What the effect would change has moved since the result was verified, so a new attempt follows. */
export function startOver(tx: Transaction, loop: Loop, message: string, policies: PoliciesConfig): Loop {
  const failure = { code: 'stale', message };
  if (loop.delivery?.done) return failLoop(tx, loop, failure);
  if (loop.attempts > MOST_FORGIVEN) return retryOrFail(tx, loop, failure, policies);
  return requeue(tx, asStale(loop, message, tx.now), message);
}

/** Nobody can tell whether the part happened, so the loop waits for the owner to look. */
export function markUncertain(tx: Transaction, loop: Loop, cause: string): Loop {
  const { done, parts } = requireDelivery(loop);
  const doubt = uncertainty(loop.id, parts > 1 ? `at part ${done + 1} of ${parts}, ${cause}` : cause);
  const uncertain = moveLoop(tx, { ...loop, last_failure: null, incident: null }, doubt);
  const text = `Uncertain: ${loop.title} (${loop.id})\n\n${uncertain.why}\n${uncertain.hint}`;
  notify(tx, { kind: 'alert', loop: loop.id, text });
  return uncertain;
}
