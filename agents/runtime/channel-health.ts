/** Whether each channel is answering. This is kept in the cache and not in the state, so that an outage makes no commits. */

import { instant, localTime } from '../base/time.ts';
import type { Answer, Channel } from '../channels/channel.ts';
import type { Store } from '../store/store.ts';

interface Outage {
  trouble: string;
  since: string;
}

/** After these answers the channel is there, and a notice could be sent. */
const REACHABLE: Answer<unknown>['kind'][] = ['ok', 'conflict', 'limited'];

export function recordHealth({ cache, clock }: Store, channel: Channel, answer: Answer<unknown>): void {
  const before = cache.read<Outage>(channel.name);
  const trouble = 'message' in answer && !REACHABLE.includes(answer.kind) ? answer.message : undefined;
  if (trouble === before.trouble) return;
  cache.write(channel.name, trouble ? { trouble, since: before.since ?? instant(clock.now()) } : {});
}

/** What the last poll found wrong, in a sentence for the owner. */
export function channelTrouble({ cache, zone }: Store, channel: Channel): string | undefined {
  if (!channel.isSetUp) return undefined;
  const { trouble, since } = cache.read<Outage>(channel.name);
  return trouble && since && `${trouble} Notices have been waiting since ${localTime(since, zone)}.`;
}
