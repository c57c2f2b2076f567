/** An agent's login: the variables that its configuration names, or else a copy of its one login file. */
import { realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import type { AgentConfig } from '../../../schemas/index.ts';
import { ifPresent, readRegular, writeThrough } from '../../base/disk.ts';
import { digestOf } from '../../base/hashing.ts';
import type { Env } from '../../base/programs.ts';
import { readUserFile } from '../../config/document.ts';
import type { Adapter } from './adapter.ts';

const LARGEST_LOGIN = 2 ** 20;

/** Those of the variables named in `config.env` that are set. */
export function passedEnv(config: Pick<AgentConfig, 'env'>, env: Env): Record<string, string> {
  const passed: Record<string, string> = {};
  for (const name of config.env) {
    const value = env[name];
    if (value) passed[name] = value;
  }
  return passed;
}

export const credentialVariables = ({ env }: AgentConfig): string[] => env.filter((name) => /_(KEY|TOKEN)$/.test(name));

/** Whether each run is paid for. Unless `billing` says, an API key means that it is, and a login that it is not. */
export function isMetered({ billing, kind, env }: AgentConfig): boolean {
  if (billing) return billing === 'metered';
  if (kind === 'builtin') return true;
  if (kind === 'command') return false;
  return env.some((name) => name.endsWith('_KEY'));
}

/** An agent that is given a key or a token is not also given the user's own login. */
function loginFileOf(adapter: Adapter, config: AgentConfig): string | undefined {
  return credentialVariables(config).length ? undefined : adapter.loginFile;
}

/** It changes when the agent's settings, variables or login file change. */
export function loginDigest(adapter: Adapter | undefined, config: AgentConfig, env: Env): string {
  const file = adapter && loginFileOf(adapter, config);
  const login = file && readUserFile(join(homedir(), file))?.toString();
  return digestOf([config, passedEnv(config, env), login]).slice(0, 16);
}

/** The top-level keys as one string, or undefined if the bytes are not JSON. */
function jsonKeysOf(bytes: Buffer): string | undefined {
  try {
    const keys = Object.keys(JSON.parse(bytes.toString()));
    return keys.sort().join();
  } catch {
    return undefined;
  }
}

/** The agent could have put anything in the copy's place, so it counts only as a plain file with the same JSON keys. */
function readRefreshedLogin(copy: string, lent: Buffer): Buffer | undefined {
  const folder = dirname(copy);
  if (ifPresent(() => realpathSync(folder)) !== folder) return undefined;
  const current = readRegular(copy, LARGEST_LOGIN);
  if (!current || current.equals(lent)) return undefined;
  const keys = jsonKeysOf(current);
  return keys !== undefined && keys === jsonKeysOf(lent) ? current : undefined;
}

/**
 * Copies the user's login into a run's HOME. Call the returned function after the run: if the agent has refreshed its
 * tokens, it copies them back, unless the user's own file has changed meanwhile.
 */
export function lendLogin(adapter: Adapter, config: AgentConfig, home: string): () => void {
  const file = loginFileOf(adapter, config);
  if (!file) return () => {};
  const original = join(homedir(), file);
  const lent = readUserFile(original);
  if (!lent) return () => {};
  const copy = join(home, file);
  writeThrough(copy, lent, undefined, 0o600);
  return () => {
    const refreshed = readRefreshedLogin(copy, lent);
    if (refreshed && readUserFile(original)?.equals(lent))
      writeThrough(realpathSync(original), refreshed, undefined, 0o600);
  };
}
