import { firstOf } from '../base/chores.ts';
import { SECOND, uptime } from '../base/time.ts';
import { hasTelegram } from '../channels/telegram/api.ts';
import { telegramTrouble } from '../runtime/channel-health.ts';
import type { Runtime } from '../runtime/runtime.ts';

/** Telegram stalls a client that asks more often. */
const SHORT_POLL_REST_MS = 3 * SECOND;
const LONGEST_POLL_SECONDS = 25;

/** Polls beside the cycles. Only the first poll is waited for, briefly, so that a /cancel is heard before work starts. */
export async function listenToTelegram(runtime: Runtime): Promise<void> {
  if (!hasTelegram(runtime.env)) return;
  const isFirst = runtime.isDue('first poll', Infinity);
  const secondsLeft = Math.floor((runtime.listensUntil - uptime()) / SECOND);
  const wait = isFirst ? 0 : Math.max(0, Math.min(secondsLeft, LONGEST_POLL_SECONDS));
  const rest = wait && !telegramTrouble(runtime) ? SECOND / 4 : SHORT_POLL_REST_MS;
  runtime.chores.start('poll', isFirst ? 0 : rest, async () => {
    const { poll } = await import('./receiving.ts');
    for (let full = true; full; ) full = (await poll(runtime, wait, 100)).view.polled === 100;
  });
  if (isFirst) await firstOf(runtime.chores.pending('poll'), SECOND);
}
