/** What becomes of a loop as the parts of its effect go out, or do not. */
import type { Loop, PoliciesConfig, Receipt } from '../../schemas/index.ts';
import { HOUR, instant, localTime, SECOND } from '../base/time.ts';
import { approvalDigest } from '../policy/approvals.ts';
import { backoff } from '../policy/limits.ts';
import { uncertainty } from '../policy/transitions.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { statePaths } from '../store/layout.ts';
import type { Transaction } from '../store/transaction.ts';
import { moveLoop, requeue, saveLoop } from './lifecycle.ts';
import { incidentKey, notify, openIncident } from './notices.ts';
import { completeLoop, failLoop, retryOrFail } from './outcomes.ts';
import { type VerifiedAttempt, verifiedAttemptOf } from './records.ts';

type Pending = NonNullable<Loop['delivery']>;

/** Past this many attempts, being overtaken counts as failing, so that a busy target cannot keep a loop going for ever. */
const MOST_FORGIVEN = 20;
const QUIET_TRIES = 3;
/** About four days of trying each hour, which outlasts a weekend. */
const MOST_TRIES = 100;

export function recordReceipt(
  { signer }: Runtime,
  tx: Transaction,
  loop: Loop,
  how: Pick<Receipt, 'known_by' | 'detail' | 'checks'>,
): Loop {
  const { proposal, result } = verifiedAttemptOf(tx, loop) as VerifiedAttempt;
  const { parts, done } = loop.delivery as Pending;
  const part = done + 1;
  const about = {
    loop: loop.id,
    attempt: loop.actions,
    part,
    parts,
    covers: approvalDigest(loop, proposal, result.output),
  };
  const receipt = signer.sign({ ...about, approval: loop.approval?.id ?? null, ...how, at: tx.at });
  tx.put(statePaths.record(loop.id, loop.actions, 'receipt', part), receipt);
  tx.log('receipt', loop.id, `has a receipt for part ${part} of ${parts}, known by ${how.known_by}`);

  const received = {
    ...loop,
    last_failure: null,
    incident: null,
    delivery: { parts, done: part, intent: false, tries: 0 },
  };
  const broken = how.checks.find(({ outcome }) => outcome === 'fail');
  if (broken) {
    const message = `The effect happened, and then check "${broken.name}" failed: ${broken.detail}`;
    return failLoop(tx, received, { code: 'failed_after_effect', message, hint: 'A retry would do it a second time.' });
  }
  return part < parts
    ? saveLoop(tx, received)
    : completeLoop(tx, received, how.known_by === 'owner' ? 'You said that it happened.' : 'Checked and delivered.');
}

export function postponeDelivery(
  tx: Transaction,
  loop: Loop,
  cause: { message: string; hint?: string; retry_at?: string },
  policies: PoliciesConfig,
): Loop {
  const delivery = loop.delivery as Pending;
  const tries = delivery.tries + 1;
  const why = `Not delivered yet: ${cause.message}`;
  const remedy = cause.hint ? `${cause.hint} ` : '';
  let postponed = { ...loop, delivery: { ...delivery, tries } };
  // A cause with a remedy needs the owner. Any other may pass by itself, and is given a few tries to.
  if (cause.hint || tries >= QUIET_TRIES) {
    const incident = {
      code: 'delivery',
      subject: cause.message,
      message: `${loop.title} (${loop.id}) cannot be delivered: ${cause.message}`,
      hint: `${remedy}It is tried again by itself, or at once on \`loop retry ${loop.id}\`.`,
    };
    openIncident(tx, incident);
    postponed = { ...postponed, incident: incidentKey(incident) };
  }
  if (tries >= MOST_TRIES) {
    const hint = `${remedy}After ${tries} tries, it goes again only on \`loop retry ${loop.id}\`.`;
    notify(tx, { kind: 'alert', loop: loop.id, text: `${loop.title} (${loop.id})\n\n${why}\n${hint}` });
    return moveLoop(tx, postponed, { type: 'wait', for: 'retry', why, hint });
  }
  // Even with no backoff configured, a far side that is down is not asked in a tight loop.
  const wait = Math.min(Math.max(backoff(policies, tries), SECOND * 2 ** (tries - 1)), HOUR);
  const until = cause.retry_at ?? instant(tx.now + wait);
  const hint = `${remedy}It goes again at ${localTime(until)}, or on \`loop retry ${loop.id}\`.`;
  return moveLoop(tx, postponed, { type: 'wait', for: 'retry', until, why, hint });
}

/** The world has moved on since the result was verified, so a new attempt follows. */
export function startOver(tx: Transaction, loop: Loop, message: string, policies: PoliciesConfig): Loop {
  const failure = { code: 'stale', message };
  if (loop.delivery?.done) return failLoop(tx, loop, failure);
  if (loop.attempts > MOST_FORGIVEN) return retryOrFail(tx, loop, failure, policies);
  return requeue(
    tx,
    { ...loop, delivery: null, last_failure: failure, forgiven: Math.min(loop.forgiven + 1, loop.attempts) },
    message,
  );
}

export function markUncertain(tx: Transaction, loop: Loop, cause: string): Loop {
  const { done, parts } = loop.delivery as Pending;
  const uncertain = moveLoop(
    tx,
    { ...loop, last_failure: null, incident: null },
    uncertainty(loop.id, parts > 1 ? `at part ${done + 1} of ${parts}, ${cause}` : cause),
  );
  notify(tx, {
    kind: 'alert',
    loop: loop.id,
    text: `Uncertain: ${loop.title} (${loop.id})\n\n${uncertain.why}\n${uncertain.hint}`,
  });
  return uncertain;
}
