/** Cuts a very large page into parts that are read one by one, since its tree would take twenty times its size. */
import { Parser } from 'htmlparser2';

export const ELEMENTS_PER_PART = 100_000;
/** A shorter page is never cut, which spares nearly every page a second parse. */
const MIN_LENGTH = 500_000;
const STARTS_LINE = /^(p|div|tr|li|dt|br|h[1-6]|section|article|table|pre)$/;

export interface Part {
  /** It starts with the tags that were open before it, and ends with all of the page's style sheets. */
  html: string;
  /** How many lines of the page come before its first. */
  linesBefore: number;
}

/** Where a part starts, and the elements that are open there. */
interface Cut {
  offset: number;
  open: { name: string; startTag: string }[];
}

/** `sheets` are the page's `<style>` elements, and its links to others. */
function findCuts(html: string): { cuts: Cut[]; sheets: string[] } {
  const cuts: Cut[] = [{ offset: 0, open: [] }];
  const sheets: string[] = [];
  const open: Cut['open'] = [];
  let elementCount = 0;
  let tagStart = 0;
  const parser: Parser = new Parser({
    onopentag(name, { rel = '' }) {
      tagStart = parser.startIndex;
      const startTag = html.slice(tagStart, parser.endIndex + 1);
      if (name === 'link' && /stylesheet/i.test(rel)) sheets.push(startTag);
      elementCount++;
      if (elementCount > (STARTS_LINE.test(name) ? ELEMENTS_PER_PART : 2 * ELEMENTS_PER_PART)) {
        cuts.push({ offset: tagStart, open: [...open] });
        elementCount = 0;
      }
      open.push({ name, startTag });
    },
    onclosetag(name) {
      open.pop();
      if (name === 'style') sheets.push(html.slice(tagStart, parser.endIndex + 1));
    },
  });
  parser.end(html);
  return { cuts, sheets };
}

/** On one line, so that line numbers hold. The empty title keeps a later one from being taken for the page's. */
function reopen({ offset, open }: Cut): string {
  const startTags = open.map(({ startTag }) => startTag.replaceAll('\n', ' '));
  return offset ? `<title></title>${startTags.join('')}` : '';
}

/** Style sheets would not apply if they were put inside one of these. */
function closeInert(cut: Cut | undefined): string {
  const inert = cut?.open.filter(({ name }) => name === 'template' || name === 'noscript') ?? [];
  const endTags = inert.map(({ name }) => `</${name}>`);
  return endTags.reverse().join('');
}

export function splitIntoParts(html: string): Part[] {
  if (html.length < MIN_LENGTH) return [{ html, linesBefore: 0 }];
  const { cuts, sheets } = findCuts(html);
  if (cuts.length === 1) return [{ html, linesBefore: 0 }];

  const parts: Part[] = [];
  let linesBefore = 0;
  for (const [index, cut] of cuts.entries()) {
    const next = cuts[index + 1];
    const slice = html.slice(cut.offset, next?.offset);
    parts.push({ html: reopen(cut) + slice + closeInert(next) + sheets.join(''), linesBefore });
    linesBefore += slice.split('\n').length - 1;
  }
  return parts;
}
