/** Tells a request for what some documents say, such as a summary or the news, from a question about one thing. */
import { basename, extname } from 'node:path';
import { isSubject, type Term } from '../shared/terms.ts';
import { FRAMING_WORDS } from '../shared/vocabulary.ts';
import type { Inquiry } from './inquiry.ts';
import { isDocumentName } from './readers/index.ts';
import { asksForFact, asksForNews, asksForSummary, isGeneralWord, topicIn } from './request-words.ts';
import type { Source } from './sources/library.ts';
import type { Document } from './types.ts';

const WHOLE_PROJECT = /^(?:project|repo|repository|codebase|folder)$/i;
/** These name a part of a project even with no "the" before them, as in other languages. */
const PART_OF_PROJECT = /^(?:docs|posts|articles)$/i;
/** "The report", "the weekly report" and "this project's blog". */
const DEFINITE_PHRASE = /(?<=\b(?:the|these|my|our|\w+['’]s) )\S+(?: \S+)?/gi;
/** These are the words of asking, although a file or a folder may have one for its name. */
const NAMES_NOTHING = /^(?:files?|main|key|top|summar\w+)$/i;
const README = /^readme(?:\.\w+)?$/i;

/** The share of a request's subjects that a document's name and title must hold, for it to be the one that is meant. */
const TITLE_SHARE = 0.6;
const MAX_TITLE_LENGTH = 300;

export interface Overview {
  sources: Source[];
  /** If not, the request may be for a summary of one subject in them, and the rules search for that first. */
  isCertain: boolean;
  /** The input names a folder too, and its files are not among `sources`. */
  leavesOutFolder?: boolean;
}

/** By their indexes among the question's terms. */
function subjectsOf({ question, text }: Inquiry): number[] {
  const isWanted = (term: Term): boolean => isSubject(term) && !isGeneralWord(term.word, text);
  return question.matcher.terms.flatMap((term, index) => (isWanted(term) ? [index] : []));
}

/** Its first line, and its first heading after that: a page has a title of its own before its article's. */
function titleOf({ text }: Document): string {
  const [firstLine = ''] = text.slice(0, MAX_TITLE_LENGTH).trimStart().split('\n');
  const [heading = ''] = /\n# .{1,300}/.exec(text) ?? [];
  return firstLine + heading;
}

/**
 * What a new item of this page must be about, as indexes among the question's terms. With none, every item is wanted.
 * In "What is new on HN?" the words name the page, so a request for news has a subject only after "about" or the like.
 */
export function topicsFor(page: Document, inquiry: Inquiry): number[] {
  const { text, question } = inquiry;
  const { matcher } = question;
  const asked = new Set(matcher.hits(asksForNews(text) || asksForSummary(text) ? topicIn(text) : text));
  const feedTitle = page.items?.length ? page.text.slice(0, page.items[0]?.start) : '';
  const inName = new Set(matcher.hits(`${page.source} ${feedTitle.slice(0, MAX_TITLE_LENGTH)}`));
  return subjectsOf(inquiry).filter((term) => asked.has(term) && !inName.has(term));
}

/** The sources whose name and title hold most of the subjects. Of equals, those whose name alone holds most. */
async function findByTitle({ library, question }: Inquiry, subjects: number[]): Promise<Source[]> {
  const countIn = (text: string): number => {
    const held = new Set(question.matcher.hits(text));
    return subjects.filter((term) => held.has(term)).length;
  };
  const matches: { source: Source; inAll: number; inName: number }[] = [];
  for (const source of library.sources.filter(({ kind }) => kind !== 'memory')) {
    const document = await library.read(source);
    if (!document || document.kind === 'code') continue;
    const inAll = countIn(`${source.label}\n${titleOf(document)}`);
    if (inAll >= TITLE_SHARE * subjects.length) matches.push({ source, inAll, inName: countIn(source.label) });
  }
  const [best] = matches.toSorted((a, b) => b.inAll - a.inAll || b.inName - a.inName);
  const equals = matches.filter(({ inAll, inName }) => inAll === best?.inAll && inName === best.inName);
  const sources = equals.map(({ source }) => source);
  // "The README" is the one at the top, and not those of the examples too.
  const outermost = sources.filter(({ label }) => !label.includes('/'));
  return outermost.length === 1 && sources.every(({ label }) => basename(label) === outermost[0]?.label)
    ? outermost
    : sources;
}

/** What a file may be called by: the folder or the document at the top that it is in, and a document's format. */
function namesOf({ label }: Source): string {
  const [top = '', inside] = label.split('/');
  if (isDocumentName(label)) return `${top} ${extname(label)}`;
  return inside ? top : '';
}

/** A project is summed up by its README, unless the request names a part of it, as "the docs" and "the PDF" may. */
function chooseInFolder({ library, text, question: { matcher } }: Inquiry): Source[] {
  const files = library.sources.filter(({ kind }) => kind === 'file');
  const definite = matcher.hits(text.match(DEFINITE_PHRASE)?.join(' ') ?? '');
  function isName(term: number): boolean {
    const word = matcher.terms[term]?.word ?? '';
    if (WHOLE_PROJECT.test(word) || NAMES_NOTHING.test(word)) return false;
    return definite.includes(term) || PART_OF_PROJECT.test(word);
  }
  const named = files.filter((file) => matcher.hits(namesOf(file)).some(isName));
  if (named.length) return named;
  const readme = files.find(({ label }) => README.test(label));
  return readme ? [readme] : files;
}

async function findForSummary(inquiry: Inquiry): Promise<Overview> {
  const { library, namedSources, question } = inquiry;
  const subjects = subjectsOf(inquiry);
  const wasGiven = namedSources.some(({ isNamed }) => isNamed);
  const given = wasGiven ? library.sources.filter(({ isNamed, isInNamedFolder }) => isNamed || isInNamedFolder) : [];
  if (given.length && !subjects.length) return { sources: given, isCertain: true };
  if (given.length > 1) return { sources: given, isCertain: false };

  const isWholeFolder = subjects.every((term) => WHOLE_PROJECT.test(question.matcher.terms[term]?.word ?? ''));
  if (isWholeFolder && !wasGiven) return { sources: chooseInFolder(inquiry), isCertain: true };
  const titled = await findByTitle(inquiry, subjects);
  const meant = wasGiven ? titled.filter(({ isNamed }) => isNamed) : titled;
  return meant.length ? { sources: meant, isCertain: true } : { sources: namedSources, isCertain: false };
}

/** As for "What is new?", "What does this say?" and a URL by itself. */
async function asksAboutNothingInParticular(inquiry: Inquiry): Promise<boolean> {
  const { text, question } = inquiry;
  if (!asksForNews(text))
    return (
      !asksForFact(text) &&
      question.matcher.terms.every(({ word }) => FRAMING_WORDS.has(word.toLowerCase()) || isGeneralWord(word, text))
    );
  if (!subjectsOf(inquiry).length) return true;
  const feeds = (await inquiry.pages()).filter(({ items }) => items);
  return feeds.length > 0 && feeds.every((feed) => !topicsFor(feed, inquiry).length);
}

/** Undefined for a question about one thing. It may read every source, so use `inquiry.overview()`, which keeps the result. */
export async function findOverview(inquiry: Inquiry): Promise<Overview | undefined> {
  if (asksForSummary(inquiry.text)) {
    const overview = await findForSummary(inquiry);
    return overview.sources.length ? overview : undefined;
  }
  const { library } = inquiry;
  const sources = library.sources.filter(({ isNamed }) => isNamed);
  if (!sources.length || !(await asksAboutNothingInParticular(inquiry))) return undefined;
  const leavesOutFolder = library.sources.some(({ isNamed, isInNamedFolder }) => isInNamedFolder && !isNamed);
  return { sources, isCertain: true, leavesOutFolder };
}

/** Whether the answer is a list of what is new: for a schedule's later runs, and for a request for a feed's news. */
export async function wantsNews(inquiry: Inquiry): Promise<boolean> {
  if (inquiry.seen.isRepeat) return (await inquiry.pages()).length > 0;
  const pages = await inquiry.namedPages();
  return asksForNews(inquiry.text) && pages.length > 0 && pages.every(({ items }) => items);
}
