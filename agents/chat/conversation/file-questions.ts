/** Any question is routed to research. These are the signs that one is not about the owner's files at all. */

import { urlsIn } from '../../../executors/shared/urls.ts';
import { FRAMING_WORDS } from '../../../executors/shared/vocabulary.ts';
import { isKnown } from './inquiry-words.ts';
import { plainWords } from './phrases.ts';

/** A question with these words is more likely about the home, or about the owner, than about their files. */
const NOT_FOR_FILES = [
  /\bremind(?:ers?)?\b/i,
  /(?<!\bhow (?:do|would|can) )\b(?:you|u|your)\b(?! (?:know|find|see|tell|think)\b)/i,
  /^(?:did|should) i\b/i,
  /^why did(?: ?n[o’']?t)? the (?:job|task|screenshot|message) (?:fail|work)\b/i,
  // An exclamation, a watch with no page, and a question with an order after it.
  /^what an? (?!.* (?:is|are|does|means)\b)/i,
  /^tell me when .*\b(?:in stock|in price|on sale)\b/i,
  /\?.{0,200}\bif (?:so|not|yes)\b/i,
];

const SMALL_WORD = /^(?:(?:did|does|do|has|is|was)nt|thru|yet)$/;
const POINTER = /\b(?:this|that|it|there)\b/;

/** As "how do I even use this" does. It has no word to look for. */
function onlyPoints(question: string): boolean {
  const plain = plainWords(question);
  const isSmall = (word: string): boolean => isKnown(word) || FRAMING_WORDS.has(word) || SMALL_WORD.test(word);
  return POINTER.test(plain) && plain.split(' ').every(isSmall);
}

export function mayNotBeForFiles(question: string): boolean {
  if (urlsIn(question).length) return false;
  return NOT_FOR_FILES.some((pattern) => pattern.test(question)) || onlyPoints(question);
}
