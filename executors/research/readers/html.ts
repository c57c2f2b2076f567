/** Reads a page, whether it was fetched or is a file. */
import { htmlText } from '../../shared/html.ts';
import type { Document } from '../types.ts';

export function readHtml(source: string, html: string): Document {
  const { text, sourceLines } = htmlText(html);
  return { source, kind: 'markdown', text, placeOfLine: (index) => ({ line: sourceLines[index] }) };
}
