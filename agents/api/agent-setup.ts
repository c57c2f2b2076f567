/** What `loop init --agent` needs to know of the coding agents. */

import { adapterOf, credentialVariables } from '../capabilities/coding-agents/profile.ts';
import { pauseOf } from '../loops/agent-pauses.ts';
import type { Runtime } from '../runtime/runtime.ts';

export { isCredentialName } from '../base/secrets.ts';
export type { OwnSettings } from '../capabilities/coding-agents/adapter.ts';
export { findPrice } from '../capabilities/coding-agents/cost.ts';
export { isMetered } from '../capabilities/coding-agents/login.ts';
export { parseLogin } from '../capabilities/coding-agents/login-sync.ts';
export { ownersPath, readOwnSettings } from '../capabilities/coding-agents/profile.ts';
export type { Provider } from '../capabilities/coding-agents/providers.ts';
export { defaultModelFor, PROVIDERS, providerNameFor, providerOf } from '../capabilities/coding-agents/providers.ts';
export { readUserFile } from '../config/document.ts';
export { parseEnv } from '../config/env.ts';

/** Whether its provider has refused its login, or none of the keys that it names is set. */
export function isLoggedOut({ store, settings }: Runtime, name: string): boolean {
  const agent = settings.config.agents.agents[name];
  const adapter = agent && adapterOf(agent);
  if (!agent || !adapter) return false;
  const keys = credentialVariables(agent);
  if (keys.length && !keys.some((key) => settings.env[key])) return true;
  return pauseOf(store.refresh(), name)?.hint === adapter.loginHint;
}
