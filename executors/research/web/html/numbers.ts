/** Keeps apart digits that only their height separates, as in `10<sup>3</sup>`. */
import { isInline } from '../../../shared/markup/tree.ts';

const WHOLE_PRICE = /\p{Sc} ?(\d+|\d{1,3}([.,]\d{3})+)$/u;
/** A struck price ends with its mark. */
const CENTS = /^\d\d~*\s*$/;
const TAIL_LENGTH = 24;

/** What lies between two pieces of text: the start of raised or lowered text, or its end. */
type Boundary = 'sup' | 'sub' | 'baseline';

/** It is told of a page's tags and text in order. */
export class NumberSeparator {
  /** The end of the line so far. */
  private tail = '';
  private boundary?: Boundary;
  /** A link has begun since the last text. A raised number in one is that of a footnote. */
  private startsLink = false;

  openTag(tag: string): void {
    if (!isInline(tag)) this.tail = '';
    if (tag === 'sup' || tag === 'sub') this.boundary ??= tag;
    if (tag === 'a') this.startsLink = true;
  }

  closeTag(tag: string): void {
    if (!isInline(tag)) this.tail = '';
    if (tag === 'sup' || tag === 'sub') this.boundary = 'baseline';
  }

  /** `text`, after whatever must part it from the text before. */
  separate(text: string): string {
    const separated = this.jointBefore(text) + text;
    if (text.trim()) {
      this.boundary = undefined;
      this.startsLink = false;
    }
    this.tail = (this.tail + separated.replace(/\s+/g, ' ')).slice(-TAIL_LENGTH);
    return separated;
  }

  private jointBefore(text: string): string {
    const { boundary, tail } = this;
    if (!boundary || !/\d$/.test(tail) || !/^[-−+]?\d/.test(text)) return '';
    if (boundary === 'baseline') return ' ';
    const isCents = WHOLE_PRICE.test(tail) && CENTS.test(text) && !this.startsLink;
    if (isCents) return /\.\d{3}$/.test(tail) ? ',' : '.';
    return boundary === 'sup' ? '^' : '_';
  }
}
