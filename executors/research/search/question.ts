/** A question, as the terms that are looked for. */
import { ENGLISH } from '../../shared/language.ts';
import { isSubject, Matcher, queryTerms, wordsIn } from '../../shared/terms.ts';
import { withoutUrls } from '../../shared/urls.ts';
import { languageOf } from './languages.ts';

const MAX_BARE_WORDS = 2;

export interface Question {
  text: string;
  matcher: Matcher;
  isEnglish: boolean;
  /** The words that say what it is about, as they were typed. */
  subjects: string[];
  /** It is one word, such as "hello" or "backups", or little more. Only a section or a file of that name answers it. */
  isBare: boolean;
}

export function parseQuestion(text: string): Question {
  const words = withoutUrls(text);
  const language = languageOf(words);
  const terms = queryTerms(words, language);
  const subjects = new Set(terms.filter(isSubject).map(({ word }) => word));
  // An identifier, such as `maxRetries`, has several terms, and is worth finding wherever it is.
  const isIdentifier = terms.filter(isSubject).length > subjects.size;
  const isBare =
    subjects.size <= 1 && !isIdentifier && wordsIn(words).length <= MAX_BARE_WORDS && !/[?？؟]/.test(words);
  return {
    text,
    matcher: new Matcher(terms, language),
    isEnglish: language === ENGLISH,
    subjects: [...subjects],
    isBare,
  };
}
