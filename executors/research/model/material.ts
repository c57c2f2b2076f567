/** The passages that a model is shown, within the room that its window has. A claim names one by its number. */
import type { Citation } from '../../../schemas/index.ts';
import type { Excerpt } from '../types.ts';

/** In bytes, for the tags around a passage, without its source's name. */
const TAG_SIZE = 50;

export interface QuotablePassage extends Excerpt {
  /** What the model should know of it, such as the headings that it is under. */
  remark?: string;
}

/** A passage of a source, or a total that was computed from one. */
export type Shown = QuotablePassage | { computed: Citation };

export const textOf = (shown: Shown): string =>
  'computed' in shown ? shown.computed.quote : shown.document.text.slice(shown.start, shown.end);

const sourceOf = (shown: Shown): string => ('computed' in shown ? shown.computed.source : shown.document.source);

const remarkOf = (shown: Shown): string =>
  'computed' in shown ? 'A total that was computed for you' : (shown.remark ?? '');

/** In bytes, which follow tokens more closely than characters do. */
export const sizeOf = (shown: Shown): number =>
  TAG_SIZE + Buffer.byteLength(textOf(shown) + sourceOf(shown) + remarkOf(shown));

export const sizeOfAll = (passages: Shown[]): number => passages.reduce((total, each) => total + sizeOf(each), 0);

export function formatPassages(passages: Shown[]): string {
  const elements = passages.map((shown, index) => {
    const remark = remarkOf(shown);
    const opening = `<passage number="${index + 1}" source=${JSON.stringify(sourceOf(shown))}>`;
    return `${remark && `(${remark})\n`}${opening}\n${textOf(shown).trim()}\n</passage>`;
  });
  return elements.join('\n');
}

export class Material {
  readonly passages: Shown[] = [];
  private used = 0;

  /** `room` is in bytes. */
  constructor(readonly room: number) {}

  get roomLeft(): number {
    return this.room - this.used;
  }

  get quotable(): QuotablePassage[] {
    return this.passages.filter((shown) => 'document' in shown);
  }

  /** Adds those that are not shown yet, for as long as they fit in `room`. Returns how many. */
  add(passages: Shown[], room = this.roomLeft): number {
    const limit = this.used + Math.min(room, this.roomLeft);
    const countBefore = this.passages.length;
    for (const passage of passages) {
      if (this.has(passage)) continue;
      // The first is shown however small the window is.
      if (this.passages.length && this.used + sizeOf(passage) > limit) break;
      this.used += sizeOf(passage);
      this.passages.push(passage);
    }
    return this.passages.length - countBefore;
  }

  private has(passage: Shown): boolean {
    if ('computed' in passage) return false;
    return this.quotable.some(
      ({ document, start, end }) =>
        document.source === passage.document.source && start <= passage.start && end >= passage.end,
    );
  }
}
