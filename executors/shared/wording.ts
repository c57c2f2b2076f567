/** Builds the patterns of an executor's `wording` trait. */

/** The source of a pattern for any one word of a list that is separated by spaces. `_` stands for a space in a word. */
export function anyOf(list: string): string {
  const alternatives = list.trim().split(/\s+/).join('|').replaceAll('_', ' ');
  return `(?:${alternatives})\\b`;
}

export const startsWith = (source: string): RegExp => new RegExp(`^${source}`);
