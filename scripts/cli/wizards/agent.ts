/** `loop init --agent`: configures an agent with a login that works unattended, and tests it with one call. */

import {
  findPrice,
  isCredentialName,
  isLoggedOut,
  isMetered,
  readOwnSettings,
} from '../../../agents/api/agent-setup.ts';
import { type Env, findProgram, usageError } from '../../../agents/api/basics.ts';
import type { Runtime, Settings } from '../../../agents/api/home.ts';
import { ADAPTERS, setConfig, setEnv } from '../../../agents/api/setup.ts';
import type { AgentConfig } from '../../../schemas/index.ts';
import { oneOf } from '../arguments.ts';
import { ask } from '../ask.ts';
import type { Say } from '../command.ts';
import { parseCommandLine } from './agent-command.ts';
import type { KnownKind, LoginChoice, Variables } from './agent-login.ts';
import { chooseAnotherLogin, chooseLogin, NO_KEY } from './agent-login.ts';
import { askForPrice, chooseModel } from './agent-model.ts';
import { testAgent } from './test-call.ts';

export interface AgentOptions {
  command?: string;
  agentModel?: string;
  agentEnv?: string[];
  allowHost?: string[];
}

/** What is to be written: settings for the agent's entry in config/agents.yaml, and variables for .env. */
interface Changes {
  settings: Partial<AgentConfig>;
  variables: Variables;
}

const KINDS = Object.keys(ADAPTERS) as (keyof typeof ADAPTERS)[];
const UNSET = { args: [], env: [], allow_hosts: [], allow_read: [], max_turns: 1 };

const isKnown = (kind: AgentConfig['kind']): kind is KnownKind => kind !== 'builtin' && ADAPTERS[kind].program !== '';

const isOnPath = (kind: KnownKind): boolean => Boolean(findProgram(ADAPTERS[kind].program, process.env.PATH));

/** A note that names the agents that are installed and not configured, if there are any. */
export function suggestAgents({ config }: Settings): string[] {
  const configured = Object.values(config.agents.agents).map(({ kind }) => kind);
  const found = KINDS.filter((kind) => isKnown(kind) && !configured.includes(kind) && isOnPath(kind));
  if (!found.length) return [];
  return [`Agents on PATH: ${found.join(', ')}. None is used until you run \`loop init --agent NAME\`.`];
}

/** Those of these variables that are set. */
function valuesOf(names: (string | undefined)[], env: Env): Variables {
  return Object.fromEntries(names.flatMap((name) => (name && env[name] ? [[name, env[name]]] : [])));
}

function changesFromOptions({ command, agentModel, agentEnv, allowHost }: AgentOptions, env: Env): Changes {
  const unset = agentEnv?.find((name) => !env[name]);
  if (unset !== undefined) {
    // What was typed may be a key, or hold one.
    const which = /^[A-Z][A-Z\d_]*$/.test(unset) ? unset : 'A variable that --agent-env names';
    throw usageError('usage', `${which} is not set.`, 'Export it, and give --agent-env only its name.');
  }
  const badHost = allowHost?.find((host) => !/^(\*\.)?[\w.-]+(:\d+)?$/.test(host));
  if (badHost !== undefined)
    throw usageError(
      'usage',
      `"${badHost}" is not a host.`,
      'Give a name such as api.example.com, with a port if need be.',
    );
  const settings: Changes['settings'] = {};
  if (command !== undefined) settings.command = parseCommandLine(command);
  if (agentModel) settings.model = agentModel;
  if (agentEnv) settings.env = agentEnv;
  if (allowHost) settings.allow_hosts = allowHost;
  return { settings, variables: valuesOf(agentEnv ?? [], env) };
}

/**
 * The variables and hosts that the options name come after those that the agent has. Its keys are saved too, since the test
 * would otherwise pass on one that only this shell has.
 */
function addedTo(agent: AgentConfig, changes: Changes, env: Env): Changes {
  const settings = { ...changes.settings };
  for (const key of ['env', 'allow_hosts'] as const) {
    const added = settings[key];
    if (added) settings[key] = [...new Set([...agent[key], ...added])];
  }
  return { settings, variables: { ...valuesOf(agent.env.filter(isCredentialName), env), ...changes.variables } };
}

function loginChoiceFor(kind: KnownKind, { model, base_url }: Changes['settings'], env: Env, say: Say): LoginChoice {
  const own = readOwnSettings(ADAPTERS[kind], env);
  const hasUrlVariable = Boolean(env[ADAPTERS[kind].urlVariable ?? '']);
  const server = base_url ? { baseUrl: base_url } : own.server;
  return { kind, env, say, own: { ...own, model: model ?? own.model, server: hasUrlVariable ? undefined : server } };
}

