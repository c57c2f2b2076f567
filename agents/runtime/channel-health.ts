/** Whether Telegram is answering. It is a hint and not state, so that an outage makes no commits. */
import { join } from 'node:path';
import { readCache, writeCache } from '../base/disk.ts';
import { instant, localTime } from '../base/time.ts';
import { type Answer, hasTelegram } from '../channels/telegram/api.ts';
import type { Runtime } from './runtime.ts';

interface Health {
  trouble: string;
  since: string;
}

const fileOf = ({ store }: Runtime): string => join(store.work, 'telegram.json');

export function recordHealth(runtime: Runtime, answer: Answer<unknown>): void {
  const before = readCache<Health>(fileOf(runtime));
  const trouble = ['ok', 'conflict', 'limited'].includes(answer.kind)
    ? undefined
    : (answer as { message: string }).message;
  if (trouble !== before.trouble)
    writeCache(fileOf(runtime), trouble ? { trouble, since: before.since ?? instant(Date.now()) } : {});
}

export function telegramTrouble(runtime: Runtime): string | undefined {
  const { trouble, since } = hasTelegram(runtime.env) ? readCache<Health>(fileOf(runtime)) : ({} as Partial<Health>);
  return trouble && since && `${trouble} Notices have been waiting since ${localTime(since)}.`;
}
