/** Builds the checks of a verdict, and the text in their details. */

import type { Check, Grade } from '../../schemas/index.ts';
import type { Finished } from '../capabilities/sandbox.ts';
import type { Secrets } from '../capabilities/secrets.ts';

/** What each grade means, for the owner. */
export const GRADE_MEANINGS: Record<Grade, string> = {
  confirmed: 'The checks pass, and a challenger has no objection that stands.',
  tested: 'A check that could have failed shows that the request is met.',
  unproven: 'Nothing shows that the request is met.',
  reviewed: 'The owner passed what the checks could not.',
};

export const pass = (name: string, detail: string): Check => ({ name, outcome: 'pass', detail });
/** For a check that could have failed, and shows that the request is met. */
export const proof = (name: string, detail: string): Check => ({ ...pass(name, detail), earns: 'tested' });
export const fail = (name: string, detail: string): Check => ({ name, outcome: 'fail', detail });
export const review = (name: string, detail: string): Check => ({ name, outcome: 'review', detail });

/** A verdict is kept in git, so it does not list thousands. */
export const MOST_PLACES = 50;

export const placesOfFiles = (paths: string[]): Check['places'] =>
  paths.slice(0, MOST_PLACES).map((path) => ({ path }));

/** For checks whose passing has been put in doubt. */
export const withoutProof = (checks: Check[]): Check[] => checks.map(({ earns: _, ...check }) => check);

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

/** The same input would fail the same way, so there is no further attempt. */
export const failFinally = (name: string, detail: string): Check => ({ ...fail(name, detail), final: true });

/** For text that is to be sent or written as it is. */
export function checkSecrets(text: string, secrets: Pick<Secrets, 'find'>): Check {
  const found = secrets.find(text);
  if (found.length) return failFinally('secrets', `The text holds ${found.join(' and ')}.`);
  return pass('secrets', 'The text holds no known secret.');
}
