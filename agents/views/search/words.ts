/** How text is compared in a search. A change here needs a new `VERSION` in closed.ts, which caches folded text. */

import { withoutCaseOrMarks } from '../../../executors/shared/language.ts';

/** What Unicode does not take apart, and people type without its mark. */
const PLAIN_FORMS: Record<string, string> = { Ø: 'O', Ł: 'L', Đ: 'D', Ħ: 'H', Æ: 'AE', Œ: 'OE', '‘': "'", '’': "'" };

/**
 * Without case, accents or line breaks. Capitals are used because ß and ς have no other common form with ss and σ. It
 * is composed again so that a Hangul syllable or a kana does not match the start of another.
 */
function fold(text: string): string {
  return withoutCaseOrMarks(text.normalize('NFKC'))
    .toUpperCase()
    .normalize('NFC')
    .replace(/[ØŁĐĦÆŒ‘’]/g, (letter) => PLAIN_FORMS[letter] ?? letter)
    .replace(/\s+/g, ' ');
}

/** One line, in which no phrase runs on from one text into the next. */
export const searchableLine = (texts: string[]): string => [...new Set(texts)].map(fold).join('\t');

/** What a line must hold, all of it and in any order: each word, and each phrase that is in double quotes. */
export function termsOf(typed: string): string[] {
  const pieces = [...fold(typed).matchAll(/["“„]([^"“”]+)["“”]|\S+/g)];
  return pieces.map(([word, phrase]) => (phrase ?? word).trim()).filter(Boolean);
}

/** For each of the lines, whether it holds every term. Empty if none can. */
export function findInLines(lines: Buffer, terms: string[]): boolean[] {
  // Most searches are for something rare, and then little text has to be decoded.
  if (!terms.every((term) => lines.includes(term))) return [];
  const holdsAll = (line: string): boolean => terms.every((term) => line.includes(term));
  return lines.toString().split('\n').map(holdsAll);
}
