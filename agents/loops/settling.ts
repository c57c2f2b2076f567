/** What an attempt's outcome means for its loop. */

import type { Loop, Outcome, Produced, Result } from '../../schemas/index.ts';
import { digestOf } from '../base/hashing.ts';
import { plural } from '../base/text.ts';
import { approvalDigest, reasonsToAsk, worstOf } from '../policy/approvals.ts';
import { understand } from '../requests/drafting.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { statePaths } from '../store/layout.ts';
import type { Transaction } from '../store/transaction.ts';
import type { Checked } from '../verify.ts';
import { passReview, requestApproval, reviewedBy, standingApproval } from './approving.ts';
import { spawnChildren } from './family.ts';
import { moveLoop, requeue, saveLoop } from './lifecycle.ts';
import { notify } from './notices.ts';
import {
  blockLoop,
  cancelChildren,
  completeLoop,
  failLoop,
  foundByWorking,
  recoverAttempt,
  retryOrFail,
} from './outcomes.ts';

function judge(runtime: Runtime, tx: Transaction, loop: Loop, result: Result, { checks, proposal }: Checked): Loop {
  const { policies } = runtime.config;
  const outcome = worstOf(checks);
  const verdict = {
    loop: loop.id,
    attempt: result.attempt,
    result: digestOf(result),
    outcome,
    checks,
    checked_at: tx.at,
  };
  tx.put(statePaths.record(loop.id, result.attempt, 'verdict'), verdict);
  if (outcome === 'fail') {
    const failures = checks.filter((check) => check.outcome === 'fail');
    const message = failures.map(({ name, detail }) => `Check "${name}" failed: ${detail}`).join('\n');
    const failure = { code: 'checks_failed', message, hint: (result.outcome as Produced).kept_at };
    return failures.some(({ final }) => final) ? failLoop(tx, loop, failure) : retryOrFail(tx, loop, failure, policies);
  }

  const delivery = proposal && { parts: proposal.parts.length, done: 0, intent: false, tries: 0 };
  const verified = { ...loop, delivery, last_failure: null };
  // The owner is asked whether the effect has happened already, before being asked to approve it.
  if (delivery && loop.from_copy) return requeue(tx, { ...verified, approval: null }, 'Verified.');
  // An approval outlives an attempt only if its effect was overtaken before it happened, and is the same again.
  const carried =
    proposal &&
    standingApproval(
      tx,
      loop,
      approvalDigest(loop, proposal, (result.outcome as Produced).output),
      checks,
      runtime.signer,
    );
  if (carried) passReview(tx, loop, reviewedBy(carried));
  const reasons = carried ? [] : reasonsToAsk(loop, proposal, checks);
  if (reasons.length) return requestApproval(tx, verified, reasons, policies);
  if (delivery)
    return requeue(
      tx,
      { ...verified, approval: carried ? loop.approval : null },
      'Verified; it is about to be delivered.',
    );
  return completeLoop(tx, verified, `${plural(checks.length, 'check')} passed.`);
}

/** Makes way for a new plan, if there was one. */
function dropPlan(tx: Transaction, loop: Loop): Loop {
  if (!loop.children.length) return loop;
  const cleared = saveLoop(tx, { ...loop, children: [], failed_children: [] });
  cancelChildren(tx, loop, 'Its plan was replaced.');
  return cleared;
}

function conclude(runtime: Runtime, tx: Transaction, loop: Loop, outcome: Exclude<Outcome, Produced>): Loop {
  switch (outcome.kind) {
    case 'failed': {
      const next = outcome.retryable
        ? retryOrFail(tx, loop, outcome, runtime.config.policies)
        : failLoop(tx, loop, outcome);
      return next.status === 'failed' ? next : dropPlan(tx, next);
    }
    case 'revised': {
      const { title = loop.title, executor = loop.executor, condensed = loop.condensed } = outcome;
      const understood = executor === loop.executor ? {} : understand(runtime, executor, loop.text, loop.created_at);
      return requeue(
        tx,
        {
          ...loop,
          ...understood,
          at: loop.at ?? (understood as Partial<Loop>).at ?? null,
          title,
          executor,
          condensed,
          unread: undefined,
        },
        `Ready for ${executor}.`,
      );
    }
    case 'blocked':
      return blockLoop(tx, loop, outcome);
    case 'children':
      return spawnChildren(runtime, tx, loop, outcome);
    case 'question': {
      const hint = `Run \`loop answer ${loop.id} "..."\`.`;
      notify(tx, {
        kind: 'question',
        loop: loop.id,
        text: `A question on: ${loop.title} (${loop.id})\n\n${outcome.question}`,
      });
      return moveLoop(tx, loop, { type: 'wait', for: 'answer', why: outcome.question, hint });
    }
  }
}

/** A result is refused if the loop has moved on without it: cancelled, reworded, or taken from a slow holder. */
export function settle(runtime: Runtime, tx: Transaction, checked: Checked): void {
  const { step, outcome, proposal } = checked;
  const current = tx.read(statePaths.open(step.loop.id));
  if (!current || !outcome || step.kind === 'handed over') return;
  if (step.kind === 'unprepared') {
    const attempts = current.attempts + Number(step.outcome.kind === 'failed');
    if (current.rev === step.loop.rev) conclude(runtime, tx, { ...current, attempts }, step.outcome);
    return;
  }
  if (current.lease?.token !== step.lease.token) return;

  if (current.unverified && outcome.kind === 'blocked') return void blockLoop(tx, current, foundByWorking(outcome));
  if (current.unverified && outcome.kind === 'failed' && outcome.code === 'interrupted')
    return void recoverAttempt(tx, current, outcome, runtime.config.policies);

  const place = statePaths.record(current.id, current.actions, 'result');
  const recorded = current.unverified && tx.read(place);
  const finished_at = recorded?.finished_at ?? tx.at;
  const result = { loop: current.id, attempt: current.actions, outcome, finished_at, effect: proposal };
  if (!recorded || digestOf(recorded) !== digestOf(result)) tx.put(place, result);
  const loop = {
    ...current,
    attempts: current.attempts - Number(['blocked', 'question', 'revised'].includes(outcome.kind)),
    untrusted: current.untrusted || ('untrusted' in outcome && outcome.untrusted === true),
    local: current.local || (outcome.kind === 'produced' && outcome.local) || undefined,
    incident: null,
    remote: undefined,
    unverified: undefined,
  };
  if (outcome.kind === 'produced') judge(runtime, tx, loop, result, checked);
  else conclude(runtime, tx, loop, outcome.kind === 'blocked' ? foundByWorking(outcome) : outcome);
}
