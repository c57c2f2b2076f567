/**
 * Finds a question's language by its common words. Outside English, two words are taken for one if they differ only in
 * their endings. That does as well as a stemmer for each language, and works for languages that have none.
 */
import { ENGLISH, formsOf, type Language, NEED, withoutCaseOrMarks } from '../../shared/language.ts';
import { loadPackage } from '../../shared/lazy.ts';
import { wordsIn } from '../../shared/terms.ts';
import { EVERYDAY_WORDS, FRAMING_WORDS, STOP_WORDS } from '../../shared/vocabulary.ts';
import { ASKING_WORDS } from './asking-words.ts';

/** Letters that are one letter in different positions or spellings. */
const SAME_LETTERS: Record<string, string> = { ς: 'σ', ı: 'i', ß: 'ss', ى: 'ي', ة: 'ه', '\u0901': '\u0902' };
const VARYING_LETTER = new RegExp(Object.keys(SAME_LETTERS).join('|'), 'g');

/** Arabic joins "and", prepositions and the article to the start of a word, and pronouns and plurals to its end. */
const ARABIC_PREFIX = /^(?:[وف]?(?:[بك]?ال|لل)(?=..)|و(?=...))/;
const ARABIC_SUFFIX = /(?<=...)(?:ها|هم|ان|ات|ون|ين|يه|ه|ي|ا)$/;
/** An Arabic word's consonants stay as its person and number change: يدفع and تدفع, راتب and رواتب. */
const ARABIC_INFLECTION = /^[تن]|[اوي]/g;
const ARABIC = /^\p{sc=Arabic}/u;
/** Japanese writes its grammar in hiragana, and the dictionary cuts that into pieces which are no words. */
const JAPANESE_GRAMMAR = /^\p{sc=Hiragana}{1,3}$/u;
const HAS_PREFIXES = /^[\p{sc=Arabic}\p{sc=Hebrew}]/u;

/** Such a question needs no lists to be loaded. */
const OPENS_IN_ENGLISH = /^\s*(?:what|which|when|where|who|why|how|does|summari[sz]e)\b/i;

/** A word this long is also found inside a compound. */
const MIN_PART_LENGTH = 5;

const fold = (text: string): string =>
  withoutCaseOrMarks(text).replace(VARYING_LETTER, (letter) => SAME_LETTERS[letter] ?? letter);

const stemOf = (word: string): string => fold(word).replace(ARABIC_PREFIX, '').replace(ARABIC_SUFFIX, '');

function sharedStartOf(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

function haveSameConsonants(a: string, b: string): boolean {
  const consonants = a.replace(ARABIC_INFLECTION, '');
  return consonants.length >= 3 && consonants === b.replace(ARABIC_INFLECTION, '');
}

function isAlike(a: string, b: string): boolean {
  const shorter = a.length < b.length ? a : b;
  const longer = a.length < b.length ? b : a;
  if (shorter.length < 3 || /\d/.test(shorter)) return false;
  if (ARABIC.test(a) && haveSameConsonants(a, b)) return true;
  const shared = sharedStartOf(shorter, longer);
  if (shared >= 3 && longer.length - shared <= 1) return true;
  if (shared >= 4 && shared >= 0.7 * shorter.length && shared >= 0.5 * longer.length) return true;
  if (shorter.length >= MIN_PART_LENGTH) return longer.includes(shorter);
  return longer.length - shorter.length <= 2 && longer.endsWith(shorter) && HAS_PREFIXES.test(longer);
}

interface CommonWords {
  stop: Set<string>;
  asking: Set<string>;
}

let commonWordsByLanguage: CommonWords[] | undefined;

function loadCommonWords(): CommonWords[] {
  const { en: _, ...others } = loadPackage<Record<string, string[]>>('stopwords-iso');
  return Object.entries(others).map(([code, words]) => ({
    stop: new Set(fold(words.join('\n')).split('\n')),
    asking: new Set(fold(ASKING_WORDS[code] ?? '').split(/\s+/)),
  }));
}

const isCommonInEnglish = (word: string): boolean =>
  STOP_WORDS.has(word) || FRAMING_WORDS.has(word) || EVERYDAY_WORDS.has(word);

/** The published lists hold words such as "work" and "first", so a stop word still counts for a little. */
function languageWith(candidates: CommonWords[]): Language {
  return {
    stemsOf: (word) => formsOf(word).map(stemOf),
    isAlike,
    needOf(word) {
      if (JAPANESE_GRAMMAR.test(word)) return undefined;
      const folded = fold(word);
      // The dictionary joins a Chinese or Japanese question word to what it counts, as in 几点 and 何時.
      const [start = folded] = /^\p{sc=Han}/u.exec(folded) ?? [];
      if (candidates.some(({ asking }) => asking.has(folded) || asking.has(start))) return undefined;
      return candidates.some(({ stop }) => stop.has(folded)) ? NEED.framing : NEED.subject;
    },
  };
}

/** If several languages fit equally well, the common words of them all are used. */
export function languageOf(question: string): Language {
  if (OPENS_IN_ENGLISH.test(question) && !/[^\P{L}\w]/u.test(question)) return ENGLISH;
  const words = wordsIn(question).map(fold);
  const englishCount = words.filter(isCommonInEnglish).length;
  commonWordsByLanguage ??= loadCommonWords();
  const counts = commonWordsByLanguage.map(
    ({ stop, asking }) => words.filter((word) => stop.has(word) || asking.has(word)).length,
  );
  const most = Math.max(...counts);
  const isEnglish = englishCount >= most && (englishCount > 0 || words.every((word) => /^\w+$/.test(word)));
  return isEnglish ? ENGLISH : languageWith(commonWordsByLanguage.filter((_, index) => counts[index] === most));
}
