/** `loop init --model`: keeps the key, gives the model every role and the built-in agent, and makes one call. */

import { usageError } from '../../../agents/base/errors.ts';
import { billerOf, USUAL_KEYS } from '../../../agents/capabilities/model/providers.ts';
import { costOf } from '../../../agents/capabilities/prices.ts';
import { setConfig, setEnv } from '../../../agents/config/writing.ts';
import { NO_TOKENS } from '../../../agents/policy/budget.ts';
import type { Runtime } from '../../../agents/runtime/runtime.ts';
import type { ModelConfig, Price } from '../../../schemas/index.ts';
import { ask } from '../ask.ts';
import { oneOf } from '../command.ts';
import { prove } from './proof.ts';

const FREE = { input: 0, output: 0 };
const compatible = (base_url?: string, api_key_env?: string, price?: Price): Partial<ModelConfig> => ({
  provider: 'openai-compatible',
  base_url,
  api_key_env,
  price,
});

const PRESETS: Record<string, Partial<ModelConfig>> = {
  anthropic: { provider: 'anthropic', model: 'claude-sonnet-4-5', api_key_env: USUAL_KEYS.anthropic },
  openai: { provider: 'openai', model: 'gpt-5', api_key_env: USUAL_KEYS.openai },
  google: { provider: 'google', model: 'gemini-2.5-pro', api_key_env: USUAL_KEYS.google },
  ollama: compatible('http://127.0.0.1:11434/v1', undefined, FREE),
  'llama.cpp': compatible('http://127.0.0.1:8080/v1', undefined, FREE),
  openrouter: compatible('https://openrouter.ai/api/v1', 'OPENROUTER_API_KEY'),
  groq: compatible('https://api.groq.com/openai/v1', 'GROQ_API_KEY'),
  minimax: compatible('https://api.minimax.io/v1', 'MINIMAX_API_KEY'),
  'openai-compatible': compatible(undefined, 'MODEL_API_KEY'),
};

const ROLES = ['observer', 'condenser', 'planner', 'verifier', 'research', 'browser', 'messaging'] as const;

async function required(question: string): Promise<string> {
  const answer = await ask(question);
  if (!answer) throw usageError('usage', `There was no answer to "${question}"`, 'Nothing was changed. Run it again.');
  return answer;
}

async function askPrice(model: string): Promise<Price> {
  const [input, output] = (
    await required(`USD for a million input and output tokens of ${model}, such as "3 15" or "0 0":`)
  )
    .split(/[\s,]+/)
    .map(Number);
  if (input !== undefined && output !== undefined && input >= 0 && output >= 0) return { input, output };
  throw usageError('usage', 'A price is two numbers.', 'Run it again.');
}

/** `typed` is a provider, or PROVIDER/MODEL. */
export async function setUpModel(runtime: Runtime, typed: string, baseUrl: string | undefined): Promise<string> {
  const { home, env, config } = runtime;
  const [provider = '', ...name] = typed.split('/');
  const model = { ...PRESETS[oneOf('--model', provider, Object.keys(PRESETS))] } as ModelConfig;
  const key = model.api_key_env && (env[model.api_key_env] || (await ask(`${model.api_key_env}:`, { secret: true })));
  if (!key && model.api_key_env && provider !== 'openai-compatible')
    throw usageError('usage', `${provider} needs a key.`, `Run it again, and paste ${model.api_key_env}.`);
  model.model = name.join('/') || model.model || (await required('The model’s name:'));
  model.base_url =
    baseUrl ??
    model.base_url ??
    (provider === 'openai-compatible'
      ? await required('The server’s URL, such as http://127.0.0.1:8000/v1:')
      : undefined);
  const isPriced =
    billerOf(model) && (await costOf({ model: model.model, provider: billerOf(model) }, NO_TOKENS)) !== undefined;
  if (!isPriced) model.price ??= await askPrice(model.model);

  if (key && model.api_key_env) setEnv(home, model.api_key_env, key);
  await setConfig(
    home,
    'agents',
    ['models', 'main'],
    JSON.parse(JSON.stringify({ ...model, api_key_env: key ? model.api_key_env : undefined })),
  );
  if (!config.agents.agents.builtin)
    await setConfig(home, 'agents', ['agents', 'builtin'], { kind: 'builtin', model: 'main' });
  runtime.reloadIfOlderThan(0);
  const roles = ROLES.filter((role) => !config.agents.roles[role]);
  await prove(runtime, 'builtin');
  for (const role of roles) await setConfig(home, 'agents', ['roles', role], 'main');
  return `${model.model} answers. It is "main" in config/agents.yaml, with its roles and the built-in agent.`;
}
