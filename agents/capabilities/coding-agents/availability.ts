/** Which agents may be started: configured, installed, logged in and within their limits. */

import { needsSetup } from '../../../executors/contract.ts';
import type { AgentConfig, AgentPause, AgentsConfig, Blocked } from '../../../schemas/index.ts';
import { findProgram } from '../../base/programs.ts';
import { oneLine } from '../../base/text.ts';
import { DAY, instant, localTime, MINUTE } from '../../base/time.ts';
import { agentSubject } from '../../policy/incidents.ts';
import { ownersZone } from '../../policy/zones.ts';
import type { CallContext } from '../context.ts';
import type { AgentFailure } from './failures.ts';
import { commandOf } from './job.ts';
import { loginDigest } from './login.ts';
import { adapterOf, credentialVariables, profileOf } from './profile.ts';

export type AgentSurroundings = Pick<CallContext, 'home' | 'config' | 'env' | 'secrets' | 'clock' | 'agentUsage'>;

/** Each kind of limit in words, and how long it is waited out if the agent gives no time. */
const LIMITS = {
  rate_limit: { words: 'has reached a rate limit', usualMs: MINUTE },
  usage_limit: { words: 'has reached a usage limit', usualMs: 30 * MINUTE },
};

/** No allowance is counted over more than a month, so a later time is a mistake. */
const LONGEST_PAUSE_MS = 31 * DAY;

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
  const profile = adapter?.needsModel ? profileOf(agent, env) : undefined;
  if (profile && !profile.config.model && !profile.baseUrl) {
    const hint = `Set agents.${name}.model in config/agents.yaml, as PROVIDER/MODEL.`;
    return needsSetup(`The agent ${name} has no model, and would choose a provider by itself.`, hint);
  }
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
  const isActive = pause.until ? pause.until > instant(clock.now()) : pause.login === loginDigest(agent, env);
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

/** What the owner must put right after a failure of this kind. Undefined if it is not for the owner to mend. */
function setupFault(
  name: string,
  agent: AgentConfig,
  kind: AgentFailure['kind'],
): { words: string; hint: string } | undefined {
  const { loginHint = 'Check its model’s key.', testedVersion, program } = adapterOf(agent) ?? {};
  const setting = (key: string): string => `agents.${name}.${key} in config/agents.yaml`;
  switch (kind) {
    case 'login':
      return { words: 'is not logged in', hint: loginHint };
    case 'credit':
      return {
        words: 'has run out of credit',
        hint: 'Add credit or raise its spending limit at the provider. `loop retry` then goes on at once.',
      };
    case 'model':
      return { words: 'cannot use its model', hint: `Set ${setting('model')} to one that its provider offers you.` };
    case 'host':
      return { words: 'cannot reach its provider', hint: `Add the provider’s host to ${setting('allow_hosts')}.` };
    case 'version': {
      const install = testedVersion ? `Install ${program} ${testedVersion}, which is the tested version` : 'Update it';
      const hint = `${install}, or correct ${setting('command')} and its args. Then run \`loop init --agent ${name}\`.`;
      return { words: 'does not start as it is asked to', hint };
    }
    default:
      return undefined;
  }
}

/** The pause that a failed run calls for, or null if the agent may be started again at once. */
export function pauseAfter(
  { env, secrets, clock, config }: Pick<AgentSurroundings, 'env' | 'secrets' | 'clock' | 'config'>,
  name: string,
  agent: AgentConfig,
  failure: AgentFailure | undefined,
): AgentPause | null {
  if (!failure) return null;
  const { kind, resetsAt } = failure;
  const describe = (words: string): string =>
    `The agent ${name} ${words}: ${oneLine(secrets.redact(failure.message), 200)}`;
  const login = loginDigest(agent, env);
  const fault = setupFault(name, agent, kind);
  if (fault) return { waiting_for: 'setup', message: describe(fault.words), hint: fault.hint, login };
  if (kind !== 'rate_limit' && kind !== 'usage_limit') return null;

  const now = clock.now();
  const { words, usualMs } = LIMITS[kind];
  const stated = Math.min(resetsAt || now + usualMs, now + LONGEST_PAUSE_MS);
  const until = instant(Math.max(stated, now + MINUTE));
  const hint = `It goes on at ${localTime(until, ownersZone(config.policies))}.`;
  return { waiting_for: 'usage_limit', message: describe(words), hint, until, login };
}
