/** Stage five: checks a result, finds out what delivering it would do, and gives the verdict. It moves no loop. */

import type { Executor } from '../executors/contract.ts';
import { failed } from '../executors/contract.ts';
import type { Blocked, Check, Failed, Loop, Produced, Verdict } from '../schemas/index.ts';
import { digestOf } from './base/hashing.ts';
import { instant } from './base/time.ts';
import { requestInFull } from './briefs/brief.ts';
import type { Execution, ProducedResult } from './execute.ts';
import { findingsForAuthor, objectionsBefore } from './loops/earlier-verdicts.ts';
import { latestWork } from './loops/earlier-work.ts';
import { checkChildren } from './loops/family.ts';
import { checkItems } from './loops/items.ts';
import { answerOf, requireLoop } from './loops/records.ts';
import type { ActionStep } from './plan.ts';
import { decideApproval } from './policy/approvals.ts';
import { firstFailure, hasFinalFailure, worstOf } from './policy/checks.ts';
import { gradeOfChecks } from './policy/grades.ts';
import { checkLimit } from './policy/limits.ts';
import { goesOn, isDropped, madeProgress, mayBeDelivered, type Run } from './policy/progress.ts';
import { applyRules } from './policy/rules.ts';
import { openWorkerHearing } from './remote/challenges.ts';
import type { Findings } from './runtime/checking.ts';
import { checkResult } from './runtime/checking.ts';
import { requireExecutor } from './runtime/requirements.ts';
import type { Runtime } from './runtime/runtime.ts';

/** `result` now says what its effect would be, and the verdict holds its digest. */
export interface Verified {
  kind: 'verified';
  step: ActionStep;
  result: ProducedResult;
  verdict: Verdict;
}

/** Whatever has no result to verify passes through. */
export type Verification = Verified | Exclude<Execution, { kind: 'produced' }>;

/** `result` is as it will be delivered. */
type Checked = Findings & Pick<Verdict, 'held_branch'> & { result: Produced };

function runOf({ store, settings, clock }: Runtime, { loop, action }: ActionStep): Run {
  return { loop: requireLoop(store, loop.id), action, policies: settings.config.policies, now: clock.now() };
}

/** Whether a result with these checks is neither a step on the way nor a failure. */
function isCandidate(run: Run, result: Produced, checks: Check[]): boolean {
  return !goesOn(run, checks) && mayBeDelivered(run.action, result, checks);
}

/** Whether the owner will be asked. An approval that they have already given is not looked for. */
function willWaitForOwner({ store }: Runtime, run: Run, { checks, proposal }: Findings): boolean {
  if (findingsForAuthor(store, run, checks).length) return false;
  return decideApproval({ effect: proposal, untrusted: run.loop.untrusted, checks }).kind === 'needed';
}

/** Whether unfinished work may be what the owner is left with: it is progress, or the time for it may run out. */
function isWorthShowing({ action }: Run, { stopped, kept_at }: Produced, checks: Check[]): boolean {
  if (!kept_at || isDropped(checks) || hasFinalFailure(checks)) return false;
  return madeProgress(checks) || stopped !== undefined || action.settings?.until !== undefined;
}

/** Undefined if the executor has no branch to offer. The work is kept without one, so a failure here is not the loop's. */
async function holdOnBranch(
  { settings, callExecutor }: Runtime,
  { action, lease }: ActionStep,
  executor: Executor,
  result: Produced,
): Promise<string | undefined> {
  if (!executor.hold) return undefined;
  const call = { executor, subject: action, lease, limit: checkLimit(settings.config.policies) };
  const held = await callExecutor(call, async (tools) => {
    return { kind: 'held' as const, branch: await executor.hold?.(action, result, tools) };
  });
  return held.kind === 'held' ? held.branch : undefined;
}

async function signResult(
  { settings, callExecutor }: Runtime,
  { kind, action, lease }: ActionStep,
  result: Produced,
): Promise<Produced | Failed | Blocked> {
  const executor = settings.executors.get(action.executor);
  if (kind === 'close' || !executor?.sign) return result;
  const call = { executor, subject: action, lease, limit: checkLimit(settings.config.policies) };
  return callExecutor(call, async (tools) => (await executor.sign?.(action, result, tools)) ?? result);
}

async function annotateResult(
  { settings, callExecutor }: Runtime,
  { action, lease }: ActionStep,
  executor: Executor,
  result: Produced,
  checks: Check[],
): Promise<Produced | Failed | Blocked> {
  if (!executor.annotate) return result;
  const verdict = { outcome: worstOf(checks), grade: gradeOfChecks(checks), checks };
  const call = { executor, subject: action, lease, limit: checkLimit(settings.config.policies) };
  return callExecutor(call, async (tools) => (await executor.annotate?.(action, result, verdict, tools)) ?? result);
}

