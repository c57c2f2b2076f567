/** Puts right the first word of a message, on which its reading depends. */

import { distance as editDistance } from 'fastest-levenshtein';
import { withoutPreamble } from './courtesy.ts';
import type { Context } from './orders.ts';
import type { Rewriting } from './phrases.ts';
import { rewrite } from './phrases.ts';

const KEY_VERBS = [
  'remind',
  'reminder',
  'remember',
  'cancel',
  'delete',
  'snooze',
  'screenshot',
  'reschedule',
  'summarise',
];
/** Real words that are one letter away from such a verb. */
const NO_SLIP = /^(?:cancer|snooker|remand|rewind|deplete)|(?:s|ed)$/;
const SHORT_QUESTION_WORDS: Rewriting[] = [
  [/^w[ao]t(?=['’]?s?\b)/i, 'what'],
  [/^wen\b/i, 'when'],
  [/^y(?= (?:did|didn['’]?t|is|was|has)\b)/i, 'why'],
];

/** One letter wrong, missing or extra, or two letters swapped. */
function isSlipFor(word: string, verb: string): boolean {
  const distance = editDistance(word, verb);
  return distance === 1 || (distance === 2 && [...word].sort().join() === [...verb].sort().join());
}

export function withFirstWordCorrected(typed: string, context: Context): string {
  const text = withoutPreamble(typed);
  const speltOut = rewrite(text, SHORT_QUESTION_WORDS);
  if (speltOut) return speltOut;
  const word = /^[a-z]{5,12}\b/i.exec(text)?.[0].toLowerCase();
  if (!word || KEY_VERBS.includes(word) || NO_SLIP.test(word) || context.isTask(text)) return typed;
  const meant = KEY_VERBS.find((verb) => isSlipFor(word, verb));
  return meant ? meant + text.slice(word.length) : typed;
}
