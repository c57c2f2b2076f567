/** Answers with no model, in the sources' own words. */
import type { Citation } from '../../../schemas/index.ts';
import { some } from '../../shared/check.ts';
import { cite, formatCitations } from '../citations.ts';
import type { Inquiry } from '../inquiry.ts';
import { asksForSummary, findOverview, subjectsOf } from '../overview.ts';
import type { Finding } from '../search/findings.ts';
import type { Source } from '../sources/library.ts';
import { type Answer, type Document, type Excerpt, isUrl } from '../types.ts';
import { describeUntold, findNews, notCited, tellNews } from './news.ts';
import { openingsOf } from './opening.ts';
import { chooseExcerpts, MAX_QUOTES } from './quotes.ts';

const MAX_DOCUMENTS_OPENED = 20;
const ASKS_FOR_TOTAL = /\b(?:totals?|sum|average|altogether|how many|how much)\b/i;

export const NO_ANSWER: Answer = { prose: '', citations: [], notes: [] };

/** Without any that repeats another or holds a secret. */
function citeEach(excerpts: Excerpt[], { tools }: Inquiry): Citation[] {
  const citations = excerpts.map(cite).filter(({ quote }) => !tools.secrets.find(quote).length);
  return citations.filter(({ quote }, index) => citations.findIndex((other) => other.quote === quote) === index);
}

export function closestPassages(findings: Finding[], inquiry: Inquiry, most = MAX_QUOTES): Citation[] {
  return citeEach(chooseExcerpts(findings, 2 * most), inquiry).slice(0, most);
}

const listing = (title: string, citations: Citation[]): string => `${title}:\n\n${formatCitations(citations)}`;

async function answerBySearch(inquiry: Inquiry): Promise<Answer> {
  const { findings, isEvidence } = await inquiry.search();
  if (!isEvidence) return NO_ANSWER;
  const citations = closestPassages(findings, inquiry);
  const mayNeedTotal = citations[0]?.row !== undefined && ASKS_FOR_TOTAL.test(inquiry.text);
  const notes = mayNeedTotal ? ['These are single rows, and no total was computed. That needs a model.'] : [];
  return { prose: listing('Closest passages', citations), citations, notes };
}

/** A fetched feed is told item by item, and any other document by its opening. */
async function answerByOpenings(sources: Source[], inquiry: Inquiry): Promise<Answer> {
  const isFeed = ({ source, items }: Document): boolean => isUrl(source) && Boolean(items?.length);
  const documents = await inquiry.library.readAll(sources.slice(0, MAX_DOCUMENTS_OPENED));
  const openings = citeEach(await openingsOf(documents.filter((document) => !isFeed(document))), inquiry);
  const { excerpts, untold } = tellNews(await findNews(inquiry, { subjects: [] }));
  const citations = [...openings, ...excerpts.map(cite)];
  const notes = describeUntold(untold);
  if (openings.length) notes.push('These are only the opening passages, word for word. A summary needs a model.');
  const leftOut = sources.slice(MAX_DOCUMENTS_OPENED).map(({ name }) => name);
  if (leftOut.length) notes.push(`Not quoted, since there are so many: ${some(leftOut)}.`);
  return { prose: listing(openings.length ? 'Opening passages' : 'Items', citations), citations, notes, untold };
}

/** For a schedule's later runs. */
async function answerByNews(inquiry: Inquiry): Promise<Answer> {
  const subjects = subjectsOf(inquiry);
  const hasLines = !subjects.length || asksForSummary(inquiry.text);
  const isAboutAll = (await findOverview(inquiry))?.isCertain;
  const news = await findNews(inquiry, { subjects: isAboutAll ? [] : subjects, hasLines });
  if (!news.length) return subjects.length ? answerBySearch(inquiry) : NO_ANSWER;
  const { excerpts, untold } = tellNews(news);
  const citations = excerpts.map(cite);
  return { prose: listing('New since the last run', citations), citations, notes: describeUntold(untold), untold };
}

export async function answerByRules(inquiry: Inquiry): Promise<Answer> {
  if (inquiry.seen.isRepeat) return answerByNews(inquiry);
  const overview = await findOverview(inquiry);
  if (overview?.isCertain) return answerByOpenings(overview.sources, inquiry);
  const answer = await answerBySearch(inquiry);
  if (overview && !answer.citations.length) return answerByOpenings(overview.sources, inquiry);
  const untold = notCited(await findNews(inquiry, { subjects: subjectsOf(inquiry) }), answer.citations);
  return { ...answer, untold: untold.map(({ unit }) => unit) };
}
