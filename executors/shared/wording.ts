/** Builds the patterns of an executor's `wording` trait. */

/** The source of a pattern that matches any entry of a space-separated list. In an entry, `_` stands for a space. */
export function anyOf(list: string): string {
  const alternatives = list.trim().split(/\s+/).join('|').replaceAll('_', ' ');
  return `(?:${alternatives})\\b`;
}

export const startsWith = (source: string): RegExp => new RegExp(`^${source}`);

/** For `anyOf`. These may close any request, and are no part of it. */
export const POLITE = 'please pls plz thanks thank_you+ thx ty ta cheers';
