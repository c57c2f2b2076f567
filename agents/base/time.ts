import { usageError } from './errors.ts';

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

const UNITS: [RegExp, number][] = [
  [/^ms$/, 1],
  [/^s(ec(ond)?s?)?$/, SECOND],
  [/^m(in(ute)?s?)?$/, MINUTE],
  [/^h((ou)?rs?)?$/, HOUR],
  [/^d(ays?)?$/, DAY],
  [/^w(eeks?)?$/, 7 * DAY],
];

/** `90s`, `1h30m` or `20 minutes` in milliseconds; NaN for anything else. */
export function duration(text: string): number {
  let total = 0;
  const rest = text.replace(/(\d{1,6}(?:\.\d+)?) ?([a-z]+) ?/g, (_, count: string, unit: string) => {
    total += Number(count) * (UNITS.find(([pattern]) => pattern.test(unit))?.[1] ?? Number.NaN);
    return '';
  });
  return text && !rest ? Math.round(total) : Number.NaN;
}

/** A length of time in its largest unit. */
export function roughly(ms: number): string {
  if (ms >= 2 * DAY) return `${Math.round(ms / DAY)}d`;
  if (ms >= 2 * HOUR) return `${Math.round(ms / HOUR)}h`;
  return ms >= 2 * MINUTE ? `${Math.round(ms / MINUTE)}m` : `${Math.round(ms / 100) / 10}s`;
}

/** Milliseconds since this process started. Unlike the date, it never jumps. */
export const uptime = (): number => process.uptime() * SECOND;

export const instant = (ms: number): string => new Date(ms).toISOString();

/** In the machine's time zone, for people. */
export function localTime(at: string | number): string {
  const date = new Date(at);
  return instant(date.getTime() - date.getTimezoneOffset() * MINUTE)
    .slice(0, 16)
    .replace('T', ' ');
}

function isoDate(text: string): number {
  const [, day = '', time = '00:00', zone = ''] =
    /^(\d{4}-\d\d-\d\d)(?:[t ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(z|utc|[+-]\d\d(?::?\d\d)?)?)?$/.exec(text) ?? [];
  // Date.parse would take 30 February for a day in March.
  const midnight = Date.parse(`${day}T00:00Z`);
  if (!day || Number.isNaN(midnight) || !instant(midnight).startsWith(day)) return Number.NaN;
  return Date.parse(`${day}T${time}${zone.replace(/z|utc/, 'Z').replace(/^([+-]\d\d)$/, '$1:00')}`);
}

const WEEKDAYS = ['sunday', 'monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday'];
const DAY_WORD = new RegExp(`\\b(?:on |next |this )?(today|tonight|tomorrow|yesterday|${WEEKDAYS.join('|')})\\b`);
const NAMED_HOURS: Record<string, number> = { morning: 9, noon: 12, afternoon: 15, evening: 19, midnight: 0 };

function timeOfDay(text: string, evening: boolean): [hour: number, minute: number] | null {
  const named = NAMED_HOURS[text.replace(/^at /, '')];
  if (typeof named === 'number') return [named, 0];
  const match = /^(?:at )?(\d\d?)(?::([0-5]\d))? ?(am|pm)?$/.exec(text);
  if (!match) return null;
  const [hour, half] = [Number(match[1]), match[3] ?? (evening && Number(match[1]) < 12 ? 'pm' : undefined)];
  if (hour > (half ? 12 : 23)) return null;
  return [half ? (hour % 12) + (half === 'pm' ? 12 : 0) : hour, Number(match[2] ?? 0)];
}

/** `09:00`, `tomorrow at 9` or `5pm on friday`: the nearest such moment in `direction`. */
function spokenTime(text: string, now: number, direction: 1 | -1): number {
  const day = DAY_WORD.exec(text)?.[1];
  const rest = text.replace(DAY_WORD, '').trim();
  const usualHour = direction < 0 ? '0' : day === 'tonight' ? '8' : '9';
  const clock = /^\d*$/.test(text) ? null : timeOfDay(rest || usualHour, day === 'tonight');
  if (!clock) return Number.NaN;
  const after = (days: number): Date => {
    const date = new Date(now);
    date.setDate(date.getDate() + days);
    date.setHours(...clock, 0, 0);
    return date;
  };
  if (day && !WEEKDAYS.includes(day)) return after({ tomorrow: 1, yesterday: -1 }[day] ?? 0).getTime();
  for (let days = 0; ; days += direction) {
    const date = after(days);
    if ((date.getTime() - now) * direction > 0 && (!day || WEEKDAYS[date.getDay()] === day)) return date.getTime();
  }
}

/** A moment as a person types it. Times without a zone are local. Bare lengths and times of day count in `direction`. */
export function parseWhen(typed: string, now: number, direction: 1 | -1 = 1): string {
  const text = typed.trim().toLowerCase().replace(/\s+/g, ' ');
  const length = text.replace(/^(\+|-(?=\d)|in )| ago$/g, '').replace(/^an? /, '1 ');
  const sign = /^-| ago$/.test(text) ? -1 : direction;
  const readings = [text === 'now' ? now : isoDate(text.replace(/^(on|at) /, '')), now + sign * duration(length)];
  const moment = readings.find(Number.isFinite) ?? spokenTime(text, now, direction);
  if (moment >= 0 && moment < Date.UTC(9999, 0)) return instant(moment);
  const hint = 'Write an ISO date such as 2027-03-01T09:00, a length such as +2h, or a time of day such as 09:00.';
  throw usageError('bad_time', `${JSON.stringify(typed.slice(0, 80))} is not a time.`, hint);
}
