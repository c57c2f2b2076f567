/** Builds the checks of a verdict, and the text in their details. */
import type { Check } from '../../schemas/index.ts';
import type { Finished } from '../capabilities/sandbox.ts';

export const pass = (name: string, detail: string): Check => ({ name, outcome: 'pass', detail });
export const fail = (name: string, detail: string): Check => ({ name, outcome: 'fail', detail });
export const review = (name: string, detail: string): Check => ({ name, outcome: 'review', detail });

/** Lists the first few items and counts the rest: "a, b and 3 more". */
export function some(items: string[], most = 8): string {
  const listed = items.slice(0, most).join(', ');
  return items.length > most ? `${listed} and ${items.length - most} more` : listed;
}

/** The last `length` characters of a text, after an ellipsis if any were cut. */
export function endOf(text: string, length = 2500): string {
  const trimmed = text.trim();
  if (trimmed.length <= length) return trimmed;
  // The cut may fall inside a surrogate pair.
  const end = trimmed.slice(-length).replace(/^[\udc00-\udfff]/, '');
  return `…${end}`;
}

/** How a command failed, for the owner and for the next attempt's brief. */
export function howItFailed({ exitCode, timedOut, denied, output }: Finished): string {
  const sentences = [timedOut ? 'It timed out.' : `It exited with ${exitCode}.`];
  if (denied.length) sentences.push(`The sandbox denied ${denied.join('; ')}.`);
  return `${sentences.join(' ')}\n${endOf(output)}`.trim();
}
