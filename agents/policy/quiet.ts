import type { PoliciesConfig } from '../../schemas/index.ts';

export function isQuietTime({ quiet_hours, timezone }: PoliciesConfig['notify'], now: number): boolean {
  if (!quiet_hours) return false;
  const [from = '', to = ''] = quiet_hours.split('-').map((time) => time.trim().padStart(5, '0'));
  const time = new Date(now).toLocaleTimeString('en-GB', {
    timeZone: timezone,
    hour: '2-digit',
    minute: '2-digit',
    hourCycle: 'h23',
  });
  return from <= to ? time >= from && time < to : time >= from || time < to;
}
