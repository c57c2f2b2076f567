import { resolve } from 'node:path';
import type { Artifact, Check, Citation } from '../../schemas/index.ts';
import { fail, pass } from '../shared/check.ts';
import { readDocument } from './documents.ts';
import { placesOf, whereIs } from './quoting.ts';
import { Search, seenBefore } from './search.ts';
import { type Document, isUrl, type ResearchAction, type ResearchResult, type ResearchTools } from './types.ts';

function problemWith({ quote, line, page }: Citation, document: Document): string | undefined {
  if (!document.text.includes(quote)) return 'the quote is not in the source';
  for (const place of placesOf(document, quote)) {
    if ((!line || place.line === line) && (!page || place.page === page)) return undefined;
  }
  return 'the quote is elsewhere in the source';
}

async function savedPage(url: string, evidence: Artifact[], tools: ResearchTools): Promise<Document> {
  const { readPage, urlOf } = await import('./pages.ts');
  const artifact = evidence.find((each) => urlOf(each) === url);
  if (!artifact) throw new Error('that page was never fetched');
  return readPage(artifact, tools);
}

async function nothingNew({ text, plan }: ResearchAction, evidence: Artifact[], tools: ResearchTools): Promise<Check> {
  const { urlOf } = await import('./pages.ts');
  const search = new Search(text, tools, await seenBefore(plan.seen, tools));
  for (const artifact of evidence.filter(urlOf)) await search.addSaved(artifact);
  const missed = search.shortlist().length;
  return search.searched && !missed
    ? pass('nothing new', 'The saved pages hold nothing on this that the last run had not seen.')
    : fail('nothing new', `${missed} new passages bear on it.`);
}

/** Reads each file again, or each page as it was saved, and looks for each quote at its place. */
export async function verify(
  action: ResearchAction,
  { output, evidence }: ResearchResult,
  tools: ResearchTools,
): Promise<Check[]> {
  if (!output.citations.length)
    return [
      output.nothing_new ? await nothingNew(action, evidence, tools) : fail('citations', 'The answer cites nothing.'),
    ];
  const read = (source: string): Promise<Document | null> =>
    isUrl(source)
      ? savedPage(source, evidence, tools)
      : readDocument(resolve(action.workspace?.path ?? '/', source), tools);
  const documents = new Map<string, Document | string>();
  const checks: Check[] = [];
  for (const [index, citation] of output.citations.entries()) {
    const document =
      documents.get(citation.source) ??
      (await read(citation.source).catch((error: Error) => error.message)) ??
      'it is not text';
    documents.set(citation.source, document);
    const problem = typeof document === 'string' ? document : problemWith(citation, document);
    checks.push(
      problem
        ? fail(`quote ${index + 1}`, `${whereIs(citation)}: ${problem}.`)
        : pass(`quote ${index + 1}`, `Found at ${whereIs(citation)}.`),
    );
  }
  return checks;
}
