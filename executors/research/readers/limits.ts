/** How much of a document is read. A small file can unpack, or repeat itself, to any size. */
import { Unreadable } from './reader.ts';

const MB = 2 ** 20;

export const MAX_FILE_BYTES = 64 * MB;
/** For all that is unpacked from one file, with its attachments. Pictures are never unpacked. */
export const MAX_UNPACKED_BYTES = 64 * MB;
/** For a Word file's XML without its formatting. The library takes about 100 times this much memory. */
export const MAX_WORD_BYTES = 8 * MB;
/** In UTF-8. A table's text is longer than its file, since each row repeats the header. */
export const MAX_TEXT_BYTES = 128 * MB;
/** Paragraphs and rows. */
export const MAX_BLOCKS = 2_000_000;
export const MAX_PDF_PAGES = 5000;
export const MAX_ATTACHMENTS = 200;
/** An attachment is read if it is inside at most this many emails. */
export const MAX_DEPTH = 3;

export const TOO_LARGE = `it is over ${MAX_FILE_BYTES / MB} MB`;

export const unpacksToMoreThan = (limit: number): Unreadable =>
  new Unreadable(`it unpacks to more than ${limit / MB} MB, so split it into smaller files`);

/** What one file may still use. An email shares it with its attachments. */
export class Budget {
  unpackedBytes = 0;
  attachments = 0;

  spend(bytes: number): void {
    this.unpackedBytes += bytes;
    if (this.unpackedBytes > MAX_UNPACKED_BYTES) throw unpacksToMoreThan(MAX_UNPACKED_BYTES);
  }
}
