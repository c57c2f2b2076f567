/** The last step of `loop init --agent` and `--model`. */

import type { Settings } from '../../../agents/api/home.ts';
import { ADAPTERS, CHALLENGER_COST, setConfig } from '../../../agents/api/setup.ts';

/** Makes the agent the challenger, unless the home has one. Returns what the user must know of that. */
export async function setUpChallenger(settings: Settings, agent: string): Promise<string[]> {
  if (settings.config.agents.roles.challenger) return [];
  const kind = settings.config.agents.agents[agent]?.kind;
  // Without a challenger's report, every result would be held for review.
  if (kind && kind !== 'builtin' && ADAPTERS[kind].lacksShell)
    return [`${agent} cannot run commands, so it cannot be the challenger. Set up another agent to have one.`];
  if (kind === 'command')
    return [`If ${agent} can write a challenger’s report, name it in roles.challenger in config/agents.yaml.`];
  await setConfig(settings.home, 'agents', ['roles', 'challenger'], agent);
  settings.reload();
  const role = `${agent} is also the challenger: it tries to break each change and answer that passes its checks.`;
  return [`${role} ${CHALLENGER_COST} To do without it, remove roles.challenger from config/agents.yaml.`];
}
