/** An agent as it is run: its entry in agents.yaml, completed from the files that the owner keeps for the program. */

import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';
import { load as parseYaml } from 'js-yaml';
import { parse as parseToml } from 'smol-toml';
import { jsonValuesIn } from '../../../executors/shared/json.ts';
import { isInside } from '../../../executors/shared/paths.ts';
import type { AgentConfig } from '../../../schemas/index.ts';
import { decodeText } from '../../../schemas/text.ts';
import type { Env } from '../../base/programs.ts';
import { isCredentialName } from '../../base/secrets.ts';
import { oneLine } from '../../base/text.ts';
import { isObject } from '../../base/values.ts';
import { readUserFile } from '../../config/document.ts';
import type { Adapter, Foreign, OwnSettings } from './adapter.ts';
import { ADAPTERS } from './adapters/index.ts';

export interface AgentProfile {
  adapter: Adapter;
  /** With the model that it is to use, if that is known. */
  config: AgentConfig;
  /** The variables that its `env` names, and that are set. */
  env: Record<string, string>;
  baseUrl?: string;
  preferences: Foreign;
  /** The login file to lend, by its path in a home folder and by its place among the owner's files. It may not exist. */
  login?: { file: string; original: string };
  /** For each of the owner's settings files that could not be used, why not. */
  faults: string[];
}

export const adapterOf = ({ kind }: Pick<AgentConfig, 'kind'>): Adapter | undefined =>
  kind === 'builtin' ? undefined : ADAPTERS[kind];

export const credentialVariables = ({ env }: AgentConfig): string[] => env.filter(isCredentialName);

/** Where the owner has one of the program's files, whose usual path from the home folder is `file`. */
export function ownersPath({ movedBy = {} }: Adapter, file: string, env: Env): string {
  for (const [folder, variable] of Object.entries(movedBy)) {
    const moved = env[variable];
    if (moved && isAbsolute(moved) && isInside(file, folder)) return join(moved, file.slice(folder.length));
  }
  return join(homedir(), file);
}

function parseSettings(path: string, text: string): unknown {
  if (!text.trim()) return {};
  if (path.endsWith('.toml')) return parseToml(text);
  return /\.ya?ml$/.test(path) ? parseYaml(text) : jsonValuesIn(text)[0];
}

export function readOwnSettings(adapter: Adapter, env: Env): OwnSettings & Pick<AgentProfile, 'faults'> {
  const merged: Foreign = {};
  const faults: string[] = [];
  for (const file of adapter.ownSettings?.files ?? []) {
    const path = ownersPath(adapter, file, env);
    try {
      const bytes = readUserFile(path);
      if (bytes === undefined) continue;
      const settings = bytes && parseSettings(path, decodeText(bytes));
      if (isObject(settings)) Object.assign(merged, settings);
      else faults.push(`${path} is not used, since it does not hold settings.`);
    } catch (error) {
      // The rest of a parser's message quotes the file, which may hold a key.
      const [reason = ''] = (error as Error).message.split('\n');
      faults.push(`${path} is not used: ${oneLine(reason, 200)}`);
    }
  }
  return { ...adapter.ownSettings?.read(merged), faults };
}

/** Those of the variables named in `config.env` that are set. */
export function passedEnv(config: Pick<AgentConfig, 'env'>, env: Env): Record<string, string> {
  const passed: Record<string, string> = {};
  for (const name of config.env) {
    const value = env[name];
    if (value) passed[name] = value;
  }
  return passed;
}

/** An agent that is given a key or a token is not also given the owner's own login, unless `login_file` asks for it. */
function loginOf(adapter: Adapter, config: AgentConfig, env: Env): AgentProfile['login'] {
  const file = config.login_file ?? (credentialVariables(config).length ? undefined : adapter.loginFile);
  return file ? { file, original: ownersPath(adapter, file, env) } : undefined;
}

/**
 * The model in the program's own settings holds only for the server that they name. And where the program can use
 * several providers, it holds only with the owner's own login, since a key may be another provider's.
 */
function chooseModel(adapter: Adapter, config: AgentConfig, own: OwnSettings, baseUrl?: string): string | undefined {
  if (config.model) return config.model;
  const hasOneProvider = adapter.keyVariable !== undefined;
  const usual = baseUrl && !hasOneProvider ? undefined : adapter.defaultModel?.(config);
  const ownModel = own.server?.baseUrl === baseUrl ? own.model : undefined;
  return hasOneProvider ? (ownModel ?? usual) : (usual ?? ownModel);
}

/** Undefined for the built-in agent. */
export function profileOf(config: AgentConfig, env: Env): AgentProfile | undefined {
  const adapter = adapterOf(config);
  if (!adapter) return undefined;
  const passed = passedEnv(config, env);
  const baseUrl = config.base_url ?? passed[adapter.urlVariable ?? ''];
  const own = readOwnSettings(adapter, env);
  return {
    adapter,
    config: { ...config, model: chooseModel(adapter, config, own, baseUrl) },
    env: passed,
    baseUrl,
    preferences: own.preferences ?? {},
    login: loginOf(adapter, config, env),
    faults: own.faults,
  };
}
