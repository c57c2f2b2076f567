/** `loop init --agent`: configures an agent with a login that works unattended, and tests it with one call. */

import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { type Env, findProgram, LoopError, usageError } from '../../../agents/api/basics.ts';
import type { Runtime, Settings } from '../../../agents/api/home.ts';
import { ADAPTERS, setConfig, setEnv } from '../../../agents/api/setup.ts';
import { oneOf } from '../arguments.ts';
import { ask } from '../ask.ts';
import type { Say } from '../command.ts';
import { testAgent } from './test-call.ts';

type Kind = Exclude<keyof typeof ADAPTERS, 'command'>;
type Variables = Record<string, string>;

const KINDS = Object.keys(ADAPTERS).filter((kind) => kind !== 'command') as Kind[];
const CLAUDE_TOKEN = 'CLAUDE_CODE_OAUTH_TOKEN';

const isOnPath = (kind: Kind): boolean => Boolean(findProgram(ADAPTERS[kind].program, process.env.PATH));

const keyVariableOf = (kind: Kind): string => ADAPTERS[kind].keyVariable ?? 'OPENAI_API_KEY';

/** A note that names the agents that are installed and not configured, if there are any. */
export function suggestAgents({ config }: Settings): string[] {
  const configured = Object.values(config.agents.agents).map(({ kind }) => kind);
  const found = KINDS.filter((kind) => !configured.includes(kind) && isOnPath(kind));
  if (!found.length) return [];
  return [`Agents on PATH: ${found.join(', ')}. None is used until you run \`loop init --agent NAME\`.`];
}

function hasUsableLoginFile(kind: Kind): boolean {
  // Claude Code's own login expires, and on macOS it is in the keychain.
  if (kind === 'claude') return false;
  const { loginFile } = ADAPTERS[kind];
  return loginFile ? existsSync(join(homedir(), loginFile)) : false;
}

async function askForLogin(kind: Kind, say: Say): Promise<Variables> {
  const { loginHint } = ADAPTERS[kind];
  const isClaude = kind === 'claude';
  if (isClaude) say('For a subscription, run `claude setup-token` and paste its token here. Or paste an API key.');
  else say(`${loginHint} Or paste the key here.`);
  const secret = await ask('Token or key:', { secret: true });
  if (!secret) throw new LoopError('no_login', `${kind} has no login.`, loginHint);
  if (isClaude && !secret.startsWith('sk-ant-api')) return { [CLAUDE_TOKEN]: secret };
  return { [keyVariableOf(kind)]: secret };
}

/** A subscription is preferred to an API key, so that set-up never starts paid billing unasked. */
async function chooseLogin(kind: Kind, env: Env, say: Say): Promise<Variables> {
  const token = env[CLAUDE_TOKEN];
  if (kind === 'claude' && token) return { [CLAUDE_TOKEN]: token };
  if (hasUsableLoginFile(kind)) return {};
  const key = env[keyVariableOf(kind)];
  if (key) return { [keyVariableOf(kind)]: key };
  return askForLogin(kind, say);
}

/** Adds the agent to config/agents.yaml, and its variables to .env, where the timer finds them. */
async function configureAgent({ home, env }: Settings, name: string, say: Say): Promise<void> {
  const kind = oneOf('--agent', name, KINDS);
  if (!isOnPath(kind)) throw usageError('no_agent', `${kind} is not on PATH.`, 'Install it, and run this again.');
  const variables: Variables = {};
  const { urlVariable } = ADAPTERS[kind];
  if (urlVariable && env[urlVariable]) variables[urlVariable] = env[urlVariable];
  Object.assign(variables, await chooseLogin(kind, env, say));
  for (const [variable, value] of Object.entries(variables)) setEnv(home, variable, value);
  await setConfig(home, 'agents', ['agents', name], { kind, env: Object.keys(variables) });
}

/** An agent that is already configured is only tested. Returns a note for the user. */
export async function setUpAgent(runtime: Runtime, name: string, say: Say): Promise<string> {
  const { settings } = runtime;
  if (!Object.hasOwn(settings.config.agents.agents, name)) await configureAgent(settings, name, say);
  say(`Asking ${name} for one word, inside the sandbox…`);
  await testAgent(runtime, name);
  const billedKey = settings.config.agents.agents[name]?.env.find((variable) => variable.endsWith('_KEY'));
  if (!billedKey) return `The agent ${name} works unattended.`;
  return `The agent ${name} works unattended, and is billed to ${billedKey} within the budget.`;
}
