/** A sentence in the plain form that the rules are written for, with the way back to how it was typed. */

import { clip } from '../text.ts';

/** Someone's words, for a question about them. */
export const inQuotes = (words: string): string => `"${clip(words, 80)}"`;

export interface Span {
  start: number;
  end: number;
}

/** Quotations, code, addresses and paths. A time in them is never the sentence's own. */
const VERBATIM =
  /"[^"\n]{1,300}"|[“„«][^“”»\n]{1,300}[”“»]|`[^`\n]{1,300}`|(?<!\S)['‘][^'’\n]{1,300}['’](?!\w)|(?<![^\s(<])(?:https?:\/\/|www\.|~?\/|[\w.+-]{1,64}@[a-z])\S+/;

/** Stands for one verbatim part. */
const PLACEHOLDER = '\ufffc';

function plainForm(character: string): string {
  if (/\s/.test(character)) return ' ';
  return character.normalize('NFKC').toLowerCase().replace(/[’‘ʼ]/, "'").replace(/[–—‑]/, '-');
}

export class Text {
  /** In lower case, with single spaces, straight apostrophes and no verbatim parts. */
  readonly plain: string;
  /** For each place in `plain`, and for its end, the place in `typed`. */
  private readonly origins: number[] = [];
  readonly typed: string;

  constructor(sentence: string) {
    this.typed = sentence.trim();
    let plain = '';
    const units = new RegExp(`(${VERBATIM.source})|\\s+|[^][\\u0300-\\u036f]{0,3}`, 'g');
    for (const { 0: unit, 1: verbatim, index } of this.typed.matchAll(units)) {
      plain += verbatim ? PLACEHOLDER : plainForm(unit);
      while (this.origins.length < plain.length) this.origins.push(index);
    }
    this.origins.push(this.typed.length);
    this.plain = plain;
  }

  /** As typed. */
  slice(start: number, end = this.plain.length): string {
    return this.typed.slice(this.origins[start], this.origins[end]);
  }

  /** The typed text without these spans, which are in order, and without the commas that set them off. */
  without(spans: Span[]): string {
    let rest = this.slice(0, spans[0]?.start);
    for (const [index, { end }] of spans.entries()) {
      const before = rest.trimEnd().replace(/[,，、]$/, '');
      const after = this.slice(end, spans[index + 1]?.start).replace(
        before ? /^\s*[,，、]?\s*/ : /^[\s,，、:.;!–—-]+/,
        '',
      );
      const hasGap = /\s$/.test(rest) && !/^[.!?;:]/.test(after);
      rest = before + (before && hasGap ? ' ' : '') + after;
    }
    return rest.trim();
  }
}
