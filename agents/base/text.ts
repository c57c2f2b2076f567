export const plural = (amount: number, noun: string, nouns = `${noun}s`): string =>
  `${amount} ${amount === 1 ? noun : nouns}`;

/** At most `length` UTF-16 units, never cut inside a character. */
export const clip = (text: string, length: number): string =>
  text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…`;

export const oneLine = (text: string, length: number): string =>
  clip(
    text
      .slice(0, length * 8)
      .replace(/\s+/g, ' ')
      .trim(),
    length,
  );

/** Shows control characters and direction overrides as escapes, so that text cannot steer a terminal. */
export const printable = (text: string): string =>
  text.replace(
    /[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

function editDistance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (const [i, letter] of [...a].entries()) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++) {
      next.push(Math.min((row[j] ?? 0) + Number(letter !== b[j]), (row[j + 1] ?? 0) + 1, (next[j] ?? 0) + 1));
    }
    row = next;
  }
  return row[b.length] ?? 0;
}

export function nearest(word: string, known: readonly string[]): string | undefined {
  const typed = word.toLowerCase().slice(0, 40);
  const distance = (other: string): number =>
    editDistance(typed, other) - (other.includes(typed) || typed.includes(other) ? other.length / 2 : 0);
  return known.toSorted((a, b) => distance(a) - distance(b))[0];
}

/** Quoted, if need be, so that a shell takes it as one word. */
export const shellWord = (word: string): string =>
  /^[\w@+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
