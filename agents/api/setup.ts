/** What the wizards of `loop init` need in order to write the owner's files and try them out. */

import { unpauseAgent } from '../loops/agent-pauses.ts';
import type { Runtime } from '../runtime/runtime.ts';

export { Setback } from '../../executors/contract.ts';
export { profileFile, saveProfile } from '../capabilities/browser.ts';
export { launchChromium, ownersProxyFor } from '../capabilities/chromium.ts';
export { ADAPTERS } from '../capabilities/coding-agents/adapters/index.ts';
export { contextWindowOf, listModels } from '../capabilities/model/listing.ts';
export { billerOf, DEFAULT_MODELS, USUAL_KEYS } from '../capabilities/model/providers.ts';
export { costOf } from '../capabilities/prices.ts';
export type { Answer } from '../channels/channel.ts';
export { type CallTelegram, connectToTelegram } from '../channels/telegram/api.ts';
export { ownerIdsIn } from '../channels/telegram/index.ts';
export { setConfig, setEnv } from '../config/writing.ts';
export { NO_TOKENS } from '../policy/budget.ts';
export { CHALLENGER_COST } from '../policy/calls.ts';
export { resolveWorkspace } from '../requests/places.ts';

/** Lets an agent that was logged out, or over a limit, be started again. */
export const resumeAgent = ({ store }: Runtime, agent: string): Promise<void> =>
  store.transact((tx) => unpauseAgent(tx, agent));
