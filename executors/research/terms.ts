/** Words as they are compared: split out of identifiers, lower-cased and stemmed. */
import { stemmer } from 'stemmer';

const list = (words: string): Set<string> => new Set(words.trim().split(/\s+/));

const STOP_WORDS =
  list(`a about above after again all also am an and any anyone anything are as at be because been before being
  between both but by can could d did didn do does doesn doing don during each else for from had has have having he her here
  him his how i if in into is isn it its just ll m me might more most much many must my of on or other our own re s same shall
  she should so some something such t than that the their them then there these they this those through to too us ve very
  was we were what when where whether which while who whom whose why will with without won would you your not no`);

/** These say how to answer, or only carry the sentence, so a passage need not hold them. */
const FRAMING =
  list(`please tell explain describe summarise summarize summary overview recap find look show give know want need
  say says said mean means happen happens work works way possible get make use using used thing things research exactly often long best good right kind sort`);

const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]+|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{N}\p{M}_])+/gu;
const ASCII_WORD = /\w+/g;
const UNSPACED = /^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;

export const wordsIn = (text: string): string[] =>
  text.match(/[\xaa-\u1fff\u2c00-\uffff]/.test(text) ? WORD : ASCII_WORD) ?? [];

const stem = (word: string): string =>
  stemmer(
    word
      .toLowerCase()
      .normalize('NFKD')
      .replace(/[\u0300-\u036f]/g, '')
      .replace(/(?<=..[^aeiou][iy])s(?=(e[ds]?|ing|ation)$)/, 'z')
      .replace(/(?<=...)our(?=s?$)/, 'or'),
  );

/** `maxRetries` counts as itself, as `max` and as `retries`. Scripts without spaces are compared by pairs of characters. */
export function termsOf(word: string): string[] {
  if (UNSPACED.test(word))
    return Array.from({ length: Math.max(1, word.length - 1) }, (_, index) => word.slice(index, index + 2));
  if (word.length > 60) return [];
  const parts = word.split(/_+|(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/u).filter(Boolean);
  return (parts.length > 1 ? [parts.join(''), ...parts] : parts).map(stem);
}

export interface Term {
  stem: string;
  /** As it was typed. */
  word: string;
  /** False if it may help to rank a passage, and its absence says nothing. */
  essential: boolean;
}

const MOST_TERMS = 64;

export function queryTerms(question: string): Term[] {
  const terms = new Map<string, Term>();
  for (const word of wordsIn(question.replace(/\bhttps?:\/\/\S+/g, ''))) {
    if (STOP_WORDS.has(word.toLowerCase())) continue;
    for (const stem of termsOf(word)) {
      if (!terms.get(stem)?.essential && !STOP_WORDS.has(stem))
        terms.set(stem, { stem, word, essential: !FRAMING.has(word.toLowerCase()) });
    }
  }
  return [...terms.values()].slice(0, MOST_TERMS);
}

/** Tells which of a query's terms each word stands for. Stemming is slow, so each distinct word is done once. */
export class Matcher {
  private readonly known = new Map<string, number[]>();
  private readonly positions: Map<string, number>;

  constructor(readonly terms: Term[]) {
    this.positions = new Map(terms.map(({ stem }, index) => [stem, index]));
  }

  match(word: string): number[] {
    let found = this.known.get(word);
    if (!found) {
      if (this.known.size > 300_000) this.known.clear();
      found = termsOf(word).flatMap((stem) => this.positions.get(stem) ?? this.byPrefix(stem));
      // A copy, because a slice of a string would keep the whole file in memory.
      this.known.set(Buffer.from(word).toString(), found.length ? found : NONE);
    }
    return found;
  }

  /** The stemmer leaves `recover` and `recovery`, or `config` and `configure`, apart. */
  private byPrefix(stem: string): number[] {
    const related = (a: string, b: string): boolean => a.length >= 5 && b.length - a.length <= 2 && b.startsWith(a);
    return this.terms.flatMap((term, index) => (related(term.stem, stem) || related(stem, term.stem) ? index : []));
  }

  /** The terms that a text holds, in order, once for each time. */
  hits(text: string): number[] {
    return wordsIn(text).flatMap((word) => this.match(word));
  }
}

const NONE: number[] = [];
