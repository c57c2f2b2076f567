/** Keeps apart digits that only their formatting separates, as in `10<sup>3</sup>` and `<del>40</del><ins>50</ins>`. */
import { isInline } from '../../../shared/markup/tree.ts';

const EDIT_TAGS = /^(del|ins|s|strike)$/;
const WHOLE_PRICE = /\p{Sc} ?(\d+|\d{1,3}([.,]\d{3})+)$/u;
const CENTS = /^\d\d\s*$/;
const TAIL_LENGTH = 24;

/** What lies between two pieces of text: the start of raised or lowered text, its end, or the edge of an edit. */
type Boundary = 'sup' | 'sub' | 'baseline' | 'edit';

function jointAt(boundary: Boundary, before: string, after: string): string {
  if (boundary === 'edit') {
    // A space would not do, since "120 100" is one number in many countries.
    if (/\d\s*$/.test(before) && /^\s*\d/.test(after)) return ' | ';
    return /[\d\p{Sc}]$/u.test(before) && /^\p{Sc}/u.test(after) ? ' ' : '';
  }
  if (!/\d$/.test(before) || !/^[-−+]?\d/.test(after)) return '';
  if (boundary === 'baseline') return ' ';
  if (WHOLE_PRICE.test(before) && CENTS.test(after)) return /\.\d{3}$/.test(before) ? ',' : '.';
  return boundary === 'sup' ? '^' : '_';
}

/** It is told of a page's tags and text in order. */
export class NumberSeparator {
  /** The end of the line so far. */
  private tail = '';
  private boundary?: Boundary;

  openTag(tag: string): void {
    this.passTag(tag);
    if (tag === 'sup' || tag === 'sub') this.boundary ??= tag;
  }

  closeTag(tag: string): void {
    this.passTag(tag);
    if (tag === 'sup' || tag === 'sub') this.boundary = 'baseline';
  }

  /** `text`, after whatever must part it from the text before. */
  separate(text: string): string {
    const joint = this.boundary ? jointAt(this.boundary, this.tail, text) : '';
    if (text.trim()) this.boundary = undefined;
    this.tail = (this.tail + joint + text.replace(/\s+/g, ' ')).slice(-TAIL_LENGTH);
    return joint + text;
  }

  private passTag(tag: string): void {
    if (EDIT_TAGS.test(tag)) this.boundary = 'edit';
    if (!isInline(tag)) this.tail = '';
  }
}
