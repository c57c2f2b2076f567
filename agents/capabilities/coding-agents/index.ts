/** Runs a coding agent within the budget, and goes on to the next one if it cannot work. */

import type { AgentRun, AgentTask, CodingAgents } from '../../../executors/capabilities/coding-agents.ts';
import type { Sandbox } from '../../../executors/capabilities/sandbox.ts';
import { failed, needsSetup, Setback } from '../../../executors/contract.ts';
import type { AgentConfig, AgentPause, Blocked, Failed } from '../../../schemas/index.ts';
import { requireConfigured } from '../../config/references.ts';
import type { CallContext } from '../context.ts';
import { costOf } from '../prices.ts';
import { createSandbox } from '../sandbox/index.ts';
import type { AgentReport } from './adapter.ts';
import { assign } from './assignment.ts';
import { adapterOf, candidateAgents, obstacleTo, pauseAfter, waitFor } from './availability.ts';
import type { AgentFailure } from './failures.ts';
import { isMetered } from './login.ts';
import { runProcess } from './process.ts';
import { type Assignment, readReport } from './report.ts';

const NO_AGENT = needsSetup(
  'No coding agent is configured.',
  '`loop init` lists the agents on PATH, and `loop init --agent NAME` sets one up.',
);

/** `mayFallBack` is true if the run ended for a reason that another agent would not share. */
type Run = AgentRun & { mayFallBack: boolean };

/** Undefined if it is not known. A price that the owner has configured wins over the cost that the agent reports. */
async function costOfRun(
  config: AgentConfig,
  { tokens, usd, model, failure }: AgentReport,
): Promise<number | undefined> {
  if (usd !== undefined && !config.price) return usd;
  if (tokens && (tokens.input || tokens.output))
    return costOf({ model: model ?? config.model, price: config.price }, tokens);
  const wasRejected = failure && ['login', 'usage_limit', 'outage'].includes(failure.kind);
  return wasRejected ? 0 : undefined;
}

/** The name of the first agent that can run and has not been tried. If there is none, the first obstacle that was met. */
function chooseAgent(context: CallContext, named: string | null, tried: string[] = []): string | Blocked {
  let firstObstacle: Blocked | null = null;
  let mayPay = true;
  for (const name of candidateAgents(context.config.agents, named)) {
    const obstacle = obstacleTo(context, name);
    const config = context.config.agents.agents[name];
    const isFree = config !== undefined && !isMetered(config);
    if (!obstacle && !tried.includes(name) && (mayPay || isFree)) return name;
    // If a subscription's agent needs set-up, as when its login has expired, the work must not go to a metered one.
    if (obstacle?.waiting_for === 'setup' && isFree) mayPay = false;
    firstObstacle ??= obstacle;
  }
  return firstObstacle ?? NO_AGENT;
}

/** The built-in agent reserves and settles each of its model calls by itself. */
async function runBuiltinAgent(
  context: CallContext,
  sandbox: Sandbox,
  agent: string,
  config: AgentConfig,
  task: Assignment,
): Promise<Run> {
  const { runBuiltin } = await import('./builtin/index.ts');
  const run = await runBuiltin(context, sandbox, config, task);
  const log = await context.artifacts.save(`${agent}.log`, run.log);
  return { ...run, ...readReport(task), agent, log, mayFallBack: run.setback?.kind === 'blocked' };
}

function setbackOf(
  agent: string,
  failure: AgentFailure | undefined,
  pause: AgentPause | null,
): Failed | Blocked | null {
  if (pause) return { ...waitFor(agent, pause), recheck: 'prepare' };
  if (!failure) return null;
  const message = `The agent ${agent} did not finish (${failure.kind}): ${failure.message}`;
  return failed({ code: `agent_${failure.kind}`, message, retryable: failure.kind !== 'refusal' });
}

async function runAgent(context: CallContext, sandbox: Sandbox, agent: string, given: AgentTask): Promise<Run> {
  const { artifacts, spending, signal } = context;
  const config = requireConfigured('agent', agent, context.config.agents.agents);
  const task = assign(context, config, given);
  const adapter = adapterOf(config);
  if (!adapter) return runBuiltinAgent(context, sandbox, agent, config, task);

  const prompt = await artifacts.save('brief.md', task.brief);
  const needs = isMetered(config) ? { share: task.share ?? 1 } : null;
  const model = config.model ?? null;
  const role = task.role === 'challenger' ? task.role : null;
  const call = await spending.reserve({ kind: 'agent', name: agent, model, role, prompt, needs });
  const report = await runProcess(context, sandbox, { adapter, config, maxUsd: call.usd || undefined }, task);

  const log = await artifacts.save(`${agent}.log`, report.log);
  const run = { ...readReport(task), agent, answer: report.answer, log };
  if (signal.aborted) {
    // What it had spent is not known, so its reservation stands.
    if (!(signal.reason instanceof Setback)) throw signal.reason;
    return { ...run, setback: signal.reason.outcome, mayFallBack: false };
  }
  const usd = needs ? await costOfRun(config, report) : undefined;
  const pause = pauseAfter(context, agent, config, report.failure);
  const outcome = { tokens: report.tokens ?? null, model: report.model ?? model, usd, reply: log };
  await spending.settleAgentRun(call, outcome, pause);
  const setback = setbackOf(agent, report.failure, pause);
  const mayFallBack = pause !== null || report.failure?.kind === 'outage';
  return { ...run, setback, mayFallBack };
}

export function createCodingAgents(context: CallContext): CodingAgents {
  const sandbox = createSandbox(context);
  return {
    unavailable(named) {
      const chosen = chooseAgent(context, named);
      return typeof chosen === 'string' ? sandbox.unavailable() : chosen;
    },
    async run(task) {
      const first = chooseAgent(context, task.agent);
      if (typeof first !== 'string') throw new Setback(first);
      const tried = [first];
      let run = await runAgent(context, sandbox, first, task);
      while (run.mayFallBack) {
        const next = chooseAgent(context, task.agent, tried);
        if (typeof next !== 'string') break;
        tried.push(next);
        // One agent's HOME holds its login, so the next gets a new one.
        run = await runAgent(context, sandbox, next, { ...task, home: undefined });
      }
      return run;
    },
  };
}
