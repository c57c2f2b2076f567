/** When a channel is polled, and for how long. Every cycle loads this file, so the polling itself loads on first use. */

import { SECOND } from '../base/time.ts';
import type { Channel } from '../channels/channel.ts';
import { channelTrouble } from '../runtime/channel-health.ts';
import type { SlowSource } from '../sources/events.ts';
import type { Listener, PollReport } from './receiving.ts';

/** A service may stall a client that asks more often. */
const SHORT_POLL_REST_MS = 3 * SECOND;
const LONG_POLL_REST_MS = 250;
const LONGEST_POLL_SECONDS = 25;

/** Only one process at a time polls a channel. */
export const pollLockOf = ({ name }: Channel): string => `poll-${name}`;

/** A process's first poll asks only for what is waiting. Later ones stay open, as far as `listenUntil` allows. */
export function channelSource(
  listener: Listener,
  channel: Channel,
  { isFirst, listenUntil }: { isFirst: boolean; listenUntil: number },
): SlowSource {
  const { store } = listener;
  const secondsLeft = Math.max(0, Math.floor((listenUntil - store.clock.monotonic()) / SECOND));
  const waitSeconds = isFirst ? 0 : Math.min(secondsLeft, LONGEST_POLL_SECONDS);
  const isLongPolling = waitSeconds > 0 && !channelTrouble(store, channel);
  const usualRestMs = isLongPolling ? LONG_POLL_REST_MS : SHORT_POLL_REST_MS;
  return {
    name: `polling ${channel.title}`,
    lock: pollLockOf(channel),
    restMs: isFirst ? 0 : usualRestMs,
    async *events() {
      const { pollChannel } = await import('./receiving.ts');
      let report: PollReport;
      do {
        report = { taken: [] };
        yield* pollChannel(listener, channel, waitSeconds, report);
      } while (report.hasMore);
    },
  };
}
