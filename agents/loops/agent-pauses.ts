/** Coding agents that are not to be started, because they are logged out or over a usage limit. */

import type { AgentPause, AgentPauses, Loop } from '../../schemas/index.ts';
import { agentSubject, isHeldUpByAgent } from '../policy/incidents.ts';
import { statePaths } from '../store/layout.ts';
import type { Snapshot } from '../store/reader.ts';
import type { Transaction } from '../store/transaction.ts';
import { closeIncidents, openIncident } from './notices.ts';

const pausesIn = (state: Snapshot): AgentPauses => state.read(statePaths.agentPauses) ?? {};

export const pauseOf = (state: Snapshot, agent: string): AgentPause | undefined => pausesIn(state)[agent];

export function pauseAgent(tx: Transaction, agent: string, pause: AgentPause): void {
  tx.put(statePaths.agentPauses, { ...pausesIn(tx), [agent]: pause });
  openIncident(tx, { code: pause.waiting_for, subject: agentSubject(agent), message: pause.message, hint: pause.hint });
}

function removePause(tx: Transaction, agent: string): void {
  const { [agent]: pause, ...others } = pausesIn(tx);
  if (pause) tx.put(statePaths.agentPauses, others);
}

/** For an agent that is known to work again. */
export function unpauseAgent(tx: Transaction, agent: string): void {
  removePause(tx, agent);
  closeIncidents(tx, ({ subject }) => subject === agentSubject(agent));
}

/** Lets the agent that holds this loop up be tried again. Its incident stays open until it is seen to work. */
export function giveAgentAnotherTry(tx: Transaction, loop: Loop): void {
  const agent = Object.keys(pausesIn(tx)).find((name) => isHeldUpByAgent(loop, name));
  if (agent !== undefined) removePause(tx, agent);
}
