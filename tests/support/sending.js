import { systemClock } from '../../agents/base/clock.ts';
import { executorNamed } from './open.js';
import { effectOn, stagedHome } from './stage-by-stage.js';

/**
 * A staged home on the machine's clock, so that a dashboard can be opened on `home.files`. `ask(...texts)` makes loops
 * that wait for approval to send their texts, and `sent` has those that went. The executor `maker` has no effect.
 */
export async function sendingHome(config, { clock = systemClock, executors = [], env } = {}) {
  const sent = [];
  async function perform({ proposal }) {
    sent.push(proposal.says);
    return { kind: 'done', detail: {} };
  }
  const sender = executorNamed('sender', { effect: effectOn([], { perform }) });
  const home = await stagedHome({ executors: [sender, executorNamed('maker'), ...executors] }, config, { clock, env });
  async function ask(...texts) {
    const ids = [];
    for (const text of texts) {
      ids.push(await home.add({ text, executor: 'sender' }));
      await home.drain();
    }
    return ids;
  }
  return Object.assign(home, { ask, sent });
}
