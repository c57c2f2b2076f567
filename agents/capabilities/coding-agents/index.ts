import type { AgentRun, AgentTask, CodingAgents } from '../../../executors/capabilities/coding-agents.ts';
import { failed, needsSetup, Setback } from '../../../executors/contract.ts';
import type { AgentConfig, Blocked } from '../../../schemas/index.ts';
import { reserveCall, settleCall } from '../../loops/spending.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { createArtifacts } from '../../store/artifacts.ts';
import type { CallContext } from '../context.ts';
import { costOf } from '../prices.ts';
import { createSandbox } from '../sandbox/index.ts';
import type { Adapter, Reading } from './adapter.ts';
import { adapterOf, candidates, obstacleTo, pauseAgent, unpauseAgent } from './availability.ts';
import { isMetered } from './login.ts';
import { runProcess } from './process.ts';

const NO_AGENT = needsSetup(
  'No coding agent is configured.',
  '`loop init` lists the agents on PATH, and `loop init --agent NAME` sets one up.',
);

async function costOfRun(config: AgentConfig, { tokens, usd, model, failure }: Reading): Promise<number | undefined> {
  if (usd !== undefined && !config.price) return usd;
  if (tokens && (tokens.input || tokens.output))
    return costOf({ model: model ?? config.model, price: config.price }, tokens);
  // The provider turned it away.
  return failure && ['login', 'usage_limit', 'outage'].includes(failure.kind) ? 0 : undefined;
}

/** The first that can run, or why the first cannot. A login that has expired never moves work to paid billing. */
function choose(runtime: Runtime, named: string | null, tried: string[] = []): string | Blocked {
  const { agents } = runtime.config.agents;
  let first: Blocked | undefined;
  let mayPay = true;
  for (const name of candidates(runtime, named)) {
    const [obstacle, config] = [obstacleTo(runtime, name), agents[name]];
    const isFree = config && !isMetered(config);
    if (!obstacle && !tried.includes(name) && (mayPay || isFree)) return name;
    if (obstacle?.waiting_for === 'setup' && isFree) mayPay = false;
    first ??= obstacle ?? undefined;
  }
  return first ?? NO_AGENT;
}

export function createCodingAgents(setting: CallContext): CodingAgents {
  const { runtime, scratch, signal, subject } = setting;
  const { store } = runtime;
  const sandbox = createSandbox(runtime, scratch, signal);
  const artifacts = createArtifacts(store.folder, runtime.secrets.redact);

  async function runOne(agent: string, task: AgentTask): Promise<AgentRun & { mayFallBack: boolean }> {
    const config = runtime.config.agents.agents[agent] as AgentConfig;
    if (config.kind === 'builtin') {
      // Each of its calls is reserved and settled by itself.
      const run = await (await import('./builtin/index.ts')).runBuiltin(setting, sandbox, config, task);
      return {
        ...run,
        agent,
        log: await artifacts.save(`${agent}.log`, run.log),
        mayFallBack: run.setback?.kind === 'blocked',
      };
    }
    const about = {
      loop: subject.loop,
      action: subject.attempt,
      kind: 'agent',
      name: agent,
      model: config.model ?? null,
      role: null,
    } as const;
    const prompt = await artifacts.save('brief.md', task.brief);
    const needs = isMetered(config) ? { share: task.share ?? 1 } : null;
    const call = await store.transact((tx) => reserveCall(tx, { ...about, prompt, needs }, runtime.config.policies));
    const reading = await runProcess(
      setting,
      sandbox,
      { adapter: adapterOf(config) as Adapter, config, maxUsd: call.usd || undefined },
      task,
    );
    const { answer, failure, tokens = null, model = call.model } = reading;
    const [log, usd] = [
      await artifacts.save(`${agent}.log`, reading.log),
      needs ? await costOfRun(config, reading) : undefined,
    ];
    const setback = await store.transact((tx) => {
      settleCall(tx, subject.attempt, call, { tokens, model, usd, reply: log });
      if (failure?.kind === 'login' || failure?.kind === 'usage_limit')
        return pauseAgent(runtime, tx, agent, config, failure);
      unpauseAgent(tx, agent);
      return failure
        ? failed({
            code: `agent_${failure.kind}`,
            message: `The agent ${agent} did not finish (${failure.kind}): ${failure.message}`,
            retryable: failure.kind !== 'refusal',
          })
        : null;
    });
    return { agent, answer, log, setback, mayFallBack: setback?.kind === 'blocked' || failure?.kind === 'outage' };
  }

  return {
    unavailable(agent) {
      const chosen = choose(runtime, agent);
      return typeof chosen === 'string' ? sandbox.unavailable() : chosen;
    },
    async run(task) {
      let chosen = choose(runtime, task.agent);
      if (typeof chosen !== 'string') throw new Setback(chosen);
      for (const tried = [chosen]; ; tried.push(chosen)) {
        // One agent's HOME holds its login, so the next gets a new one.
        const run = await runOne(chosen, tried.length > 1 ? { ...task, home: undefined } : task);
        chosen = run.mayFallBack ? choose(runtime, task.agent, tried) : NO_AGENT;
        if (typeof chosen !== 'string') return run;
      }
    },
  };
}
