/** The text that a reader of a page would see, with headings marked as in Markdown. */
import { Parser } from 'htmlparser2';
import { runWithinLimit } from '../shared/time-limit.ts';
import type { Document } from './types.ts';

const UNSEEN = /^(script|style|template|noscript|svg|iframe|nav|select|button|object|canvas)$/;
const BLOCKS =
  /^(p|div|section|article|main|header|footer|aside|h[1-6]|pre|blockquote|ul|ol|dl|table|figure|title|hr|form)$/;
const LINES = /^(br|li|tr|dt|dd)$/;
const HIDING_STYLE =
  /display\s*:\s*none|visibility\s*:\s*hidden|(font-size|opacity)\s*:\s*0(?![.\d]*[1-9])|(left|top|text-indent)\s*:\s*-\d{4}/i;

/** Several times what any page needs that is not nested many thousands deep. */
const timeLimitFor = (html: string): number => 1000 + html.length / 250;

/** The classes and ids that the page's own style sheets hide by a simple selector. */
function hiddenSelectors(html: string): Set<string> {
  const sheets = html
    .split(/<style\b/i)
    .slice(1)
    .map((rest) => rest.split(/<\/style/i)[0]?.replace(/^[^>]*>/, '') ?? '');
  const rules = sheets.flatMap((sheet) => sheet.split('}')).map((rule) => rule.split('{'));
  return new Set(
    rules.flatMap(([selectors = '', style = '', nested]) =>
      !nested && HIDING_STYLE.test(style) ? selectors.split(',').map((each) => each.trim()) : [],
    ),
  );
}

type PageText = Pick<Document, 'text' | 'sourceLines'>;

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

  toString(): string {
    return this.pieces.join('');
  }
}

function parsePage(html: string): PageText {
  const hidden = hiddenSelectors(html);
  const [lines, sourceLines]: [string[], number[]] = [[], []];
  let current = new PendingLine();
  let startLine = 1;
  let prefix = '';
  let [line, counted, hiddenDepth, preDepth] = [1, 0, 0, 0];

  const endLine = (): void => {
    if (!current.isBlank) {
      const text = current.toString();
      lines.push(prefix + (preDepth ? text.trimEnd() : text.trim()));
      sourceLines.push(startLine);
      prefix = '';
    }
    current = new PendingLine();
  };
  const boundary = (name: string): void => {
    if (BLOCKS.test(name) || LINES.test(name)) endLine();
    else if ((name === 'td' || name === 'th') && !current.endsWithSpace) current.append(' ');
    if (BLOCKS.test(name) && lines.at(-1)) [lines[lines.length], sourceLines[sourceLines.length]] = ['', line];
  };
  const isHidden = (name: string, { class: classes = '', id, style = '', ...rest }: Record<string, string>): boolean =>
    UNSEEN.test(name) ||
    'hidden' in rest ||
    rest['aria-hidden'] === 'true' ||
    HIDING_STYLE.test(style) ||
    hidden.has(`#${id}`) ||
    classes.split(/\s+/).some((each) => hidden.has(`.${each}`));

  const parser: Parser = new Parser({
    onopentag(name, attributes) {
      if (hiddenDepth || isHidden(name, attributes)) return void hiddenDepth++;
      boundary(name);
      if (/^(h\d|title)$/.test(name)) prefix = `${'#'.repeat(Number(name[1]) || 1)} `;
      if (name === 'pre') preDepth++;
    },
    onclosetag(name) {
      if (hiddenDepth) return void hiddenDepth--;
      boundary(name);
      if (/^(h\d|title)$/.test(name)) prefix = '';
      if (name === 'pre') preDepth--;
    },
    ontext(text) {
      if (hiddenDepth) return;
      for (; counted < parser.startIndex; counted++) if (html[counted] === '\n') line++;
      for (const [index, piece] of text.split('\n').entries()) {
        if (index && preDepth) endLine();
        else if (index && !current.endsWithSpace) current.append(' ');
        if (current.isBlank) startLine = line + index;
        const spaced = preDepth ? piece : piece.replace(/\s+/g, ' ');
        current.append(!preDepth && current.endsWithSpace ? spaced.trimStart() : spaced);
      }
    },
  });
  parser.end(html);
  endLine();
  return { text: lines.join('\n'), sourceLines };
}

/** Throws for a page that cannot be read in bounded time: the parser's work on a tag grows with the tags still open. */
export function htmlText(html: string, limitMs = timeLimitFor(html)): PageText {
  const page = runWithinLimit(limitMs, () => parsePage(html));
  if (!page) throw new Error('its tags are nested too deeply');
  return page.value;
}
