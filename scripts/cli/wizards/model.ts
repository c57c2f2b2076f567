/** `loop init --model`: saves a model and its key, tests it with one call, and gives it the roles that have no model. */

import { type Env, messageOf, printable, usageError } from '../../../agents/api/basics.ts';
import type { Runtime } from '../../../agents/api/home.ts';
import {
  billerOf,
  contextWindowOf,
  costOf,
  DEFAULT_MODELS,
  listModels,
  NO_TOKENS,
  setConfig,
  setEnv,
  USUAL_KEYS,
} from '../../../agents/api/setup.ts';
import type { ModelConfig, Price } from '../../../schemas/index.ts';
import { oneOf } from '../arguments.ts';
import { ask } from '../ask.ts';
import { printLine } from '../terminal.ts';
import { testAgent } from './test-call.ts';

const MODELS_SHOWN = 20;
/** The share of a local model's window that the conversation may fill. The rest is for the reply. */
const PROMPT_SHARE = 0.75;
/** With a smaller window, the built-in agent forgets a file soon after it has read it. */
const SMALLEST_USEFUL_WINDOW = 32_000;

const compatiblePreset = (base_url?: string, api_key_env?: string): Partial<ModelConfig> => ({
  provider: 'openai-compatible',
  base_url,
  api_key_env,
});

/** A local model is free, and on a CPU it can take minutes to read a prompt. */
const localPreset = (base_url: string): Partial<ModelConfig> => ({
  ...compatiblePreset(base_url),
  price: { input: 0, output: 0 },
  timeout: '10m',
});

const PRESETS: Record<string, Partial<ModelConfig>> = {
  anthropic: { provider: 'anthropic', model: DEFAULT_MODELS.anthropic, api_key_env: USUAL_KEYS.anthropic },
  openai: { provider: 'openai', model: DEFAULT_MODELS.openai, api_key_env: USUAL_KEYS.openai },
  google: { provider: 'google', model: DEFAULT_MODELS.google, api_key_env: USUAL_KEYS.google },
  ollama: localPreset('http://127.0.0.1:11434/v1'),
  'llama.cpp': localPreset('http://127.0.0.1:8080/v1'),
  openrouter: compatiblePreset('https://openrouter.ai/api/v1', 'OPENROUTER_API_KEY'),
  groq: compatiblePreset('https://api.groq.com/openai/v1', 'GROQ_API_KEY'),
  minimax: compatiblePreset('https://api.minimax.io/v1', 'MINIMAX_API_KEY'),
  'openai-compatible': compatiblePreset(undefined, 'MODEL_API_KEY'),
};

const ROLES = ['observer', 'condenser', 'planner', 'verifier', 'research', 'browser', 'messaging', 'chat'] as const;

/** The current models of these providers can all see. Of any other server's, that is not known. */
const canSee = ({ provider }: ModelConfig): boolean => provider !== 'openai-compatible';

/** The preset for any other server. Its URL is asked for, and it may have no key. */
const OTHER_SERVER = 'openai-compatible';

async function askRequired(question: string): Promise<string> {
  const answer = await ask(question);
  if (!answer) throw usageError('usage', `There was no answer to "${question}"`, 'Nothing was changed. Run it again.');
  return answer;
}

async function askPrice(model: string): Promise<Price> {
  const answer = await askRequired(`USD for a million input and output tokens of ${model}, such as "3 15" or "0 0":`);
  const [input, output] = answer.split(/[\s,]+/).map(Number);
  if (input !== undefined && output !== undefined && input >= 0 && output >= 0) return { input, output };
  throw usageError('usage', 'A price is two numbers.', 'Run it again.');
}

/** From the environment, or else from the user. Undefined if the server needs none. */
async function obtainKey(provider: string, variable: string | undefined, env: Env): Promise<string | undefined> {
  if (!variable) return undefined;
  const key = env[variable] || (await ask(`${variable}:`, { secret: true }));
  if (key) return key;
  if (provider === OTHER_SERVER) return undefined;
  throw usageError('usage', `${provider} needs a key.`, `Run it again, and paste ${variable}.`);
}

async function hasPublishedPrice(model: ModelConfig): Promise<boolean> {
  const provider = billerOf(model);
  if (!provider) return false;
  const cost = await costOf({ model: model.model, provider }, NO_TOKENS);
  return cost !== undefined;
}

const tell = (text: string): void => printLine('stderr', printable(text));

/** Empty if the provider does not say. A key may be barred from the list and still work, so the test call decides. */
async function offeredModels({ settings, clock }: Runtime, model: ModelConfig, key?: string): Promise<string[]> {
  try {
    return await listModels(model, key, settings.env, clock.now());
  } catch (error) {
    const cause = error instanceof Error && error.cause ? error.cause : error;
    tell(`The provider’s list of models could not be read. ${settings.secrets.redact(messageOf(cause))}`);
    return [];
  }
}

