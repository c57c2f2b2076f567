/** The providers that aider, opencode and Hermes can be given a key for, and each program's name for them. */

import type { AgentConfig } from '../../../schemas/index.ts';
import { DEFAULT_MODELS } from '../model/providers.ts';

export interface Provider {
  name: string;
  variable: string;
  host: string;
  /** How its keys begin, if no other provider's do. */
  keyPattern?: RegExp;
  defaultModel?: string;
  /** For the programs that do not call it by `name`. */
  aliases?: Partial<Record<AgentConfig['kind'], string>>;
}

export const PROVIDERS: Provider[] = [
  {
    name: 'anthropic',
    variable: 'ANTHROPIC_API_KEY',
    host: 'api.anthropic.com',
    keyPattern: /^sk-ant-/,
    defaultModel: DEFAULT_MODELS.anthropic,
  },
  {
    name: 'openai',
    variable: 'OPENAI_API_KEY',
    host: 'api.openai.com',
    keyPattern: /^sk-(proj|svcacct)-|^sk-\w{20}T3BlbkFJ/,
    defaultModel: DEFAULT_MODELS.openai,
    aliases: { hermes: 'openai-api' },
  },
  {
    name: 'google',
    variable: 'GEMINI_API_KEY',
    host: 'generativelanguage.googleapis.com',
    keyPattern: /^AIza/,
    defaultModel: DEFAULT_MODELS.google,
    aliases: { aider: 'gemini', hermes: 'gemini' },
  },
  { name: 'openrouter', variable: 'OPENROUTER_API_KEY', host: 'openrouter.ai', keyPattern: /^sk-or-/ },
  { name: 'deepseek', variable: 'DEEPSEEK_API_KEY', host: 'api.deepseek.com' },
];

export const PROVIDER_HOSTS = PROVIDERS.map(({ host }) => host);

export const providerNameFor = (kind: AgentConfig['kind'], { name, aliases }: Provider): string =>
  aliases?.[kind] ?? name;

/** The provider of the first key that the agent's `env` names. */
export const providerOf = ({ env }: Pick<AgentConfig, 'env'>): Provider | undefined =>
  env.flatMap((name) => PROVIDERS.filter(({ variable }) => variable === name))[0];

/** The provider's default model, as the program spells it. Hermes is told the provider apart from the model. */
export function defaultModelFor(config: Pick<AgentConfig, 'kind' | 'env'>): string | undefined {
  const provider = providerOf(config);
  if (!provider?.defaultModel) return undefined;
  const needsPrefix = config.kind === 'aider' || config.kind === 'opencode';
  return needsPrefix ? `${providerNameFor(config.kind, provider)}/${provider.defaultModel}` : provider.defaultModel;
}
