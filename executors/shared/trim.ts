/**
 * Drops the characters at the end of a text that each match `character`. A pattern such as `/[.,]+$/` does the same in
 * quadratic time, because it reads a run in the middle of the text again from each of the run's characters.
 */
export function trimEndMatching(text: string, character: RegExp): string {
  let end = text.length;
  while (end > 0 && character.test(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}
