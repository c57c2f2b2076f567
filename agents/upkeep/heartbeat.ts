import { messageOf } from '../base/errors.ts';
import { plainRequest } from '../base/http.ts';
import type { Throttle } from '../base/throttle.ts';
import { MINUTE, SECOND } from '../base/time.ts';
import { mainChannel } from '../channels/index.ts';
import { channelTrouble } from '../runtime/channel-health.ts';
import type { Settings } from '../runtime/settings.ts';
import type { Warnings } from '../runtime/warnings.ts';
import type { Store } from '../store/store.ts';

const TIMEOUT_MS = 5 * SECOND;

/**
 * Calls the owner's heartbeat URL, at most once a minute, so that a service outside can tell when cycles stop coming.
 * It is not called while the owner cannot be reached, since the missing heartbeat is then the only way to tell them.
 */
export async function sendHeartbeat(
  store: Store,
  settings: Settings,
  throttle: Throttle,
  warnings: Warnings,
): Promise<void> {
  const url = settings.error ? undefined : settings.config.policies.heartbeat;
  if (!url || channelTrouble(store, mainChannel(settings.channels))) return;
  if (!throttle.isDue('heartbeat', MINUTE)) return;
  try {
    const { status } = await plainRequest(url, { env: settings.env, signal: AbortSignal.timeout(TIMEOUT_MS) });
    if (status >= 400) warnings.add(`The heartbeat was not taken: status ${status}.`);
  } catch (error) {
    warnings.add(`The heartbeat was not taken: ${messageOf(error)}.`);
  }
}
