/** How much of a document is read. A small file can unpack, or repeat itself, to any size. */
import { Unreadable } from './reader.ts';

const MB = 2 ** 20;

export const MAX_FILE_BYTES = 64 * MB;
/** For all that is unpacked from one file, with its attachments. Pictures are never unpacked. */
export const MAX_UNPACKED_BYTES = 64 * MB;
/** For a Word file's XML, of which several copies are made while its formatting is removed. */
export const MAX_FORMATTED_WORD_BYTES = 24 * MB;
/** For a Word file's XML without its formatting. The library takes about 70 times this much memory. */
export const MAX_WORD_BYTES = 4 * MB;
/** For the tags in that XML, of which a table of short cells has many for its size. */
export const MAX_WORD_TAGS = 250_000;
/** For an Excel workbook's XML. */
export const MAX_WORKBOOK_BYTES = 24 * MB;
/** For the cells of an .xls or .xlsb workbook, which are several times denser than XML. */
export const MAX_BINARY_WORKBOOK_BYTES = 8 * MB;
/** In UTF-8. A table's text is longer than its file, since each row repeats the header. */
export const MAX_TEXT_BYTES = 128 * MB;
/** Paragraphs and rows. */
export const MAX_BLOCKS = 2_000_000;
export const MAX_PDF_PAGES = 5000;
export const MAX_ATTACHMENTS = 200;
/** An attachment is read if it is inside at most this many emails. */
export const MAX_DEPTH = 3;

export const TOO_LARGE = `it is over ${MAX_FILE_BYTES / MB} MB`;

export const SPLIT_FILE = 'split it into smaller files';
export const SAVE_AS_CSV = 'save its large sheets as CSV';

export const unpacksToMoreThan = (limit: number, remedy = SPLIT_FILE): Unreadable =>
  new Unreadable(`it unpacks to more than ${limit / MB} MB, so ${remedy}`);

/** What one file may still use. An email shares it with its attachments. */
export class Budget {
  unpackedBytes = 0;
  attachments = 0;

  constructor(
    private readonly limit = MAX_UNPACKED_BYTES,
    private readonly remedy = SPLIT_FILE,
    private readonly outer?: Budget,
  ) {}

  /** A format's own limit. What is spent from it is spent from this budget too. */
  narrowedTo(limit: number, remedy: string): Budget {
    return new Budget(limit, remedy, this);
  }

  spend(bytes: number): void {
    this.unpackedBytes += bytes;
    if (this.unpackedBytes > this.limit) throw unpacksToMoreThan(this.limit, this.remedy);
    this.outer?.spend(bytes);
  }
}
