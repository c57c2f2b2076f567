/** Checks of what was typed. Each returns the value, or throws a usage error. */

import { nearest, usageError } from '../../agents/api/basics.ts';

/** The process's arguments before any `--`. What follows that is text, even if it looks like a flag. */
export function argumentsBeforeText(): string[] {
  const end = process.argv.indexOf('--');
  return process.argv.slice(2, end < 0 ? undefined : end);
}

export function numberOption(flag: string, typed: string | undefined, fallback: number): number {
  if (typed === undefined) return fallback;
  if (/^\d+(\.\d+)?$/.test(typed)) return Number(typed);
  throw usageError('usage', `${flag} takes a number, not "${typed}".`, `For example, ${flag} 30.`);
}

/** Case is ignored. `what` is the flag or the command, for the error message. */
export function oneOf<Word extends string>(what: string, typed: string, words: Word[]): Word {
  const word = words.find((each) => each === typed.toLowerCase());
  if (word) return word;
  const message = `${what} takes ${words.join(', ')}, not "${typed}".`;
  throw usageError('usage', message, `Did you mean "${nearest(typed, words)}"?`);
}

/** For a name that becomes a file or a folder in the home. */
export function requireName(name = ''): string {
  if (/^[a-z][a-z0-9-]{0,40}$/.test(name)) return name;
  const hint = 'Use small letters, digits and hyphens, starting with a letter.';
  throw usageError('usage', `"${name}" cannot be a name.`, hint);
}
