/** Cuts a very large page into parts that are read one by one, since its tree would take twenty times its size. */
import { Parser } from 'htmlparser2';

export const ELEMENTS_PER_PART = 100_000;
/** A shorter page is never cut, which spares nearly every page a second parse. */
const MIN_LENGTH = 500_000;
const STARTS_LINE = /^(p|div|tr|li|dt|br|h[1-6]|section|article|table|pre)$/;

export interface Part {
  /** It ends with all of the page's style sheets. */
  html: string;
  /** How many lines of the page come before its first. */
  linesBefore: number;
}

export function splitIntoParts(html: string): Part[] {
  if (html.length < MIN_LENGTH) return [{ html, linesBefore: 0 }];
  const starts = [0];
  const sheets: string[] = [];
  let elementCount = 0;
  let tagStart = 0;
  const parser: Parser = new Parser({
    onopentagname(name) {
      tagStart = parser.startIndex;
      elementCount++;
      const limit = STARTS_LINE.test(name) ? ELEMENTS_PER_PART : 2 * ELEMENTS_PER_PART;
      if (elementCount <= limit) return;
      starts.push(tagStart);
      elementCount = 0;
    },
    onclosetag(name) {
      if (name === 'style') sheets.push(html.slice(tagStart, parser.endIndex + 1));
    },
  });
  parser.end(html);
  if (starts.length === 1) return [{ html, linesBefore: 0 }];

  const parts: Part[] = [];
  let linesBefore = 0;
  for (const [index, start] of starts.entries()) {
    const slice = html.slice(start, starts[index + 1]);
    parts.push({ html: slice + sheets.join(''), linesBefore });
    linesBefore += slice.split('\n').length - 1;
  }
  return parts;
}
