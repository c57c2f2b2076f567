/** Characters that take no room on a screen, pass for a space, or reorder the text around them. */

const INVISIBLE = /(?![\t\n ])[\p{Cc}\p{Cf}\p{Z}\p{Default_Ignorable_Code_Point}]/gu;

const codeOf = (character: string): string =>
  `U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}`;

export const hasInvisible = (text: string): boolean => text.search(INVISIBLE) >= 0;

/** The stretches of ordinary text, with each invisible character between them as its code, such as `U+202E`. */
export function splitAtInvisible(text: string): (string | { code: string })[] {
  const parts: (string | { code: string })[] = [];
  let start = 0;
  for (const { 0: character, index } of text.matchAll(INVISIBLE)) {
    parts.push(text.slice(start, index), { code: codeOf(character) });
    start = index + character.length;
  }
  return [...parts, text.slice(start)];
}

/** Writes each invisible character in the form `<U+202E>`. */
export const revealInvisible = (text: string): string =>
  text.replace(INVISIBLE, (character) => `<${codeOf(character)}>`);
