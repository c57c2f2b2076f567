/** The forms that programs write: an ISO time, and a cron expression. */

import { Cron } from 'croner';
import { instant, type Present, type Zone } from '../time.ts';
import { momentOf } from './calendar.ts';
import { type Timing, unclear } from './timing.ts';

const ISO_TIME =
  /^(?:on |at )?(\d{4}-\d\d-\d\d)(?:[t ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(z|utc|[+-]\d\d(?::?\d\d)?)?)?$/;

/** Takes lower-case text. A time without an offset is in `zone`, and a date alone is its midnight. */
export function readIsoTime(text: string, zone: Zone): number | undefined {
  const [, day, time = '00:00', stated] = ISO_TIME.exec(text) ?? [];
  if (!day) return undefined;
  // Date.parse would take 30 February for a day in March.
  const midnight = Date.parse(`${day}T00:00Z`);
  if (Number.isNaN(midnight) || !instant(midnight).startsWith(day)) return undefined;
  const offset = (stated ?? 'z').replace(/z|utc/, 'Z').replace(/^([+-]\d\d)$/, '$1:00');
  const moment = Date.parse(`${day}T${time}${offset}`);
  if (Number.isNaN(moment)) return undefined;
  return stated ? moment : momentOf(moment, zone);
}

/** Undefined unless the text has the look of five cron fields. */
export function readCron(text: string, { now, zone }: Present): Timing | undefined {
  if (!/^(?:[\d*,/-]+ ){2}[\d*,/lw?-]+ \S+ \S+$/i.test(text) || !text.includes('*')) return undefined;
  try {
    const isEver = new Cron(text, { timezone: zone }).nextRun(new Date(now));
    if (!isEver) return unclear(`"${text}" never comes. When should it be?`);
  } catch {
    return unclear(`"${text}" is not a valid cron expression. When should it be?`);
  }
  return { kind: 'recurring', recurrence: zone ? { cron: text, timezone: zone } : { cron: text } };
}
