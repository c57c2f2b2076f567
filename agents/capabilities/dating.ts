import { localTime } from '../base/time.ts';
import { nameOfZone, ownersZone } from '../policy/zones.ts';
import type { CallContext } from './context.ts';
import { createPrompts } from './prompts.ts';

/**
 * Adds the date to the first message to a model or an agent, after its template has been filled in, so that a home's own
 * templates get it too. It comes last and is added once, so that all before it, and each later turn, can be cached.
 */
export function withDate(
  { home, clock, config }: Pick<CallContext, 'home' | 'clock' | 'config'>,
  text: string,
): string {
  const now = clock.now();
  const zone = ownersZone(config.policies);
  const weekday = new Date(now).toLocaleDateString('en', { weekday: 'long', timeZone: zone });
  const date = createPrompts(home).render('now', { weekday, time: localTime(now, zone), zone: nameOfZone(zone) });
  return `${text}\n\n${date}`;
}