/** `usual` is the preset's model. A script, which has no terminal, gets that without a question if it is still offered. */
async function pickModel(offered: string[], usual: string | undefined): Promise<string> {
  if (!offered.length) return usual ?? askRequired('The model’s name:');
  const suggested = usual && offered.includes(usual) ? usual : undefined;
  if (suggested && !process.stdin.isTTY) return suggested;
  if (usual && !suggested) tell(`The provider does not offer ${usual}.`);
  const names = suggested ? [suggested, ...offered.filter((name) => name !== suggested)] : offered;
  const shown = names.slice(0, MODELS_SHOWN);
  for (const [index, name] of shown.entries()) tell(`${String(index + 1).padStart(3)}  ${name}`);
  if (names.length > shown.length) tell(`It has ${names.length - shown.length} more, which you can give by name.`);
  const question = 'The model’s number or name';
  const answer = suggested ? (await ask(`${question} [1]:`)) || '1' : await askRequired(`${question}:`);
  if (!/^\d+$/.test(answer)) return answer;
  const chosen = shown[Number(answer) - 1];
  if (chosen) return chosen;
  throw usageError('usage', `No model has the number ${answer}.`, 'Nothing was changed. Run it again.');
}

/** Starts from the provider's preset, and asks for what is missing. It writes nothing. */
async function chooseModel(
  runtime: Runtime,
  typed: string,
  baseUrl: string | undefined,
): Promise<{ model: ModelConfig; key: string | undefined }> {
  const [typedProvider = '', ...nameParts] = typed.split('/');
  const provider = oneOf('--model', typedProvider, Object.keys(PRESETS));
  // The fields that are still missing after this function have defaults in the schema.
  const model = { ...PRESETS[provider] } as ModelConfig;

  const key = await obtainKey(provider, model.api_key_env, runtime.settings.env);
  if (!key) model.api_key_env = undefined;
  model.base_url = baseUrl ?? model.base_url;
  const hasServer = provider !== OTHER_SERVER || model.base_url !== undefined;
  const named = nameParts.join('/');
  const offered = hasServer && !named ? await offeredModels(runtime, model, key) : [];
  model.model = named || (await pickModel(offered, model.model));
  if (!hasServer) model.base_url = await askRequired('The server’s URL, such as http://127.0.0.1:8000/v1:');
  if (!(await hasPublishedPrice(model))) model.price ??= await askPrice(model.model);
  return { model, key };
}

/** Keeps the conversation within a local server's window. Returns a note for the user, which may be empty. */
async function fitToWindow({ settings }: Runtime, model: ModelConfig): Promise<string> {
  const window = billerOf(model) ? undefined : await contextWindowOf(model, settings.env);
  if (!window) return '';
  const tokens = Math.max(1000, Math.floor(window * PROMPT_SHARE));
  await setConfig(settings.home, 'agents', ['models', 'main', 'context_tokens'], tokens);
  const fact = ` Its window is ${window} tokens, so context_tokens is ${tokens}.`;
  if (window >= SMALLEST_USEFUL_WINDOW) return fact;
  const cure = 'OLLAMA_CONTEXT_LENGTH=64000 for Ollama, or `-c 64000` for llama.cpp';
  return `${fact} That is too small for most work on code: start the server with ${cure}, and run this again.`;
}

/** `typed` is PROVIDER or PROVIDER/MODEL. Returns a note for the user. */
export async function setUpModel(runtime: Runtime, typed: string, baseUrl: string | undefined): Promise<string> {
  const { home, config } = runtime.settings;
  const { model, key } = await chooseModel(runtime, typed, baseUrl);

  if (key && model.api_key_env) setEnv(home, model.api_key_env, key);
  // The round trip through JSON drops the fields that are undefined.
  await setConfig(home, 'agents', ['models', 'main'], JSON.parse(JSON.stringify(model)));
  if (!config.agents.agents.builtin) {
    await setConfig(home, 'agents', ['agents', 'builtin'], { kind: 'builtin', model: 'main' });
  }
  await testAgent(runtime, 'builtin');
  const aboutWindow = await fitToWindow(runtime, model);

  // The roles come last, so that a model that does not answer is given none.
  const roles = canSee(model) ? ([...ROLES, 'vision'] as const) : ROLES;
  const freeRoles = roles.filter((role) => !config.agents.roles[role]);
  for (const role of freeRoles) await setConfig(home, 'agents', ['roles', role], 'main');
  const aboutPictures =
    canSee(model) || config.agents.roles.vision ? '' : ' If it can see pictures, set roles.vision to main.';
  return `${model.model} answers. It is "main" in config/agents.yaml, with its roles and the built-in agent.${aboutWindow}${aboutPictures}`;
}
