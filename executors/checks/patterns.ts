/** The owner's regular expressions. */

export const matchesPattern = (pattern: string, flags: string, text: string): boolean =>
  new RegExp(pattern, flags).test(text);

export const removeMatches = (pattern: string, flags: string, text: string): string =>
  text.replace(new RegExp(pattern, flags), '');
