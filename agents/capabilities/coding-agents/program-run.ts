/** One run of an agent that is another program: its reservation, its transcript, its cost and its outcome. */

import type { AgentRun, AgentTask } from '../../../executors/capabilities/coding-agents.ts';
import { failed, Setback } from '../../../executors/contract.ts';
import type { AgentConfig, AgentPause, Blocked, Call, Failed } from '../../../schemas/index.ts';
import { instant, MINUTE } from '../../base/time.ts';
import { settledCall } from '../../policy/calls.ts';
import type { RunAccount } from '../../policy/run-usage.ts';
import type { CallContext, Transcript } from '../context.ts';
import { assign } from './assignment.ts';
import { pauseAfter, waitFor } from './availability.ts';
import { costOfRun, totalTokens, type Usage } from './cost.ts';
import type { AgentFailure } from './failures.ts';
import { awaitLoginTurn } from './lending.ts';
import { isMetered } from './login.ts';
import { runProcess } from './process.ts';
import type { AgentProfile } from './profile.ts';
import { readReport } from './report.ts';

export interface Run extends AgentRun {
  /** It ended for a reason that another agent would not share. */
  mayFallBack?: boolean;
  /** It ended for a reason that may be gone by now, so the same agent can be started again at once. */
  mayResume?: boolean;
}

/** `config` is as the owner wrote it, and `profile` as it is run. */
export interface ProgramAgent {
  name: string;
  config: AgentConfig;
  profile: AgentProfile;
}

function setbackOf(
  { clock }: CallContext,
  name: string,
  failure: AgentFailure | undefined,
  pause: AgentPause | null,
): Failed | Blocked | null {
  if (pause) return { ...waitFor(name, pause), recheck: 'prepare' };
  if (!failure) return null;
  const message = `The agent ${name} did not finish (${failure.kind}): ${failure.message}`;
  if (failure.kind !== 'budget')
    return failed({ code: `agent_${failure.kind}`, message, retryable: failure.kind !== 'refusal' });
  const hint = 'It goes on if any of the budget is left. If not, raise it in config/policies.yaml.';
  return { kind: 'blocked', waiting_for: 'budget', message, hint, until: instant(clock.now() + MINUTE) };
}

/** Undefined if the cost is not known. The owner is told so, except of a `command`, which never reports one. */
async function priceRun(
  context: CallContext,
  { name, profile }: ProgramAgent,
  usage: Usage,
): Promise<number | undefined> {
  const usd = await costOfRun(profile.config, usage);
  if (usd !== undefined || profile.config.kind === 'command') return usd;
  const remedy = totalTokens(usage) && !usage.lacksRequests ? ` Set agents.${name}.price in config/agents.yaml.` : '';
  await context.remark(`What ${name} cost is not known, so all that was reserved for it counts as spent.${remedy}`);
  return undefined;
}

async function reserveRun(
  context: CallContext,
  { name, config, profile }: ProgramAgent,
  task: AgentTask,
): Promise<Call> {
  const prompt = await context.artifacts.save('brief.md', task.brief);
  const needs = isMetered(config, context.env) ? { share: task.share ?? 1 } : null;
  const model = profile.config.model ?? null;
  const role = task.role === 'challenger' ? task.role : null;
  return context.spending.reserve({ kind: 'agent', name, model, role, prompt, needs });
}

async function runAndSettle(context: CallContext, agent: ProgramAgent, given: AgentTask): Promise<Run> {
  const { artifacts, spending, signal } = context;
  const { name, config, profile } = agent;
  const task = await assign(context, config, given);
  const call = await reserveRun(context, agent, task);

  const transcript = context.openTranscript(name, task.role, task.sections);
  for (const text of profile.faults) transcript.add({ kind: 'note', text });
  const result = await runProcess(context, { profile, task, transcript, maxUsd: call.usd || undefined });
  const log = await artifacts.save(`${name}.log`, result.log);
  const run = { ...readReport(task), agent: name, answer: result.answer, log };
  if (signal.aborted) {
    // What it had spent is not known, so its reservation stands.
    if (!(signal.reason instanceof Setback)) throw signal.reason;
    return endTranscript(
      transcript,
      { ...run, setback: signal.reason.outcome },
      accountOf(profile, call, result.usage),
    );
  }

  const { usage, failure } = result;
  const usd = call.cost === 'unpriced' ? undefined : await priceRun(context, agent, usage);
  // The refresh token that it held may have been spent by whoever renewed the login, which is then sound.
  const hadStaleLogin = failure?.kind === 'login' && result.wasRenewedElsewhere;
  const pause = hadStaleLogin ? null : pauseAfter(context, name, config, failure);
  const outcome = { tokens: totalTokens(usage) ?? null, model: usage.model ?? call.model, usd, reply: log };
  await spending.settleAgentRun(call, outcome, pause);
  const ended = {
    ...run,
    setback: setbackOf(context, name, failure, pause),
    mayFallBack: pause !== null || failure?.kind === 'outage',
    mayResume: hadStaleLogin || failure?.kind === 'budget',
  };
  return endTranscript(transcript, ended, accountOf(profile, settledCall(call, outcome), usage));
}

function accountOf({ adapter }: AgentProfile, call: Call, usage: Usage): RunAccount {
  return {
    calls: [call],
    turns: usage.isFree ? 0 : usage.requests.length || null,
    reportsTools: adapter.createTranscriber !== undefined && !adapter.lacksShell,
    lacksTokens: usage.lacksRequests,
  };
}

function endTranscript(transcript: Transcript, run: Run, account: RunAccount): Run {
  if (run.setback) transcript.add({ kind: 'note', text: run.setback.message });
  transcript.close(account);
  return run;
}

export async function runProgramAgent(context: CallContext, agent: ProgramAgent, task: AgentTask): Promise<Run> {
  const endTurn = await awaitLoginTurn(context, agent.profile);
  try {
    return await runAndSettle(context, agent, task);
  } finally {
    await endTurn();
  }
}
