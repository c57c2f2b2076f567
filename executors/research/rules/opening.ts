/** With no model, a document is summed up by its opening words, and a page by those of its article. */
import { passagesOf } from '../search/passages.ts';
import { sentencesOf } from '../search/sentences.ts';
import type { Document, Excerpt, Span } from '../types.ts';
import { MAX_QUOTE_LENGTH, MAX_QUOTES } from './quotes.ts';

const FRONT_MATTER = /^---\r?\n[\s\S]{0,4000}?\n---\r?\n/;

/** The passage's first sentences, as many as fit in a quote. Undefined if it has none. */
function startOfPassage(document: Document, passage: Span): Excerpt | undefined {
  const sentences = sentencesOf(document, passage);
  const [first] = sentences;
  if (!first) return undefined;
  const last = sentences.findLast(({ end }) => end - first.start <= MAX_QUOTE_LENGTH) ?? first;
  return { document, start: first.start, end: last.end };
}

async function openingOf(document: Document, count: number): Promise<Excerpt[]> {
  const { text } = document;
  const parts = (await document.findArticle?.()) ?? [
    { start: FRONT_MATTER.exec(text)?.[0].length ?? 0, end: text.length },
  ];
  const excerpts: Excerpt[] = [];
  for (const part of parts) {
    for (const { start, end } of passagesOf({ ...document, text: text.slice(part.start, part.end) })) {
      const excerpt = startOfPassage(document, { start: part.start + start, end: part.start + end });
      if (excerpt) excerpts.push(excerpt);
      if (excerpts.length === count) return excerpts;
    }
  }
  return excerpts;
}

/** At least one excerpt from each document that has any text. */
export async function openingsOf(documents: Document[]): Promise<Excerpt[]> {
  const count = Math.max(1, Math.floor(MAX_QUOTES / documents.length));
  const excerpts: Excerpt[] = [];
  for (const document of documents) excerpts.push(...(await openingOf(document, count)));
  return excerpts;
}
