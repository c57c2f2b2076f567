import { systemClock } from '../../agents/base/clock.ts';
import { reserveCall, settleCall } from '../../agents/loops/spending.ts';
import { executorNamed } from './open.js';
import { effectOn, stagedHome } from './stage-by-stage.js';

/**
 * A staged home on the machine's clock, so that a dashboard can be opened on `home.files`. `ask(...texts)` makes loops
 * that wait for approval to send their texts, and `sent` has those that went. The executor `maker` has no effect.
 * `reserve(loop, agent)` begins a call of $0.50, and `settle(call, usd)` ends it.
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
  function reserve(loop, name) {
    const prompt = { name: 'prompt.md', sha256: 'a'.repeat(64), bytes: 1 };
    const planned = { kind: 'agent', name, model: 'large', role: null, needs: 0.5, prompt };
    return home.store.transact((tx) =>
      reserveCall(tx, { loop, attempt: 1 }, planned, home.runtime.settings.config.policies),
    );
  }
  const settle = (call, usd) => home.store.transact((tx) => settleCall(tx, 1, call, { usd }));
  return Object.assign(home, { ask, sent, reserve, settle });
}
