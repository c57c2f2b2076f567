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

export const passedEnv = (config: Pick<AgentConfig, 'env'>, env: Env): Record<string, string> =>
  Object.fromEntries(config.env.flatMap((name) => (env[name] ? [[name, env[name]]] : [])));

export const isMetered = ({ billing, kind, env }: AgentConfig): boolean =>
  billing
    ? billing === 'metered'
    : kind === 'builtin' || (kind !== 'command' && env.some((name) => name.endsWith('_KEY')));

/** An agent that is given a key or a token is not also given the user's own login. */
function loginFile({ loginFile }: Adapter, config: AgentConfig): string | undefined {
  return config.env.some((name) => /_(KEY|TOKEN)$/.test(name)) ? undefined : loginFile;
}

export function loginDigest(adapter: Adapter | undefined, config: AgentConfig, env: Env): string {
  const file = adapter && loginFile(adapter, config);
  return digestOf([config, passedEnv(config, env), file && readUserFile(join(homedir(), file))?.toString()]).slice(
    0,
    16,
  );
}

function keysOf(bytes: Buffer): string | undefined {
  try {
    return Object.keys(JSON.parse(bytes.toString())).sort().join();
  } catch {
    return undefined;
  }
}

/** Copies the login into a run's HOME. The returned function copies it back, if it was refreshed and is still a login. */
export function lendLogin(adapter: Adapter, config: AgentConfig, home: string): () => void {
  const file = loginFile(adapter, config);
  const [original, copy] = [join(homedir(), file ?? ''), join(home, file ?? '')];
  const lent = file && readUserFile(original);
  if (!lent) return () => {};
  writeThrough(copy, lent, undefined, 0o600);
  return () => {
    const isInPlace = ifPresent(() => realpathSync(dirname(copy))) === dirname(copy);
    const returned = isInPlace && readRegular(copy, 2 ** 20);
    const wasRefreshed =
      returned && !returned.equals(lent) && keysOf(returned) !== undefined && keysOf(returned) === keysOf(lent);
    if (wasRefreshed && readUserFile(original)?.equals(lent))
      writeThrough(realpathSync(original), returned, undefined, 0o600);
  };
}
