import { distance as editDistance } from 'fastest-levenshtein';

export const plural = (amount: number, noun: string, nouns = `${noun}s`): string =>
  `${amount} ${amount === 1 ? noun : nouns}`;

/** At most `length` UTF-16 units, never cut inside a character. */
export function clip(text: string, length: number): string {
  if (text.length <= length) return text;
  const start = text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '');
  return `${start}…`;
}

/** Keeps about `length` units from the start and the end, and says how many were cut between them. */
export function cutMiddle(text: string, length: number): string {
  if (text.length <= length) return text;
  const half = Math.floor(length / 2);
  const start = text.slice(0, half).replace(/[\ud800-\udbff]$/, '');
  const end = text.slice(-half).replace(/^[\udc00-\udfff]/, '');
  return `${start}\n[… ${plural(text.length - start.length - end.length, 'character')} cut …]\n${end}`;
}

/** The most of a note or a fact that a line of `loop log` gives. */
export const LONGEST_IN_LOG = 200;

export function oneLine(text: string, length: number): string {
  // Only the start can be shown, so the rest of a long text is not worked on.
  const start = text.slice(0, length * 8);
  return clip(start.replace(/\s+/g, ' ').trim(), length);
}

/** Shows control characters and direction overrides as escapes, so that text cannot steer a terminal. */
export const printable = (text: string): string =>
  text.replace(
    /[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

/** The known word that was most likely meant. One that holds the typed word, or is held by it, counts as nearer. */
export function nearest(word: string, known: readonly string[]): string | undefined {
  const typed = word.toLowerCase().slice(0, 40);
  const distanceTo = (other: string): number => {
    const overlaps = other.includes(typed) || typed.includes(other);
    const discount = overlaps ? other.length / 2 : 0;
    return editDistance(typed, other) - discount;
  };
  return known.toSorted((a, b) => distanceTo(a) - distanceTo(b))[0];
}

export const capitalise = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const asSentence = (text: string): string => (/[.!?]$/.test(text) ? text : `${text}.`);
