/** Turns a part of a document into a citation, finds a quote's places, and lays citations out as text. */
import type { Citation } from '../../schemas/index.ts';
import { describeCitation, describePlace } from '../../schemas/places.ts';
import { memoise } from './memoise.ts';
import { countUpTo } from './sorted.ts';
import type { Document, Excerpt, Place } from './types.ts';

const lineStartsOf = memoise(({ text }: Document): number[] => {
  const starts = [0];
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) starts.push(at + 1);
  return starts;
});

/** Where in the source an offset into the document's text is. */
export function placeOf(document: Document, offset: number): Place {
  const index = countUpTo(lineStartsOf(document), (start) => start <= offset) - 1;
  return document.placeOfLine?.(index) ?? { line: index + 1 };
}

/** Every place that holds the quote. */
export function* placesOf(document: Document, quote: string): Generator<Place> {
  const { text } = document;
  for (let at = text.indexOf(quote); at >= 0 && at < text.length; at = text.indexOf(quote, at + 1)) {
    yield placeOf(document, at);
  }
}

/** A line's number says nothing of what the quote is about, so its heading is given too. */
export function cite({ document, start, end, heading }: Excerpt): Citation {
  const citation = { source: document.source, quote: document.text.slice(start, end), ...placeOf(document, start) };
  return heading && !describePlace(citation) ? { ...citation, section: heading } : citation;
}

/** A numbered list, with each quote indented under its place. */
export function formatCitations(citations: Citation[]): string {
  const entries = citations.map((citation, index) => {
    const indented = citation.quote.replace(/^(?=.)/gm, '    ');
    return `[${index + 1}] ${describeCitation(citation)}\n${indented}`;
  });
  return entries.join('\n\n');
}
