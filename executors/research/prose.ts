/** Has a model put the passages into prose. Each claim must come with words that are really in one of them. */
import type { Citation, ResearchReply } from '../../schemas/index.ts';
import { formatCitations, placeOf } from './quoting.ts';
import type { Search } from './search.ts';
import type { Answer, Document, ResearchTools } from './types.ts';

const MAX_PASSAGES_SHOWN = 12;
const MAX_QUOTE_LENGTH = 2000;

type Claim = ResearchReply['claims'][number];

/** A passage as the model sees it. A claim refers to one by its number, counted from 1. */
interface ShownPassage {
  document: Document;
  sourceName: string;
  start: number;
  text: string;
}

/** The best passages, without any that holds a secret. */
async function selectPassages(
  search: Search,
  nameOf: (source: string) => string,
  { secrets }: ResearchTools,
): Promise<ShownPassage[]> {
  const passages: ShownPassage[] = [];
  for (const { source, start, end } of search.hits().slice(0, MAX_PASSAGES_SHOWN)) {
    const document = await search.loadDocument(source);
    if (!document) continue;
    const text = document.text.slice(start, end);
    if (!secrets.find(text).length) passages.push({ document, sourceName: nameOf(source), start, text });
  }
  return passages;
}

function formatPassages(passages: ShownPassage[]): string {
  const elements = passages.map(
    ({ sourceName, text }, index) =>
      `<passage number="${index + 1}" source=${JSON.stringify(sourceName)}>\n${text.trim()}\n</passage>`,
  );
  return elements.join('\n');
}

const escapeRegExp = (text: string): string => text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');

/** Models do not keep line breaks, so the quote is found without regard to spacing, and given as the source has it. */
function findQuote(quote: string, text: string): { offset: number; exact: string } | undefined {
  const words = quote.trim().slice(0, MAX_QUOTE_LENGTH).split(/\s+/);
  const match = new RegExp(words.map(escapeRegExp).join('\\s+')).exec(text);
  return match?.[0] ? { offset: match.index, exact: match[0] } : undefined;
}

/** Undefined if the claim's quote is not in the passage that it names. */
function citeClaim(claim: Claim, passages: ShownPassage[]): Citation | undefined {
  const passage = passages[claim.passage - 1];
  if (!passage) return undefined;
  const found = findQuote(claim.quote, passage.text);
  if (!found) return undefined;
  return { source: passage.sourceName, quote: found.exact, ...placeOf(passage.document, passage.start + found.offset) };
}

function objectToClaims(claims: Claim[], passages: ShownPassage[]): string[] {
  const objections: string[] = [];
  for (const [index, claim] of claims.entries()) {
    if (citeClaim(claim, passages)) continue;
    objections.push(`The quote of claim ${index + 1} is not in passage ${claim.passage}.`);
  }
  return objections;
}

/**
 * Undefined if there is nothing to show a model, or no model gave a usable reply.
 * An answer with no citations means that the model found none in the passages.
 */
export async function answerByModel(
  brief: string,
  search: Search,
  nameOf: (source: string) => string,
  tools: ResearchTools,
): Promise<Answer | undefined> {
  const passages = await selectPassages(search, nameOf, tools);
  if (!passages.length) return undefined;
  const reply = await tools.model.ask({
    role: 'research',
    prompt: tools.prompts.render('research', { brief, passages: formatPassages(passages) }),
    schema: 'research-reply',
    objections: ({ claims }) => objectToClaims(claims, passages),
  });
  if (!reply) return undefined;

  const citations = reply.claims
    .map((claim) => citeClaim(claim, passages))
    .filter((citation) => citation !== undefined);
  const sentences = reply.claims.map(({ text }, index) => `${text.trim()} [${index + 1}]`);
  return { citations, prose: `${sentences.join(' ')}\n\n${formatCitations(citations)}` };
}