/** Adds a login to the changes, with the model and the price that go with it. */
async function withLogin({ settings, variables }: Changes, choice: LoginChoice, login: Variables): Promise<Changes> {
  const { kind, env, own } = choice;
  const { urlVariable, movedBy = {} } = ADAPTERS[kind];
  const passed = { ...valuesOf([urlVariable], env), ...variables, ...login };
  const entry = { ...settings, env: [...new Set([...(settings.env ?? []), ...Object.keys(passed)])] };
  if (own.server) entry.base_url = own.server.baseUrl;
  if (Object.values(login).includes(NO_KEY)) entry.price = { input: 0, output: 0 };
  const isPaid = (): boolean => isMetered({ ...UNSET, ...entry, kind }, env);
  const model = entry.model ?? (await chooseModel(choice, entry.env, isPaid()));
  if (model) entry.model = model;
  const price = model && isPaid() && !entry.price ? await askForPrice(model) : undefined;
  if (price) entry.price = price;
  // The timer must look for the login where this shell does. The XDG folders concern other programs too.
  const folders = Object.values(movedBy).filter((name) => !name.startsWith('XDG_'));
  return { settings: entry, variables: { ...valuesOf(folders, env), ...passed } };
}

async function describeNewAgent({ env }: Settings, name: string, options: AgentOptions, say: Say): Promise<Changes> {
  const kind = oneOf('--agent', name, KINDS);
  if (!isKnown(kind)) {
    const command = options.command ?? (await ask('Its command line:'));
    const { settings, variables } = changesFromOptions({ ...options, command }, env);
    return { settings: { kind, ...settings }, variables };
  }
  if (!options.command && !isOnPath(kind))
    throw usageError('no_agent', `${kind} is not on PATH.`, 'Install it, and run this again.');
  const { settings, variables } = changesFromOptions(options, env);
  const choice = loginChoiceFor(kind, settings, env, say);
  const hasCredential = Object.keys(variables).some(isCredentialName);
  return withLogin(
    { settings: { kind, ...settings }, variables },
    choice,
    hasCredential ? {} : await chooseLogin(choice),
  );
}

/** The variables go in .env, where the timer finds them. */
async function saveChanges(owner: Settings, name: string, { settings, variables }: Changes): Promise<void> {
  const { home, config } = owner;
  for (const [variable, value] of Object.entries(variables)) setEnv(home, variable, value);
  if (!Object.hasOwn(config.agents.agents, name)) return setConfig(home, 'agents', ['agents', name], settings);
  for (const [key, value] of Object.entries(settings)) await setConfig(home, 'agents', ['agents', name, key], value);
}

/** False if the owner has no other login to give it. */
async function replaceLogin(owner: Settings, name: string, say: Say): Promise<boolean> {
  const agent = owner.config.agents.agents[name];
  if (!agent || !isKnown(agent.kind)) return false;
  say(`The login that ${name} has does not work.`);
  const choice = loginChoiceFor(agent.kind, agent, owner.env, say);
  const login = await chooseAnotherLogin(choice, agent.env);
  if (!login) return false;
  const settings: Changes['settings'] = { env: agent.env.filter((variable) => !isCredentialName(variable)) };
  if (agent.model) settings.model = agent.model;
  if (agent.price) settings.price = agent.price;
  await saveChanges(owner, name, await withLogin({ settings, variables: {} }, choice, login));
  return true;
}

async function describeBilling({ config, env }: Settings, name: string): Promise<string> {
  const agent = config.agents.agents[name];
  const works = `The agent ${name} works unattended`;
  if (!agent || agent.kind === 'builtin' || !isMetered(agent, env)) return `${works}.`;
  const key = agent.env.find((variable) => variable.endsWith('_KEY'));
  if (key && env[key] === NO_KEY) return `${works}.`;
  const billing = `${works}, and is billed to ${key ?? 'the key in its login'} within the budget.`;
  if (agent.kind === 'claude' || (await findPrice(agent, [agent.model]))) return billing;
  const remedy = `Set agents.${name}.price in config/agents.yaml.`;
  return `${billing} Its price is not known, so a run whose cost it does not report counts as all of its budget. ${remedy}`;
}

/** An agent that is already configured is changed only as the options say, or if its login fails. Returns a note. */
export async function setUpAgent(runtime: Runtime, name: string, options: AgentOptions, say: Say): Promise<string> {
  const { settings } = runtime;
  const { agents } = settings.config.agents;
  const existing = Object.hasOwn(agents, name) ? agents[name] : undefined;
  const changes = existing
    ? addedTo(existing, changesFromOptions(options, settings.env), settings.env)
    : await describeNewAgent(settings, name, options, say);
  await saveChanges(settings, name, changes);
  say(`Asking ${name} for one word, inside the sandbox…`);
  try {
    await testAgent(runtime, name);
  } catch (error) {
    const hasAnotherLogin = existing && isLoggedOut(runtime, name) && (await replaceLogin(settings, name, say));
    if (!hasAnotherLogin) throw error;
    await testAgent(runtime, name);
  }
  return describeBilling(settings, name);
}
