/** When the outbox is sent. Every cycle loads this file, so the sending itself loads on first use. */

import type { Chores } from '../base/chores.ts';
import type { Throttle } from '../base/throttle.ts';
import { SECOND } from '../base/time.ts';
import { mainChannel, reachesOwner } from '../channels/index.ts';
import { type Learner, learnWhatIsDue } from '../learning/due.ts';
import { channelTrouble } from '../runtime/channel-health.ts';
import { statePrefixes } from '../store/layout.ts';

export interface Sender extends Learner {
  chores: Chores;
  throttle: Throttle;
}

const LAST_REFUSAL = 'outbox held up';
const REST_MS = 250;
const RETRY_MS = 10 * SECOND;

/**
 * Starts sending the outbox, unless the channel is known to be down: a send into an outage would use up its one repeat.
 * `isWorking` says that this process goes on running loops, and will come back to the outbox.
 */
export function startSendingNotices(sender: Sender, { isWorking = false } = {}): void {
  const { store, settings, chores, throttle } = sender;
  if (!store.paths(statePrefixes.notices).length || throttle.wasDoneWithin(LAST_REFUSAL, RETRY_MS)) return;
  const channel = mainChannel(settings.channels);
  // With a broken configuration nothing polls, so what the last poll found may be out of date.
  const isKnownDown = !settings.error && channelTrouble(store, channel) !== undefined;
  if (!reachesOwner(channel) || isKnownDown) return;
  chores.start('outbox', isWorking ? REST_MS : 0, async () => {
    // A loop's outcome also names the facts that it proposes.
    await learnWhatIsDue(sender);
    const { flushOutbox } = await import('./outbox.ts');
    if ((await flushOutbox(store, settings, isWorking)) === 'held up') throttle.markDone(LAST_REFUSAL);
  });
}
