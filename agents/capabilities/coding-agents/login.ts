/** What an agent's login is: the variables that its configuration names, or else the owner's login file. */

import { existsSync } from 'node:fs';
import type { AgentConfig } from '../../../schemas/index.ts';
import { digestOf } from '../../base/hashing.ts';
import type { Env } from '../../base/programs.ts';
import { readUserFile } from '../../config/document.ts';
import { parseLogin } from './login-sync.ts';
import { type AgentProfile, profileOf } from './profile.ts';

/** As the owner's file is now. It is empty if none is lent, or if the adapter does not know its format. */
export function describeLogin(profile: AgentProfile): { isApiKey?: boolean; expiresAt?: number } {
  const { adapter, login } = profile;
  const content = login && parseLogin(readUserFile(login.original));
  return (content && adapter.describeLogin?.(content, profile)) ?? {};
}

/** Whether each run is paid for. Unless `billing` says, it is with an API key, in a variable or in the login file. */
export function isMetered(config: AgentConfig, env: Env): boolean {
  if (config.billing) return config.billing === 'metered';
  if (config.kind === 'command') return false;
  const profile = profileOf(config, env);
  if (!profile) return true;
  return config.env.some((name) => name.endsWith('_KEY')) || Boolean(describeLogin(profile).isApiKey);
}

/** True if it relies on a login file that does not exist. A server of the owner's may need no login. */
export function lacksLogin(config: AgentConfig, env: Env): boolean {
  const { login, baseUrl } = profileOf(config, env) ?? {};
  return login !== undefined && !baseUrl && !existsSync(login.original);
}

/** It changes when the agent's settings, model, variables or login file change. */
export function loginDigest(config: AgentConfig, env: Env): string {
  const profile = profileOf(config, env);
  const login = profile?.login && readUserFile(profile.login.original)?.toString();
  return digestOf([profile?.config ?? config, profile?.env, login]).slice(0, 16);
}
