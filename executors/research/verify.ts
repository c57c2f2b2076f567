import { resolve } from 'node:path';
import type { Check, Citation } from '../../schemas/index.ts';
import { readDocument } from './documents.ts';
import { placeOf, whereIs } from './quoting.ts';
import type { Document, ResearchAction, ResearchResult, ResearchTools } from './types.ts';

function problemWith({ quote, line, page }: Citation, document: Document): string | undefined {
  let at = document.text.indexOf(quote);
  if (at < 0) return 'the quote is not in the source';
  for (; at >= 0; at = document.text.indexOf(quote, at + 1)) {
    const place = placeOf(document, at);
    if ((!line || place.line === line) && (!page || place.page === page)) return undefined;
  }
  return 'the quote is elsewhere in the source';
}

/** Reads each source again, and looks for each quote at its place. */
export async function verify(
  { workspace }: ResearchAction,
  { output }: ResearchResult,
  tools: ResearchTools,
): Promise<Check[]> {
  if (!output.citations.length) return [{ name: 'citations', outcome: 'fail', detail: 'The answer cites nothing.' }];
  const documents = new Map<string, Document | string>();
  const checks: Check[] = [];
  for (const [index, citation] of output.citations.entries()) {
    const path = resolve(workspace?.path ?? '/', citation.source);
    const document =
      documents.get(path) ??
      (await readDocument(path, tools).catch((error: Error) => error.message)) ??
      'it is not text';
    documents.set(path, document);
    const problem = typeof document === 'string' ? document : problemWith(citation, document);
    checks.push({
      name: `quote ${index + 1}`,
      outcome: problem ? 'fail' : 'pass',
      detail: problem ? `${whereIs(citation)}: ${problem}.` : `Found at ${whereIs(citation)}.`,
    });
  }
  return checks;
}
