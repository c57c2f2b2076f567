/** Has a model put the passages into prose. Each claim must come with words that are really in one of them. */
import type { Citation, ResearchReply } from '../../schemas/index.ts';
import { formatCitations, placeOf } from './quoting.ts';
import type { Hit } from './ranking.ts';
import type { Search } from './search.ts';
import type { Answer, Document, ResearchTools } from './types.ts';

const MAX_PASSAGES_SHOWN = 12;
/** About 15,000 tokens, or 20 pages. */
const MAX_ATTACHED_CHARACTERS = 60_000;
const MAX_QUOTE_LENGTH = 2000;

type Claim = ResearchReply['claims'][number];

/** A passage as the model sees it. A claim refers to one by its number, counted from 1. */
interface ShownPassage {
  document: Document;
  sourceName: string;
  start: number;
  text: string;
}

const lengthOf = (hits: Hit[]): number => hits.reduce((total, { start, end }) => total + end - start, 0);

/** As many as fit in `room` characters, from the whole length of the list. */
function sampleEvenly(hits: Hit[], room: number): Hit[] {
  const share = room / lengthOf(hits);
  const sample: Hit[] = [];
  let credit = 0;
  for (const hit of hits) {
    if (credit >= 0) {
      sample.push(hit);
      credit -= lengthOf([hit]);
    }
    credit += share * lengthOf([hit]);
  }
  return sample;
}

/**
 * A question about an attachment need share no word with it, so the model is shown all of it. If that is too much, it
 * gets the best passages and an even sample of the rest, and the answer says so.
 */
function chooseHits(search: Search): { hits: Hit[]; note?: string } {
  const best = search.hits().slice(0, MAX_PASSAGES_SHOWN);
  if (!search.attached.size) return { hits: best };
  const keyOf = ({ source, start }: Hit): string => `${start} ${source}`;
  const bestKeys = new Set(best.map(keyOf));
  const rest = search.allPassages().filter((hit) => !bestKeys.has(keyOf(hit)));
  const sample = sampleEvenly(rest, MAX_ATTACHED_CHARACTERS - lengthOf(best));
  const hits = [...best, ...sample].sort((a, b) => a.source.localeCompare(b.source) || a.start - b.start);
  if (sample.length === rest.length) return { hits };
  const share = `${hits.length} of its ${best.length + rest.length} passages`;
  return {
    hits,
    note: `It is too long to read whole, so the model read ${share}. Ask about a subject to have all of it searched.`,
  };
}

/** The best passages, without any that holds a secret. */
async function selectPassages(
  hits: Hit[],
  search: Search,
  nameOf: (source: string) => string,
  { secrets }: ResearchTools,
): Promise<ShownPassage[]> {
  const passages: ShownPassage[] = [];
  for (const { source, start, end } of hits) {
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
  const { hits, note } = chooseHits(search);
  const passages = await selectPassages(hits, search, nameOf, tools);
  if (!passages.length) return undefined;
  const reply = await tools.model.ask({
    role: 'research',
    prompt: tools.prompts.render('research', { brief, passages: formatPassages(passages) }),
    schema: 'research-reply',
    objections: ({ claims }) => objectToClaims(claims, passages),
  });
  if (!reply) return undefined;
  if (note) search.notes.push(note);

  const citations = reply.claims
    .map((claim) => citeClaim(claim, passages))
    .filter((citation) => citation !== undefined);
  const sentences = reply.claims.map(({ text }, index) => `${text.trim()} [${index + 1}]`);
  return { citations, prose: `${sentences.join(' ')}\n\n${formatCitations(citations)}` };
}
