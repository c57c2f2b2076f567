import type { PoliciesConfig } from '../../schemas/index.ts';

export function isQuietTime({ quiet_hours, timezone }: PoliciesConfig['notify'], now: number): boolean {
  if (!quiet_hours) return false;
  // Times are compared as text, so each must be HH:MM.
  const [from = '', to = ''] = quiet_hours.split('-').map((time) => time.trim().padStart(5, '0'));
  const time = new Date(now).toLocaleTimeString('en-GB', {
    timeZone: timezone,
    hour: '2-digit',
    minute: '2-digit',
    hourCycle: 'h23',
  });
  const spansMidnight = from > to;
  if (spansMidnight) return time >= from || time < to;
  return time >= from && time < to;
}
