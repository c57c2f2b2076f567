/** Tells a request for what some documents say, such as a summary or the news, from a question about one thing. */
import { isSubject } from '../shared/terms.ts';
import type { Inquiry } from './inquiry.ts';
import type { Source } from './sources/library.ts';
import type { Document } from './types.ts';

const SUMMARY_REQUEST =
  /\b(?:summar(?:y|ies|i[sz]e)|sum (?:\w+ )?up|tl;?dr|gist|recap|outline|overview|(?:key|main) points)\b|zusammenfass|\bfass\w* .{0,200}zusammen|\br[eé]sum(?:[eé]\w*|ir|o|a)(?!\w)|riass[ua]|rezum|samenvat|sammanfatt|podsumuj|streść|özet|tóm tắt|резюм|кратк|перескаж|підсум|σ[υύ]ν[οό]ψ|περίληψ|لخ.?ص|सारांश|สรุป|总结|總結|摘要|概括|要約|まとめ|요약/iu;

/** These say what kind of thing is to be read, or how briefly, and are no subject to look for in it. */
const GENERAL_WORDS =
  /^(?:read|sum|tl|dr|tldr|gist|outline|main|key|points?|brief(?:ly|ing)?|files?|documents?|docs?|pdfs?|attach(?:ed|ments?)|everything|latest|recent|today|yesterday|daily|week|weekly|morning|digest|feeds?|pages?|sites?|articles?|posts?|items?|headlines?|stories|updates?|sources?|releases?|since|last|gather|collect|report)$/i;
const NEWS_WORDS =
  /^(?:news|neu(?:es|igkeiten)|nachrichten|nieuws?|neuf|nouve(?:au|autés|lles)|actualités|nuevo|nuovo|novo|nou|nov(?:edades|idades|ità)|not[ií][cz]i[ae]s?|nytt|nowego|нов(?:ого|ости|ини)|yeni|haberler|νέ[αο]|(?:ال)?(?:جديد|أخبار)|नया|mới|ใหม่|ข่าว|新|最新|新闻|消息|ニュース|新しい|뉴스|소식)$/iu;
const WHOLE_PROJECT = /^(?:project|repo|repository|codebase|folder)$/i;
const README = /^readme(?:\.\w+)?$/i;

/** The share of a request's subjects that a document's name and title must hold, for it to be the one that is meant. */
const TITLE_SHARE = 0.6;
const MAX_TITLE_LENGTH = 300;

export interface Overview {
  sources: Source[];
  /** If not, the request may be for a summary of one subject in them, and the rules search for that first. */
  isCertain: boolean;
}

export const asksForSummary = (text: string): boolean => SUMMARY_REQUEST.test(text);

/** By their indexes among the question's terms. */
export function subjectsOf({ question }: Inquiry): number[] {
  const isGeneral = (word: string): boolean =>
    GENERAL_WORDS.test(word) || NEWS_WORDS.test(word) || asksForSummary(word);
  return question.matcher.terms.flatMap((term, index) => (isSubject(term) && !isGeneral(term.word) ? [index] : []));
}

/** Its first line, and its first heading after that: a page has a title of its own before its article's. */
function titleOf({ text, kind }: Document): string {
  if (kind === 'code') return '';
  const [firstLine = ''] = text.slice(0, MAX_TITLE_LENGTH).trimStart().split('\n');
  const [heading = ''] = /\n# .{1,300}/.exec(text) ?? [];
  return firstLine + heading;
}

/** The sources whose name and title hold most of the subjects. Of equals, those whose name alone holds most. */
async function findByTitle({ library, question }: Inquiry, subjects: number[]): Promise<Source[]> {
  const countIn = (text: string): number => {
    const held = new Set(question.matcher.hits(text));
    return subjects.filter((term) => held.has(term)).length;
  };
  const matches: { source: Source; fit: number }[] = [];
  for (const source of library.sources.filter(({ kind }) => kind !== 'memory')) {
    const document = await library.read(source);
    if (!document || document.kind === 'code') continue;
    const count = countIn(`${source.label}\n${titleOf(document)}`);
    if (count >= TITLE_SHARE * subjects.length) matches.push({ source, fit: count + countIn(source.label) / 100 });
  }
  const [best] = matches.toSorted((a, b) => b.fit - a.fit);
  return matches.filter(({ fit }) => fit === best?.fit).map(({ source }) => source);
}

/** A project is summed up by its README. */
function chooseInFolder({ library }: Inquiry): Source[] {
  const files = library.sources.filter(({ kind }) => kind === 'file');
  const readme = files.find(({ label }) => README.test(label));
  return readme ? [readme] : files;
}

async function findSources(inquiry: Inquiry): Promise<Overview | undefined> {
  const { text, namedSources, question } = inquiry;
  const subjects = subjectsOf(inquiry);
  const isSummary = asksForSummary(text);
  const wasGiven = namedSources.some(({ isNamed }) => isNamed);
  if (!subjects.length && wasGiven) return { sources: namedSources, isCertain: true };
  if (!isSummary) return undefined;
  if (wasGiven && namedSources.length > 1) return { sources: namedSources, isCertain: false };

  const isWholeFolder = subjects.every((term) => WHOLE_PROJECT.test(question.matcher.terms[term]?.word ?? ''));
  if (isWholeFolder && !wasGiven) return { sources: chooseInFolder(inquiry), isCertain: true };
  const titled = await findByTitle(inquiry, subjects);
  const meant = wasGiven ? titled.filter(({ isNamed }) => isNamed) : titled;
  return meant.length ? { sources: meant, isCertain: true } : { sources: namedSources, isCertain: false };
}

/** Undefined for a question about one thing. */
export async function findOverview(inquiry: Inquiry): Promise<Overview | undefined> {
  const overview = await findSources(inquiry);
  return overview?.sources.length ? overview : undefined;
}
