export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

const UNITS = [
  { pattern: /^ms$/, ms: 1 },
  { pattern: /^s(ec(ond)?s?)?$/, ms: SECOND },
  { pattern: /^m(in(ute)?s?)?$/, ms: MINUTE },
  { pattern: /^h((ou)?rs?)?$/, ms: HOUR },
  { pattern: /^d(ays?)?$/, ms: DAY },
  { pattern: /^w(eeks?)?$/, ms: 7 * DAY },
];

const COUNT_AND_UNIT = /(\d{1,6}(?:\.\d+)?) ?([a-z]+) ?/g;

/** `90s`, `1h30m` or `20 minutes` in milliseconds; NaN for anything else. */
export function duration(text: string): number {
  const leftOver = text.replace(COUNT_AND_UNIT, '');
  if (!text || leftOver) return Number.NaN;
  let total = 0;
  for (const [, count, name = ''] of text.matchAll(COUNT_AND_UNIT)) {
    const unit = UNITS.find(({ pattern }) => pattern.test(name));
    if (!unit) return Number.NaN;
    total += Number(count) * unit.ms;
  }
  return Math.round(total);
}

/** A length of time in its largest unit. */
export function roughly(ms: number): string {
  if (ms >= 2 * DAY) return `${Math.round(ms / DAY)}d`;
  if (ms >= 2 * HOUR) return `${Math.round(ms / HOUR)}h`;
  if (ms >= 2 * MINUTE) return `${Math.round(ms / MINUTE)}m`;
  return `${Math.round(ms / 100) / 10}s`;
}

/** Milliseconds since this process started. Unlike the date, it never jumps. */
export const uptime = (): number => process.uptime() * SECOND;

export const instant = (ms: number): string => new Date(ms).toISOString();

/** An IANA name such as Europe/Berlin. Undefined is the machine's zone. */
export type Zone = string | undefined;

/** What a time in words is read against. A transaction is one. */
export interface Present {
  now: number;
  zone: Zone;
}

/** A formatter is slow to make. */
const offsetFormats = new Map<string, Intl.DateTimeFormat>();

/** How far the zone's clocks are ahead of UTC at that moment, in milliseconds. */
export function offsetAt(at: number, zone: Zone): number {
  if (zone === undefined) return -new Date(at).getTimezoneOffset() * MINUTE;
  const format =
    offsetFormats.get(zone) ?? new Intl.DateTimeFormat('en', { timeZone: zone, timeZoneName: 'longOffset' });
  offsetFormats.set(zone, format);
  const [, sign, hours = 0, minutes = 0] = /GMT([+-])(\d\d):(\d\d)/.exec(format.format(at)) ?? [];
  const size = Number(hours) * HOUR + Number(minutes) * MINUTE;
  return sign === '-' ? -size : size;
}

/** `2027-03-01 09:00`, for people. */
export function localTime(at: string | number, zone: Zone): string {
  const ms = new Date(at).getTime();
  return instant(ms + offsetAt(ms, zone))
    .slice(0, 16)
    .replace('T', ' ');
}

/** `2027-03-01`. */
export const localDay = (at: string | number, zone: Zone): string => localTime(at, zone).slice(0, 10);
