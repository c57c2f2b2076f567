/** The table of formats. A reader, with its library, is loaded when its first file is read. */
import { basename, extname } from 'node:path';
import { decodeMarkup } from '../../../schemas/text.ts';
import { readPlain } from './plain.ts';
import { type Reader, Unreadable } from './reader.ts';

export interface Format {
  extensions: string[];
  read: Reader;
}

const format = (extensions: string, read: Reader): Format => ({ extensions: extensions.split(' '), read });

const unsupported = (extensions: string, what: string, remedy: string): Format =>
  format(extensions, () => {
    throw new Unreadable(`it is ${what}, so ${remedy}`);
  });

export const FORMATS = {
  pdf: format('pdf', async (input) => (await import('./pdf.ts')).readPdf(input)),
  word: format('docx docm dotx dotm', async (input) => (await import('./word.ts')).readWord(input)),
  excel: format('xlsx xlsm xlsb xltx xltm', async (input) => (await import('./excel.ts')).readExcel(input)),
  oldExcel: format('xls xlt', async (input) => (await import('./excel.ts')).readOldExcel(input)),
  powerPoint: format('pptx pptm ppsx ppsm potx', async (input) =>
    (await import('./powerpoint.ts')).readPowerPoint(input),
  ),
  openDocument: format('odt ods odp odg ott ots otp', async (input) =>
    (await import('./opendocument.ts')).readOpenDocument(input),
  ),
  flatOpenDocument: format('fodt fods fodp', async (input) =>
    (await import('./opendocument.ts')).readFlatOpenDocument(input),
  ),
  csv: format('csv tsv', async (input) => (await import('./csv.ts')).readCsv(input)),
  notebook: format('ipynb', async (input) => (await import('./notebook.ts')).readNotebook(input)),
  email: format('eml', async (input) => (await import('./email.ts')).readEmail(input)),
  mailbox: format('mbox', async (input) => (await import('./email.ts')).readMailbox(input)),
  html: format('html htm xhtml xhtm', async ({ source, bytes }) =>
    (await import('./html.ts')).readHtml(source, decodeMarkup(bytes)),
  ),
  feed: format('rss atom', async ({ source, bytes }) =>
    (await import('../web/feeds/index.ts')).readFeed(source, decodeMarkup(bytes)),
  ),
  plain: format('txt text md mdx markdown rst adoc org tex', readPlain),

  oldWord: unsupported('doc', 'in the format of Word 97 to 2003', 'save it as .docx or PDF'),
  oldPowerPoint: unsupported('ppt pps', 'in the format of PowerPoint 97 to 2003', 'save it as .pptx or PDF'),
  richText: unsupported('rtf', 'in Rich Text Format', 'save it as .docx or PDF'),
  postScript: unsupported('ps', 'in PostScript', 'convert it to PDF'),
  outlook: unsupported('msg pst ost', 'in Outlook’s own format', 'save the message as .eml'),
  apple: unsupported('pages numbers key', 'from Pages, Numbers or Keynote', 'export it as .docx, .xlsx, .pptx or PDF'),
  book: unsupported('epub mobi azw azw3 djvu', 'an e-book', 'convert it to .docx or PDF'),
  other: unsupported('wpd wps xps oxps one pub vsd vsdx hwp sxw', 'in a format that has no reader', 'export it as PDF'),
};

const BY_EXTENSION = new Map<string, Format>(
  Object.values(FORMATS).flatMap((each) => each.extensions.map((extension) => [`.${extension}`, each] as const)),
);

export const formatOfName = (name: string): Format | undefined => BY_EXTENSION.get(extname(name).toLowerCase());

/** The lock files of Office and LibreOffice, and the files in which macOS keeps another's attributes. */
export const isLitter = (name: string): boolean => /^(~\$|\.~lock\.|\._)/.test(basename(name));
