/** Chooses a login that works unattended, for an agent that has an adapter. */

import type { OwnSettings, Provider } from '../../../agents/api/agent-setup.ts';
import {
  ownersPath,
  PROVIDERS,
  parseEnv,
  parseLogin,
  providerNameFor,
  readUserFile,
} from '../../../agents/api/agent-setup.ts';
import { type Env, LoopError } from '../../../agents/api/basics.ts';
import { ADAPTERS } from '../../../agents/api/setup.ts';
import { oneOf } from '../arguments.ts';
import { ask } from '../ask.ts';
import type { Say } from '../command.ts';

export type KnownKind = Exclude<keyof typeof ADAPTERS, 'command' | 'acp'>;
export type Variables = Record<string, string>;

export interface LoginChoice {
  kind: KnownKind;
  env: Env;
  /** The program's own settings, with any model and server that the owner has named in their place. */
  own: OwnSettings;
  say: Say;
}

const CLAUDE_TOKEN = 'CLAUDE_CODE_OAUTH_TOKEN';

/** Stands for the key of a server that needs none. */
export const NO_KEY = 'none';

/** The providers whose keys the program can use. */
function providersFor(kind: KnownKind): Provider[] {
  const { keyVariable } = ADAPTERS[kind];
  return PROVIDERS.filter(({ variable }) => !keyVariable || variable === keyVariable);
}

/** The provider that the agent's model belongs to, if that shows. */
export function providerOfModel({ kind, own }: Pick<LoginChoice, 'kind' | 'own'>): Provider | undefined {
  const name = kind === 'hermes' ? own.preferences?.provider : own.model?.split('/')[0];
  return providersFor(kind).find((provider) => providerNameFor(kind, provider) === name);
}

/** Hermes keeps its keys in a file of its own, which a run does not see. */
function variablesInReach({ kind, env }: LoginChoice): Env {
  if (kind !== 'hermes') return env;
  const file = ownersPath(ADAPTERS.hermes, '.hermes/.env', env);
  const bytes = readUserFile(file);
  return bytes ? { ...parseEnv(bytes, file), ...env } : env;
}

function keyThatIsSet(choice: LoginChoice): Variables | undefined {
  const env = variablesInReach(choice);
  const wanted = providerOfModel(choice);
  for (const { variable } of wanted ? [wanted] : providersFor(choice.kind)) {
    const key = env[variable];
    if (key) return { [variable]: key };
  }
  return undefined;
}

function hasUsableLoginFile(choice: LoginChoice): boolean {
  const { kind, env, own } = choice;
  const { loginFile } = ADAPTERS[kind];
  // Claude Code's own login expires, and on macOS it is in the keychain.
  if (kind === 'claude' || !loginFile) return false;
  const login = parseLogin(readUserFile(ownersPath(ADAPTERS[kind], loginFile, env)));
  if (!login) return false;
  // Gemini CLI's login for personal accounts has ended, and leaves its file behind.
  if (kind === 'gemini') return Boolean(env.GOOGLE_CLOUD_PROJECT) || !keyThatIsSet(choice);
  if (kind === 'hermes') return !providerOfModel(choice) || !keyThatIsSet(choice);
  if (kind === 'opencode' && own.model) return Object.hasOwn(login, own.model.split('/')[0] ?? '');
  return true;
}

/** A key is stored under its own provider's name, since under another it would be sent to that other provider. */
async function providerOfKey(choice: LoginChoice, key: string): Promise<Provider> {
  const { kind, env } = choice;
  const usable = providersFor(kind);
  const hasOwnServer = Boolean(env[ADAPTERS[kind].urlVariable ?? '']);
  const serversOwn = usable.find(({ name }) => usable.length === 1 || name === 'openai');
  if (hasOwnServer && serversOwn) return serversOwn;
  const recognised = PROVIDERS.find(({ keyPattern }) => keyPattern?.test(key));
  if (recognised && !usable.includes(recognised)) {
    const message = `That is a key of ${recognised.name}, which ${kind} cannot use. Nothing was stored.`;
    throw new LoopError('no_login', message, `Paste a key of ${usable[0]?.name}, or set up another agent.`);
  }
  const known = recognised ?? (usable.length === 1 ? usable[0] : providerOfModel(choice));
  if (known) return known;
  const names = usable.map(({ name }) => name);
  const answer = oneOf('The key’s provider', await ask(`Whose key is it (${names.join(', ')})?`), names);
  return usable[names.indexOf(answer)] as Provider;
}

/** Undefined if nothing is entered. */
async function askForLogin(choice: LoginChoice): Promise<Variables | undefined> {
  const { kind, say } = choice;
  const isClaude = kind === 'claude';
  if (isClaude) say('For a subscription, run `claude setup-token` and paste its token here. Or paste an API key.');
  else say(`${ADAPTERS[kind].loginHint} Or paste the key here.`);
  const secret = await ask('Token or key:', { secret: true });
  if (!secret) return undefined;
  const isApiKey = PROVIDERS.some(({ keyPattern }) => keyPattern?.test(secret)) && !secret.startsWith('sk-ant-oat');
  if (isClaude && !isApiKey) return { [CLAUDE_TOKEN]: secret };
  const { variable } = await providerOfKey(choice, secret);
  return { [variable]: secret };
}

/** The agent is given a key even if its server needs none, so that the owner's login is not sent there. */
async function keyForServer(
  choice: LoginChoice,
  { baseUrl, keyVariable = '' }: NonNullable<OwnSettings['server']>,
): Promise<Variables> {
  const known = variablesInReach(choice)[keyVariable];
  if (known && keyVariable.endsWith('_KEY')) return { [keyVariable]: known };
  const key = known ?? (await ask(`The key for ${baseUrl}, or nothing if it needs none:`, { secret: true }));
  return { [`${choice.kind.toUpperCase()}_SERVER_KEY`]: key || NO_KEY };
}

/** A subscription is preferred to an API key, so that set-up never starts paid billing unasked. */
export async function chooseLogin(choice: LoginChoice): Promise<Variables> {
  const { kind, env, own } = choice;
  if (own.server) return keyForServer(choice, own.server);
  const token = env[CLAUDE_TOKEN];
  if (kind === 'claude' && token) return { [CLAUDE_TOKEN]: token };
  if (hasUsableLoginFile(choice)) {
    const project = kind === 'gemini' && env.GOOGLE_CLOUD_PROJECT;
    return project ? { GOOGLE_CLOUD_PROJECT: project } : {};
  }
  const variables = keyThatIsSet(choice) ?? (await askForLogin(choice));
  if (!variables) throw new LoopError('no_login', `${kind} has no login.`, ADAPTERS[kind].loginHint);
  return variables;
}

/** For an agent whose login does not work. `failed` names the variables that it has. Undefined if there is no other. */
export async function chooseAnotherLogin(choice: LoginChoice, failed: string[]): Promise<Variables | undefined> {
  if (choice.own.server) return undefined;
  const key = keyThatIsSet(choice);
  const [variable] = Object.keys(key ?? {});
  if (variable && !failed.includes(variable)) {
    // For most people Gemini CLI has no subscription to go back to.
    if (choice.kind === 'gemini') return key;
    const answer = await ask(`Use ${variable} in its place, which is billed by use? (y/N)`);
    if (/^y/i.test(answer)) return key;
  }
  return askForLogin(choice);
}
