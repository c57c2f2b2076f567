/** Which agents may be started: configured, installed, logged in and within their limits. */

import { needsSetup } from '../../../executors/contract.ts';
import type { AgentConfig, AgentPause, AgentsConfig, Blocked } from '../../../schemas/index.ts';
import { findProgram } from '../../base/programs.ts';
import { oneLine } from '../../base/text.ts';
import { DAY, instant, localTime, MINUTE } from '../../base/time.ts';
import { agentSubject } from '../../policy/incidents.ts';
import type { CallContext } from '../context.ts';
import type { Adapter } from './adapter.ts';
import { ADAPTERS } from './adapters/index.ts';
import type { AgentFailure } from './failures.ts';
import { credentialVariables, loginDigest } from './login.ts';
import { commandOf } from './process.ts';

export type AgentSurroundings = Pick<CallContext, 'home' | 'config' | 'env' | 'secrets' | 'clock' | 'agentUsage'>;

/** For a limit that gives no reset time. */
const USUAL_LIMIT_MS = 30 * MINUTE;

export const adapterOf = ({ kind }: AgentConfig): Adapter | undefined =>
  kind === 'builtin' ? undefined : ADAPTERS[kind];

/** The agents to try, in order: the one that was named, or else the configured order, or else the first. */
export function candidateAgents({ agents, order }: AgentsConfig, named: string | null): string[] {
  if (named) return [named];
  return order.length ? order : Object.keys(agents).slice(0, 1);
}

function missingSetup({ home, env }: AgentSurroundings, name: string, agent: AgentConfig): Blocked | null {
  const adapter = adapterOf(agent);
  const program = adapter && commandOf(adapter, agent, home)[0];
  if (program && !findProgram(program, process.env.PATH)) {
    const hint = 'Install it. If the timer cannot find it, run `loop timer install` again.';
    return needsSetup(`The agent ${name} needs ${program}, which is not on PATH.`, hint);
  }
  const keys = agent.kind === 'command' ? [] : credentialVariables(agent);
  if (keys.length && !keys.some((key) => env[key]))
    return needsSetup(`The agent ${name} needs ${keys.join(' or ')}, which is not set.`, 'Put it in the home’s .env.');
  return null;
}

/** What a paused agent's loops wait for. */
export function waitFor(name: string, { login: _, ...pause }: AgentPause): Blocked {
  return { kind: 'blocked', subject: agentSubject(name), ...pause };
}

/** A pause with a time ends at that time. Any other ends when the agent's login or settings change. */
function activePause({ env, clock, agentUsage }: AgentSurroundings, name: string, agent: AgentConfig): Blocked | null {
  const pause = agentUsage.pauseOf(name);
  if (!pause) return null;
  const isActive = pause.until
    ? pause.until > instant(clock.now())
    : pause.login === loginDigest(adapterOf(agent), agent, env);
  return isActive ? waitFor(name, pause) : null;
}

function dailyLimit({ clock, agentUsage }: AgentSurroundings, name: string, agent: AgentConfig): Blocked | null {
  if (agent.runs_per_day === undefined || agentUsage.runsToday(name) < agent.runs_per_day) return null;
  const now = clock.now();
  const nextMidnightUtc = now - (now % DAY) + DAY;
  return {
    kind: 'blocked',
    waiting_for: 'budget',
    message: `The agent ${name} has had its ${agent.runs_per_day} runs for the day.`,
    hint: 'Raise its runs_per_day in config/agents.yaml, or wait.',
    until: instant(nextMidnightUtc),
  };
}

/** Why the agent cannot be started now, or null if it can. */
export function obstacleTo(surroundings: AgentSurroundings, name: string): Blocked | null {
  const agent = surroundings.config.agents.agents[name];
  if (!agent) {
    const hint = `Run \`loop init --agent ${name}\`, or add it to config/agents.yaml.`;
    return needsSetup(`There is no agent named "${name}".`, hint);
  }
  return (
    missingSetup(surroundings, name, agent) ??
    activePause(surroundings, name, agent) ??
    dailyLimit(surroundings, name, agent)
  );
}

/** The pause that a failed run calls for, or null if the agent may be started again at once. */
export function pauseAfter(
  { env, secrets, clock }: AgentSurroundings,
  name: string,
  agent: AgentConfig,
  failure: AgentFailure | undefined,
): AgentPause | null {
  if (failure?.kind !== 'login' && failure?.kind !== 'usage_limit') return null;
  const cause = oneLine(secrets.redact(failure.message), 200);
  const login = loginDigest(adapterOf(agent), agent, env);
  if (failure.kind === 'login') {
    const hint = adapterOf(agent)?.loginHint ?? 'Check its model’s key.';
    return { waiting_for: 'setup', message: `The agent ${name} is not logged in: ${cause}`, hint, login };
  }
  const now = clock.now();
  const resetsAt = failure.resetsAt || now + USUAL_LIMIT_MS;
  const until = instant(Math.max(resetsAt, now + MINUTE));
  const message = `The agent ${name} has reached a usage limit: ${cause}`;
  return { waiting_for: 'usage_limit', message, hint: `It goes on at ${localTime(until)}.`, until, login };
}
