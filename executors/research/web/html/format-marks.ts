/** Keeps what a page says by its formatting alone, as in `10<sup>3</sup>` and `<del>40</del>`. */
import { isInline } from '../../../shared/markup/tree.ts';
import { STRIKE } from '../../readers/looks.ts';

const STRUCK_TAGS = /^(del|s|strike)$/;
const WHOLE_PRICE = /\p{Sc} ?(\d+|\d{1,3}([.,]\d{3})+)$/u;
const CENTS = /^\d\d\s*$/;
const TAIL_LENGTH = 24;

/** What lies between two pieces of text: the start of raised or lowered text, or its end. */
type Boundary = 'sup' | 'sub' | 'baseline';

/** It is told of a page's tags and text in order. */
export class FormatMarker {
  /** The end of the line so far. */
  private tail = '';
  private boundary?: Boundary;
  /** A link has begun since the last text. A raised number in one is that of a footnote. */
  private startsLink = false;
  private struckDepth = 0;

  openTag(tag: string): void {
    if (!isInline(tag)) this.tail = '';
    if (tag === 'sup' || tag === 'sub') this.boundary ??= tag;
    if (tag === 'a') this.startsLink = true;
    if (STRUCK_TAGS.test(tag)) this.struckDepth++;
  }

  closeTag(tag: string): void {
    if (!isInline(tag)) this.tail = '';
    if (tag === 'sup' || tag === 'sub') this.boundary = 'baseline';
    if (STRUCK_TAGS.test(tag)) this.struckDepth--;
  }

  /** The text with its marks, if it needs any. */
  mark(text: string): string {
    const shown = this.struckDepth ? text.replace(/\S(.*\S)?/s, `${STRIKE}$&${STRIKE}`) : text;
    const marked = this.jointBefore(shown) + shown;
    if (text.trim()) {
      this.boundary = undefined;
      this.startsLink = false;
    }
    this.tail = (this.tail + marked.replace(/\s+/g, ' ')).slice(-TAIL_LENGTH);
    return marked;
  }

  /** Digits that only their height separates would otherwise make one number. */
  private jointBefore(text: string): string {
    const { boundary, tail } = this;
    if (!boundary || !/\d$/.test(tail) || !/^[-−+]?\d/.test(text)) return '';
    if (boundary === 'baseline') return ' ';
    const isCents = WHOLE_PRICE.test(tail) && CENTS.test(text) && !this.startsLink;
    if (isCents) return /\.\d{3}$/.test(tail) ? ',' : '.';
    return boundary === 'sup' ? '^' : '_';
  }
}
