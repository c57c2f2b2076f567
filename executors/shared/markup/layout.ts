/** Lays out a page's tags and text as lines, with headings marked as in Markdown. */

const BLOCK_TAGS =
  /^(p|div|section|article|main|header|footer|aside|h[1-6]|pre|blockquote|ul|ol|dl|table|figure|title|hr|form|nav|address|center|details|dialog|fieldset)$/;
const LINE_TAGS = /^(br|li|tr|dt|dd|summary|figcaption|caption|legend|option)$/;
const CELL_TAGS = /^(td|th|button)$/;
const HEADING_TAGS = /^(h\d|title)$/;

export interface PageText {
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

/** It records the line of the HTML on which each line begins. */
export class TextLayout {
  private readonly lines: string[] = [];
  private readonly sourceLines: number[] = [];
  private pending = new PendingLine();
  private pendingSourceLine = 1;
  /** Where the latest text began. A blank line between blocks is given this line. */
  private latestSourceLine = 1;
  private headingMark = '';
  /** How many `<pre>` elements are open. Inside one, spaces and line breaks are kept. */
  private preDepth = 0;

  constructor(
    private readonly marksHeadings = true,
    /** Applied to each line that is not a heading. */
    private readonly escapeLine = (line: string): string => line,
  ) {}

  /** The index of the line to which text is being added. */
  get lineIndex(): number {
    return this.lines.length;
  }

  openTag(tag: string): void {
    this.separateAt(tag);
    if (this.marksHeadings && HEADING_TAGS.test(tag)) this.headingMark = headingMarkFor(tag);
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
      const line = this.headingMark ? this.headingMark + trimmed : this.escapeLine(trimmed);
      this.pushLine(line, this.pendingSourceLine);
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
