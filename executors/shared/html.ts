/** The text that a reader of a page would see, with headings marked as in Markdown. */
import { Parser } from 'htmlparser2';
import { findHiddenSelectors, isHidden } from './hidden-elements.ts';
import { runWithinLimit } from './time-limit.ts';

const BLOCK_TAGS =
  /^(p|div|section|article|main|header|footer|aside|h[1-6]|pre|blockquote|ul|ol|dl|table|figure|title|hr|form)$/;
const LINE_TAGS = /^(br|li|tr|dt|dd)$/;
const CELL_TAGS = /^(td|th)$/;
const HEADING_TAGS = /^(h\d|title)$/;

interface PageText {
  text: string;
  /** For each line of the text, the line of the HTML on which it begins. */
  sourceLines: number[];
}

/** A line that is being put together. It is kept in pieces, since looking at a growing string copies all of it. */
class PendingLine {
  private readonly pieces: string[] = [];
  isBlank = true;

  get endsWithSpace(): boolean {
    return this.pieces.at(-1)?.endsWith(' ') ?? false;
  }

  append(piece: string): void {
    if (piece) this.pieces.push(piece);
    if (piece.trim()) this.isBlank = false;
  }

  /** Each run of white space becomes one space, even a run that began in the piece before. */
  appendCollapsed(piece: string): void {
    const collapsed = piece.replace(/\s+/g, ' ');
    this.append(this.endsWithSpace ? collapsed.trimStart() : collapsed);
  }

  toString(): string {
    return this.pieces.join('');
  }
}

function headingMarkFor(tag: string): string {
  const level = Number(tag[1]) || 1;
  return `${'#'.repeat(level)} `;
}

/** Lays out a page's visible tags and text as lines, and records the line of the HTML on which each begins. */
class TextLayout {
  private readonly lines: string[] = [];
  private readonly sourceLines: number[] = [];
  private pending = new PendingLine();
  private pendingSourceLine = 1;
  /** Where the latest text began. A blank line between blocks is given this line. */
  private latestSourceLine = 1;
  private headingMark = '';
  /** How many `<pre>` elements are open. Inside one, spaces and line breaks are kept. */
  private preDepth = 0;

  openTag(tag: string): void {
    this.separateAt(tag);
    if (HEADING_TAGS.test(tag)) this.headingMark = headingMarkFor(tag);
    if (tag === 'pre') this.preDepth++;
  }

  closeTag(tag: string): void {
    this.separateAt(tag);
    if (HEADING_TAGS.test(tag)) this.headingMark = '';
    if (tag === 'pre') this.preDepth--;
  }

  addText(text: string, sourceLine: number): void {
    this.latestSourceLine = sourceLine;
    for (const [index, piece] of text.split('\n').entries()) {
      if (index > 0) this.addLineBreak();
      if (this.pending.isBlank) this.pendingSourceLine = sourceLine + index;
      if (this.preDepth) this.pending.append(piece);
      else this.pending.appendCollapsed(piece);
    }
  }

  finish(): PageText {
    this.endLine();
    return { text: this.lines.join('\n'), sourceLines: this.sourceLines };
  }

  private separateAt(tag: string): void {
    if (BLOCK_TAGS.test(tag)) this.endParagraph();
    else if (LINE_TAGS.test(tag)) this.endLine();
    else if (CELL_TAGS.test(tag)) this.pending.appendCollapsed(' ');
  }

  private addLineBreak(): void {
    if (this.preDepth) this.endLine();
    else this.pending.appendCollapsed(' ');
  }

  private endLine(): void {
    if (!this.pending.isBlank) {
      const text = this.pending.toString();
      const trimmed = this.preDepth ? text.trimEnd() : text.trim();
      this.pushLine(this.headingMark + trimmed, this.pendingSourceLine);
      this.headingMark = '';
    }
    this.pending = new PendingLine();
  }

  private endParagraph(): void {
    this.endLine();
    const endsWithText = Boolean(this.lines.at(-1));
    if (endsWithText) this.pushLine('', this.latestSourceLine);
  }

  private pushLine(text: string, sourceLine: number): void {
    this.lines.push(text);
    this.sourceLines.push(sourceLine);
  }
}

/** Gives the line, from 1, that holds an offset. The text is read only once, so the offsets must not go back. */
function createLineCounter(text: string): (offset: number) => number {
  let line = 1;
  let position = 0;
  return (offset) => {
    for (; position < offset; position++) {
      if (text[position] === '\n') line++;
    }
    return line;
  };
}

function parsePage(html: string): PageText {
  const hiddenSelectors = findHiddenSelectors(html);
  const lineAt = createLineCounter(html);
  const layout = new TextLayout();
  // The number of open elements that are hidden, or inside one that is.
  let hiddenDepth = 0;

  const parser: Parser = new Parser({
    onopentag(tag, attributes) {
      if (hiddenDepth || isHidden(tag, attributes, hiddenSelectors)) hiddenDepth++;
      else layout.openTag(tag);
    },
    onclosetag(tag) {
      if (hiddenDepth) hiddenDepth--;
      else layout.closeTag(tag);
    },
    ontext(text) {
      if (!hiddenDepth) layout.addText(text, lineAt(parser.startIndex));
    },
  });
  parser.end(html);
  return layout.finish();
}

/** In milliseconds. It is several times what markup needs, unless its tags are nested many thousands deep. */
const timeLimitFor = (markup: string): number => 1000 + markup.length / 250;

/** Throws if the time runs out, which it can because htmlparser2's work on a tag grows with the tags still open. */
export function parseWithinLimit<Parsed>(
  markup: string,
  parse: (markup: string) => Parsed,
  limitMs = timeLimitFor(markup),
): Parsed {
  const parsed = runWithinLimit(limitMs, () => parse(markup));
  if (!parsed) throw new Error('its tags are nested too deeply');
  return parsed.value;
}

/** Throws for a page that cannot be read in bounded time. */
export function htmlText(html: string, limitMs?: number): PageText {
  return parseWithinLimit(html, parsePage, limitMs);
}
