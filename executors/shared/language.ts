/** What searching needs to know of a language, and that knowledge for English. */
import { stemmer } from 'stemmer';
import { EVERYDAY_WORDS, FRAMING_WORDS, STOP_WORDS } from './vocabulary.ts';

/** How much it matters that a text holds a word of each kind. */
export const NEED = { framing: 0, everyday: 0.4, subject: 1, name: 1.5 };

export interface Language {
  /** The forms in which a word is compared. An identifier has several. */
  stemsOf(word: string): string[];
  /** Whether two stems that differ may still be of one word. */
  isAlike(a: string, b: string): boolean;
  /** One of `NEED`, or undefined for a word that is not looked for at all. */
  needOf(word: string, stem: string): number | undefined;
}

/** Between the parts of `max_retries`, `maxRetries` and `HTTPServer`. */
const IDENTIFIER_BOUNDARY = /_+|(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/u;
/** Accents, and the marks that writers of Hebrew, Arabic and Hindi may put in or leave out. */
const OPTIONAL_MARKS = /[\u0300-\u036f]|[\u0591-\u05c7]|\u0640|[\u064b-\u065f]|\u0670|\u093c/g;
/** The `s` of "organise" and the `our` of "colour". */
const BRITISH_S = /(?<=..[^aeiou][iy])s(?=(e[ds]?|ing|ation)$)/;
const BRITISH_OUR = /(?<=...)our(?=s?$)/;

const MIN_PREFIX_LENGTH = 5;
const MAX_SUFFIX_LENGTH = 2;

export const withoutCaseOrMarks = (text: string): string =>
  text.toLowerCase().normalize('NFKD').replace(OPTIONAL_MARKS, '');

/** `maxRetries` counts as itself, as `max` and as `retries`. */
export function formsOf(word: string): string[] {
  const parts = word.split(IDENTIFIER_BOUNDARY).filter(Boolean);
  return parts.length > 1 ? [parts.join(''), ...parts] : parts;
}

function stemEnglish(word: string): string {
  const american = withoutCaseOrMarks(word).replace(BRITISH_S, 'z').replace(BRITISH_OUR, 'or');
  return stemmer(american);
}

/** Made on first use, because every command loads this file and stemming is slow. */
let everydayStems: Set<string> | undefined;

function isEveryday(stem: string): boolean {
  everydayStems ??= new Set([...EVERYDAY_WORDS].map(stemEnglish));
  return everydayStems.has(stem);
}

/** The stemmer leaves `recover` and `recovery`, or `config` and `configure`, apart. */
function isNearPrefix(prefix: string, stem: string): boolean {
  const suffixLength = stem.length - prefix.length;
  return prefix.length >= MIN_PREFIX_LENGTH && suffixLength <= MAX_SUFFIX_LENGTH && stem.startsWith(prefix);
}

export const ENGLISH: Language = {
  stemsOf: (word) => formsOf(word).map(stemEnglish),
  isAlike: (a, b) => isNearPrefix(a, b) || isNearPrefix(b, a),
  needOf(word, stem) {
    if (STOP_WORDS.has(word.toLowerCase()) || STOP_WORDS.has(stem)) return undefined;
    if (FRAMING_WORDS.has(word.toLowerCase())) return NEED.framing;
    return isEveryday(stem) ? NEED.everyday : NEED.subject;
  },
};
