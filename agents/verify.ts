/** Stage five: checks what was produced, and finds out what delivering it would do. */
import type { Executor } from '../executors/contract.ts';
import type { Check, Proposal } from '../schemas/index.ts';
import type { Work } from './execute.ts';
import { worstOf } from './policy/approvals.ts';
import { timeouts } from './policy/limits.ts';
import { applyRules } from './policy/rules.ts';
import type { Runtime } from './runtime.ts';
import { supervised } from './supervision.ts';

export interface Checked extends Work {
  checks: Check[];
  proposal: Proposal | null;
}

const UNCHECKED: Check = { name: 'checks', outcome: 'review', detail: 'Nothing checked this result.' };

export async function verify(runtime: Runtime, work: Work): Promise<Checked> {
  const { step, outcome } = work;
  if (step.kind !== 'attempt' || outcome?.kind !== 'produced') return { checks: [], ...work, proposal: null };
  const { action, lease } = step;
  const executor = runtime.executors.get(action.executor) as Executor;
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
  const ruled = await applyRules(runtime.config.policies.rules, executor.name, found.proposal);
  return { step, outcome, checks: [...found.checks, ...ruled], proposal: found.proposal };
}
