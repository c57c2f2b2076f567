/** Stage five: checks what was produced, and finds out what delivering it would do. */
import { failed } from '../executors/contract.ts';
import type { Check, Proposal } from '../schemas/index.ts';
import { clip } from './base/text.ts';
import { executorOf } from './briefs/task.ts';
import type { Work } from './execute.ts';
import { worstOf } from './policy/approvals.ts';
import { timeouts } from './policy/limits.ts';
import { applyRules } from './policy/rules.ts';
import { type ExecutorCall, supervised } from './runtime/caller.ts';
import type { Runtime } from './runtime/runtime.ts';

export interface Checked extends Work {
  checks: Check[];
  proposal: Proposal | null;
}

const UNCHECKED: Check = { name: 'checks', outcome: 'review', detail: 'Nothing checked this result.' };

/** A model can only object. Its agreement is no check, and work is not thrown away because it could not be asked. */
async function secondOpinion(runtime: Runtime, call: ExecutorCall, goal: string, result: string): Promise<Check[]> {
  const asked = await supervised(
    runtime,
    { ...call, executor: { needs: ['model', 'prompts'] } },
    async ({ model, prompts }) => {
      const prompt = prompts.render('verifier', { goal: clip(goal, 8000), result: clip(result, 24_000) });
      return {
        kind: 'judged' as const,
        reply: await model.ask({ role: 'verifier', prompt, schema: 'replies-verifier' }),
      };
    },
  );
  if (asked.kind !== 'judged')
    return [{ name: 'model review', outcome: 'review', detail: `It could not be had: ${asked.message}` }];
  return !asked.reply || asked.reply.verdict === 'pass'
    ? []
    : [{ name: 'model review', outcome: asked.reply.verdict, detail: asked.reply.reason }];
}

/** A parent's steps meet the other rules by themselves, so it meets only those that name its executor. */
function verifyParent(runtime: Runtime, work: Work): Checked {
  const { executor } = work.step.loop;
  const rules = runtime.config.policies.rules.filter(({ when }) => when.executor);
  const ruled = applyRules(rules, executor, null);
  if (work.outcome?.kind === 'produced') return { ...work, checks: [...(work.checks ?? []), ...ruled], proposal: null };
  const blocked = ruled.find(({ outcome }) => outcome === 'fail');
  const outcome = blocked
    ? failed({ code: 'blocked_by_rule', message: blocked.detail, retryable: false })
    : work.outcome;
  return { ...work, outcome, checks: [], proposal: null };
}

export async function verify(runtime: Runtime, work: Work): Promise<Checked> {
  const { step, outcome } = work;
  const closesParent = step.kind === 'close' && outcome?.kind === 'produced';
  if (closesParent || outcome?.kind === 'children') return verifyParent(runtime, work);
  if (step.kind !== 'attempt' || outcome?.kind !== 'produced') return { checks: [], ...work, proposal: null };
  const { action, lease } = step;
  const executor = executorOf(runtime, action.executor);
  const call = { executor, subject: action, lease, timeoutMs: timeouts(runtime.config.policies, executor.name).check };
  const found = await supervised(runtime, call, async (tools) => {
    const checks = await executor.verify(action, outcome, tools);
    const proposal = worstOf(checks) === 'fail' ? null : await executor.effect?.describe(action, outcome, tools);
    return { kind: 'checked' as const, checks: checks.length ? checks : [UNCHECKED], proposal: proposal ?? null };
  });
  if (found.kind !== 'checked') {
    const setback = found.kind === 'failed' ? { ...found, kept: outcome.output, untrusted: outcome.untrusted } : found;
    return { step, outcome: setback, checks: [], proposal: null };
  }
  const ruled = applyRules(runtime.config.policies.rules, executor.name, found.proposal);
  const checks = [...found.checks, ...ruled];
  // A message's words are the owner's, or will be shown to them.
  const isWorthAsking =
    runtime.config.agents.roles.verifier && worstOf(checks) !== 'fail' && !found.proposal?.recipient;
  if (isWorthAsking)
    checks.push(
      ...(await secondOpinion(runtime, call, action.text, `${outcome.summary}\n\n${found.proposal?.says ?? ''}`)),
    );
  return { step, outcome, checks, proposal: found.proposal };
}
