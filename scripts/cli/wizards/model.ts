/** `loop init --model`: saves a model and its key, tests it with one call, and gives it the roles that have no model. */

import { type Env, usageError } from '../../../agents/api/basics.ts';
import type { Runtime } from '../../../agents/api/home.ts';
import { billerOf, costOf, NO_TOKENS, setConfig, setEnv, USUAL_KEYS } from '../../../agents/api/setup.ts';
import type { ModelConfig, Price } from '../../../schemas/index.ts';
import { oneOf } from '../arguments.ts';
import { ask } from '../ask.ts';
import { testAgent } from './test-call.ts';

const FREE = { input: 0, output: 0 };

const compatiblePreset = (base_url?: string, api_key_env?: string, price?: Price): Partial<ModelConfig> => ({
  provider: 'openai-compatible',
  base_url,
  api_key_env,
  price,
});

const PRESETS: Record<string, Partial<ModelConfig>> = {
  anthropic: { provider: 'anthropic', model: 'claude-sonnet-4-5', api_key_env: USUAL_KEYS.anthropic },
  openai: { provider: 'openai', model: 'gpt-5', api_key_env: USUAL_KEYS.openai },
  google: { provider: 'google', model: 'gemini-2.5-pro', api_key_env: USUAL_KEYS.google },
  ollama: compatiblePreset('http://127.0.0.1:11434/v1', undefined, FREE),
  'llama.cpp': compatiblePreset('http://127.0.0.1:8080/v1', undefined, FREE),
  openrouter: compatiblePreset('https://openrouter.ai/api/v1', 'OPENROUTER_API_KEY'),
  groq: compatiblePreset('https://api.groq.com/openai/v1', 'GROQ_API_KEY'),
  minimax: compatiblePreset('https://api.minimax.io/v1', 'MINIMAX_API_KEY'),
  'openai-compatible': compatiblePreset(undefined, 'MODEL_API_KEY'),
};

const ROLES = ['observer', 'condenser', 'planner', 'verifier', 'research', 'browser', 'messaging'] as const;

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

/** Starts from the provider's preset, and asks for what is missing. It writes nothing. */
async function chooseModel(
  typed: string,
  baseUrl: string | undefined,
  env: Env,
): Promise<{ model: ModelConfig; key: string | undefined }> {
  const [provider = '', ...nameParts] = typed.split('/');
  const preset = PRESETS[oneOf('--model', provider, Object.keys(PRESETS))];
  // The fields that are still missing after this function have defaults in the schema.
  const model = { ...preset } as ModelConfig;

  const key = await obtainKey(provider, model.api_key_env, env);
  if (!key) model.api_key_env = undefined;
  model.model = nameParts.join('/') || model.model || (await askRequired('The model’s name:'));
  model.base_url = baseUrl ?? model.base_url;
  if (provider === OTHER_SERVER) {
    model.base_url ??= await askRequired('The server’s URL, such as http://127.0.0.1:8000/v1:');
  }
  if (!(await hasPublishedPrice(model))) model.price ??= await askPrice(model.model);
  return { model, key };
}

/** `typed` is PROVIDER or PROVIDER/MODEL. Returns a note for the user. */
export async function setUpModel(runtime: Runtime, typed: string, baseUrl: string | undefined): Promise<string> {
  const { home, env, config } = runtime.settings;
  const { model, key } = await chooseModel(typed, baseUrl, env);

  if (key && model.api_key_env) setEnv(home, model.api_key_env, key);
  // The round trip through JSON drops the fields that are undefined.
  await setConfig(home, 'agents', ['models', 'main'], JSON.parse(JSON.stringify(model)));
  if (!config.agents.agents.builtin) {
    await setConfig(home, 'agents', ['agents', 'builtin'], { kind: 'builtin', model: 'main' });
  }
  await testAgent(runtime, 'builtin');

  // The roles come last, so that a model that does not answer is given none.
  const freeRoles = ROLES.filter((role) => !config.agents.roles[role]);
  for (const role of freeRoles) await setConfig(home, 'agents', ['roles', role], 'main');
  return `${model.model} answers. It is "main" in config/agents.yaml, with its roles and the built-in agent.`;
}
