/** Quoted, if need be, so that a shell takes it as one word. */
export function shellWord(word: string): string {
  if (/^[\w@+=:,./-]+$/.test(word)) return word;
  const escaped = word.replaceAll("'", `'\\''`);
  return `'${escaped}'`;
}
