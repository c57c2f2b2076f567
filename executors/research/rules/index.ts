/** Answers with no model, in the sources' own words. */
import type { Citation } from '../../../schemas/index.ts';
import { some } from '../../shared/check.ts';
import { cite, formatCitations } from '../citations.ts';
import type { Inquiry } from '../inquiry.ts';
import { wantsNews } from '../overview.ts';
import { mayAskForTotal } from '../request-words.ts';
import type { Finding } from '../search/findings.ts';
import type { Source } from '../sources/library.ts';
import { type Answer, type Document, type Excerpt, isUrl } from '../types.ts';
import { describeUntold, findNews, fromItsTitle, notCited, tellNews } from './news.ts';
import { openingsOf } from './opening.ts';
import { chooseExcerpts, MAX_QUOTES } from './quotes.ts';

const MAX_DOCUMENTS_OPENED = 20;

const NO_ANSWER: Answer = { prose: '', citations: [], notes: [] };

/** Without any that starts as an earlier one does. */
function citeEach(excerpts: Excerpt[]): Citation[] {
  const citations = excerpts.map(cite);
  const overlap = (a: string, b: string): boolean => a.startsWith(b) || b.startsWith(a);
  return citations.filter(({ quote }, index) => citations.findIndex((other) => overlap(other.quote, quote)) === index);
}

export function closestPassages(findings: Finding[], most = MAX_QUOTES): Citation[] {
  return citeEach(chooseExcerpts(findings, 2 * most).map(fromItsTitle)).slice(0, most);
}

const listing = (title: string, citations: Citation[]): string => `${title}:\n\n${formatCitations(citations)}`;

async function answerBySearch(inquiry: Inquiry): Promise<Answer> {
  const { findings, isEvidence, absentWords } = await inquiry.search();
  if (!isEvidence) return NO_ANSWER;
  const citations = closestPassages(findings);
  const mayNeedTotal = citations.filter(({ row }) => row).length > 1 && mayAskForTotal(inquiry.text);
  const notes = mayNeedTotal ? ['These are single rows, and no total was computed. That needs a model.'] : [];
  // If most words are absent, the question is in another language or other words, and that is no warning.
  const isWorthSaying = absentWords.length > 0 && 2 * absentWords.length <= inquiry.question.subjects.length;
  const warning = isWorthSaying ? `, although no source has ${some(absentWords.map((word) => `"${word}"`))}` : '';
  return { prose: listing(`Closest passages${warning}`, citations), citations, notes };
}

/** A fetched feed is told item by item, and any other document by its opening. */
async function answerByOpenings(sources: Source[], inquiry: Inquiry): Promise<Answer> {
  const isFeed = ({ source, items }: Document): boolean => isUrl(source) && Boolean(items?.length);
  const feeds = (await inquiry.pages()).filter(isFeed).map(({ source }) => source);
  const others = sources.filter(({ name }) => !feeds.includes(name));
  const openings = citeEach(await openingsOf(await inquiry.library.readAll(others.slice(0, MAX_DOCUMENTS_OPENED))));
  const { excerpts, untold } = tellNews(await findNews(inquiry, { isAllWanted: true }));
  const citations = [...openings, ...excerpts.map(cite)];
  const notes = describeUntold(untold);
  if (openings.length) notes.push('These are only the opening passages, word for word. A summary needs a model.');
  const leftOut = others.slice(MAX_DOCUMENTS_OPENED).map(({ name }) => name);
  if (leftOut.length) notes.push(`Not quoted, since there are so many: ${some(leftOut)}.`);
  return { prose: listing(openings.length ? 'Opening passages' : 'Items', citations), citations, notes, untold };
}

async function answerByNews(inquiry: Inquiry): Promise<Answer> {
  const { isRepeat } = inquiry.seen;
  const isAllWanted = (await inquiry.overview())?.isCertain;
  const news = await findNews(inquiry, { isAllWanted, hasLines: isRepeat });
  const { excerpts, untold } = tellNews(news);
  const citations = excerpts.map(cite);
  const told = {
    prose: listing(isRepeat ? 'New since the last run' : 'Items', citations),
    citations,
    notes: describeUntold(untold),
    untold,
  };
  if (isAllWanted) return told;

  const answer = news.length ? told : await answerBySearch(inquiry);
  const passedOver = notCited(await findNews(inquiry, { isAllWanted: true }), answer.citations).length - untold.length;
  const notes = passedOver > 0 ? [`New items that lack the request’s words, and are left out: ${passedOver}.`] : [];
  return { ...answer, notes: [...answer.notes, ...notes] };
}

export async function answerByRules(inquiry: Inquiry): Promise<Answer> {
  if (await wantsNews(inquiry)) return answerByNews(inquiry);
  const overview = await inquiry.overview();
  if (overview?.isCertain) return answerByOpenings(overview.sources, inquiry);
  const answer = await answerBySearch(inquiry);
  const { absentWords } = await inquiry.search();
  // A folder's only document is not "the lease" if it never says so. One that the owner named is, whatever it says.
  const isMeant = overview?.sources.some(({ isNamed }) => isNamed) || !absentWords.length;
  if (overview && isMeant && !answer.citations.length) return answerByOpenings(overview.sources, inquiry);
  const untold = notCited(await findNews(inquiry, {}), answer.citations);
  return { ...answer, untold: untold.map(({ unit }) => unit) };
}