/** A follow-up goes on from work that may never have been accepted, and then delivers that with its own. */
function noteFollowedWork({ store }: Runtime, { follows, awaits }: Loop): Check[] {
  const followed = follows && follows === awaits ? store.loop(follows) : undefined;
  if (!followed || followed.status === 'done' || !latestWork(store, followed)) return [];
  return [
    {
      name: 'follows',
      outcome: 'pass',
      detail: `It also holds the work of "${followed.title}" (${followed.id}), which is not done.`,
    },
  ];
}

/** Whether a watch has found just what it found the last time. */
function repeatsLastRun({ store }: Runtime, { recurs }: Loop, result: Produced): boolean {
  if (!recurs?.watch || !recurs.last_success) return false;
  return answerOf(store, store.loop(recurs.last_success))?.summary === result.summary;
}

async function checkAttempt(runtime: Runtime, step: ActionStep, result: Produced): Promise<Checked | Failed | Blocked> {
  const { store, settings, callExecutor } = runtime;
  const { loop, action, lease } = step;
  const executor = requireExecutor(settings, action.executor);
  const found = await checkResult({
    settings,
    callExecutor,
    call: { subject: action, lease },
    executor,
    action,
    result,
    request: requestInFull(store, loop, action.text),
    roles: settings.config.agents.roles,
    history: objectionsBefore(store, action),
    worker: await openWorkerHearing(store, settings, step),
    isRepeat: repeatsLastRun(runtime, loop, result),
    // Each item of a stack has been challenged by itself.
    isCandidate: (checks) => !loop.stack && isCandidate(runOf(runtime, step), result, checks),
  });
  if (found.kind !== 'checked') return found;
  if (loop.stack && !firstFailure(found.checks)) found.checks.push(...checkItems(store, loop));
  found.checks.push(...noteFollowedWork(runtime, loop));

  const run = runOf(runtime, step);
  const isFinal = isCandidate(run, result, found.checks);
  const annotated = isFinal ? await annotateResult(runtime, step, executor, result, found.checks) : result;
  if (annotated.kind !== 'produced') return annotated;
  const isHeld = isFinal ? willWaitForOwner(runtime, run, found) : isWorthShowing(run, result, found.checks);
  const held_branch = isHeld ? await holdOnBranch(runtime, step, executor, annotated) : undefined;
  return { ...found, result: annotated, held_branch };
}

/** Only rules that name the parent's executor are applied to it. The other rules are applied to each of its children. */
function applyRulesToParent({ settings }: Runtime, { executor }: Loop): Check[] {
  const rules = settings.config.policies.rules.filter(({ when }) => when.executor);
  return applyRules(rules, executor, null);
}

function checkParent(runtime: Runtime, { loop }: ActionStep, result: Produced): Checked {
  const checks = [checkChildren(runtime.store, loop), ...applyRulesToParent(runtime, loop)];
  return { kind: 'checked', checks, proposal: null, result };
}

function endUnverified(step: ActionStep, result: Produced, setback: Failed | Blocked): Verification {
  if (setback.kind === 'blocked') return { kind: 'ended', step, outcome: setback };
  // The checks could not be finished. The output is passed on as `kept`, so that any new attempt can start from it.
  const { output: kept, untrusted, account } = result;
  return { kind: 'ended', step, outcome: { ...setback, kept, untrusted, account } };
}

async function verifyResult(runtime: Runtime, step: ActionStep, unverified: ProducedResult): Promise<Verification> {
  const { loop, attempt } = unverified;
  const outcome = await signResult(runtime, step, unverified.outcome);
  if (outcome.kind !== 'produced') return endUnverified(step, unverified.outcome, outcome);
  const found =
    step.kind === 'close' ? checkParent(runtime, step, outcome) : await checkAttempt(runtime, step, outcome);
  if (found.kind !== 'checked') return endUnverified(step, outcome, found);

  const { checks, proposal, held_branch } = found;
  const result = { ...unverified, outcome: found.result, effect: proposal };
  const verdict: Verdict = {
    loop,
    attempt,
    result: digestOf(result),
    outcome: worstOf(checks),
    grade: gradeOfChecks(checks),
    held_branch,
    checks,
    checked_at: instant(runtime.clock.now()),
  };
  return { kind: 'verified', step, result, verdict };
}

export async function verify(runtime: Runtime, execution: Execution): Promise<Verification> {
  if (execution.kind === 'produced') return verifyResult(runtime, execution.step, execution.result);
  if (execution.kind === 'finished' || execution.outcome.kind !== 'children') return execution;

  // A plan that a rule forbids is stopped before any of its steps is made.
  const broken = firstFailure(applyRulesToParent(runtime, execution.step.loop));
  if (!broken) return execution;
  return { ...execution, outcome: failed({ code: 'blocked_by_rule', message: broken.detail, retryable: false }) };
}
