import type { Check } from '../../schemas/index.ts';
import type { Finished } from '../capabilities/sandbox.ts';

export const pass = (name: string, detail: string): Check => ({ name, outcome: 'pass', detail });
export const fail = (name: string, detail: string): Check => ({ name, outcome: 'fail', detail });
export const review = (name: string, detail: string): Check => ({ name, outcome: 'review', detail });

export const some = (items: string[], most = 8): string =>
  items.slice(0, most).join(', ') + (items.length > most ? ` and ${items.length - most} more` : '');

export function endOf(text: string, length = 2500): string {
  const trimmed = text.trim();
  return trimmed.length > length ? `…${trimmed.slice(-length).replace(/^[\udc00-\udfff]/, '')}` : trimmed;
}

/** How a command failed, for the owner and for the next attempt's brief. */
export const howItFailed = ({ exitCode, timedOut, denied, output }: Finished): string =>
  `It ${timedOut ? 'timed out' : `exited with ${exitCode}`}.${denied.length ? ` The sandbox denied ${denied.join('; ')}.` : ''}\n${endOf(output)}`.trim();
