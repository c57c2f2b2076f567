/** Stage five: checks a result, finds out what delivering it would do, and gives the verdict. It moves no loop. */

import { failed } from '../executors/contract.ts';
import type { Blocked, Check, Failed, Loop, Produced, Proposal, Verdict } from '../schemas/index.ts';
import { digestOf } from './base/hashing.ts';
import { clip } from './base/text.ts';
import { instant } from './base/time.ts';
import type { Execution, ProducedResult } from './execute.ts';
import { checkChildren } from './loops/family.ts';
import type { ActionStep } from './plan.ts';
import { firstFailure, worstOf } from './policy/approvals.ts';
import { checkTimeout } from './policy/limits.ts';
import { applyRules } from './policy/rules.ts';
import type { ExecutorCall } from './runtime/caller.ts';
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

interface Findings {
  kind: 'checked';
  checks: Check[];
  proposal: Proposal | null;
}

const UNCHECKED: Check = { name: 'checks', outcome: 'review', detail: 'Nothing checked this result.' };
const LONGEST_GOAL = 8000;
const LONGEST_RESULT = 24_000;

const callFor = ({ settings }: Runtime, { action, lease }: ActionStep): Omit<ExecutorCall, 'executor'> => ({
  subject: action,
  lease,
  timeoutMs: checkTimeout(settings.config.policies),
});

/** A model can only object. Its agreement is no check, and work is not thrown away because it could not be asked. */
async function reviewByModel(runtime: Runtime, step: ActionStep, resultText: string): Promise<Check[]> {
  const call: ExecutorCall = { ...callFor(runtime, step), executor: { needs: ['model', 'prompts'] } };
  const asked = await runtime.callExecutor(call, async ({ model, prompts }) => {
    const values = { goal: clip(step.action.text, LONGEST_GOAL), result: clip(resultText, LONGEST_RESULT) };
    const prompt = prompts.render('verifier', values);
    const reply = await model.ask({ role: 'verifier', prompt, schema: 'replies-verifier' });
    return { kind: 'reviewed' as const, reply };
  });
  const name = 'model review';
  if (asked.kind !== 'reviewed') return [{ name, outcome: 'review', detail: `It could not be had: ${asked.message}` }];
  if (!asked.reply || asked.reply.verdict === 'pass') return [];
  return [{ name, outcome: asked.reply.verdict, detail: asked.reply.reason }];
}

/** The executor's own checks, then the owner's rules, then a model's review if one is configured. */
async function checkAttempt(
  runtime: Runtime,
  step: ActionStep,
  result: Produced,
): Promise<Findings | Failed | Blocked> {
  const { settings, callExecutor } = runtime;
  const { action } = step;
  const executor = requireExecutor(settings, action.executor);
  const found = await callExecutor({ ...callFor(runtime, step), executor }, async (tools): Promise<Findings> => {
    const checks = await executor.verify(action, result, tools);
    const proposal = firstFailure(checks) ? null : await executor.effect?.describe(action, result, tools);
    return { kind: 'checked', checks: checks.length ? checks : [UNCHECKED], proposal: proposal ?? null };
  });
  if (found.kind !== 'checked') return found;

  const { proposal } = found;
  const { policies, agents } = settings.config;
  const checks = [...found.checks, ...applyRules(policies.rules, executor.name, proposal)];
  // A message is not reviewed: its words are the owner's, or will be shown to them.
  if (agents.roles.verifier && !firstFailure(checks) && !proposal?.recipient)
    checks.push(...(await reviewByModel(runtime, step, `${result.summary}\n\n${proposal?.says ?? ''}`)));
  return { kind: 'checked', checks, proposal };
}

/** Only rules that name the parent's executor are applied to it. The other rules are applied to each of its children. */
function applyRulesToParent({ settings }: Runtime, { executor }: Loop): Check[] {
  const rules = settings.config.policies.rules.filter(({ when }) => when.executor);
  return applyRules(rules, executor, null);
}

function checkParent(runtime: Runtime, { loop }: ActionStep): Findings {
  const checks = [checkChildren(runtime.store, loop), ...applyRulesToParent(runtime, loop)];
  return { kind: 'checked', checks, proposal: null };
}

async function verifyResult(runtime: Runtime, step: ActionStep, unverified: ProducedResult): Promise<Verification> {
  const { outcome, loop, attempt } = unverified;
  const found = step.kind === 'close' ? checkParent(runtime, step) : await checkAttempt(runtime, step, outcome);
  if (found.kind === 'blocked') return { kind: 'ended', step, outcome: found };
  // The checks could not be finished. The output is passed on as `kept`, so that any new attempt can start from it.
  if (found.kind === 'failed')
    return { kind: 'ended', step, outcome: { ...found, kept: outcome.output, untrusted: outcome.untrusted } };

  const { checks, proposal } = found;
  const result = { ...unverified, effect: proposal };
  const checked_at = instant(runtime.clock.now());
  const verdict: Verdict = { loop, attempt, result: digestOf(result), outcome: worstOf(checks), checks, checked_at };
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
