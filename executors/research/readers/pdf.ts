/** Reads a PDF through PDF.js, page by page. */
import { getDocumentProxy } from 'unpdf';
import { some } from '../../shared/check.ts';
import type { Document } from '../types.ts';
import { Layout } from './layout.ts';
import { MAX_PDF_PAGES } from './limits.ts';
import { joinLines, wholeWordsOf } from './line-joining.ts';
import { withoutText } from './omissions.ts';
import { bodySizeOf, type Line, linesOf, paragraphsOf } from './pdf-paragraphs.ts';
import { countUnpackedSize } from './pdf-size.ts';
import { DAMAGED, type Input, LOCKED, Unreadable } from './reader.ts';

type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;
const LACKS_LETTERS = 'its fonts lack the letters of its text';

interface Page {
  number: number;
  lines: Line[];
  /** What was typed into its form fields, and its comments. */
  remarks: string[];
  isDamaged?: boolean;
}

interface Annotation {
  subtype?: string;
  fieldName?: string;
  alternativeText?: string;
  fieldValue?: string | string[] | null;
  contentsObj?: { str: string };
}

/** How much larger than the body's letters a heading's are. */
const HEADING_SCALE = 1.15;
/** Short, and with neither a sentence's end nor an amount at its end. */
const TITLE = /^(?=.*\p{L}).{1,100}(?<![.,;:。\d])$/u;

async function open(bytes: Buffer): Promise<Pdf> {
  try {
    return await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 });
  } catch (error) {
    throw new Unreadable(error instanceof Error && error.name === 'PasswordException' ? LOCKED : DAMAGED);
  }
}

function remarkOf({ subtype, fieldName, alternativeText, fieldValue, contentsObj }: Annotation): string[] {
  const value = [fieldValue ?? []].flat().join(', ');
  if (value && value !== 'Off') return [`${alternativeText || fieldName}: ${value}`];
  const isComment = subtype !== 'Link' && subtype !== 'Popup' && contentsObj?.str;
  return isComment ? [`Comment: ${contentsObj.str}`] : [];
}

async function readPage(pdf: Pdf, number: number): Promise<Page> {
  try {
    const page = await pdf.getPage(number);
    const { items } = await page.getTextContent();
    const annotations: Annotation[] = await page.getAnnotations();
    page.cleanup();
    const lines = linesOf(items.filter((item) => 'str' in item));
    return { number, lines, remarks: [...new Set(annotations.flatMap(remarkOf))] };
  } catch {
    return { number, lines: [], remarks: [], isDamaged: true };
  }
}

function addPage(layout: Layout, { number, lines, remarks }: Page, words: Set<string>, bodySize: number): void {
  const place = { page: number };
  const paragraphs = paragraphsOf(lines);
  const isLarge = (paragraph: Line[]): boolean => paragraph.every(({ size }) => size > bodySize * HEADING_SCALE);
  const lastBody = paragraphs.findLastIndex((paragraph) => !isLarge(paragraph));
  layout.addBreak();
  for (const [index, paragraph] of paragraphs.entries()) {
    const text = joinLines(
      paragraph.map((line) => line.text),
      words,
    );
    if (index < lastBody && isLarge(paragraph) && TITLE.test(text)) layout.addHeading(text, 1, place);
    else layout.addParagraph(text, place);
  }
  for (const remark of remarks) layout.addParagraph(remark, place);
}

/** If a font lacked a script's letters when the file was made, they all come out as one and the same letter. */
function isGarbled({ lines }: Page): boolean {
  const words = lines.flatMap(({ text }) => text.match(/[\p{L}\p{M}]{2,}/gu) ?? []);
  const repeats = words.filter((word) => /^([^\p{sc=Latin}])\1+$/u.test(word));
  return repeats.length > 2 && 2 * repeats.length > words.length;
}

function layOut(allPages: Page[]): Layout {
  const garbled = allPages.filter(isGarbled).map(({ number }) => number);
  const pages = allPages.filter(({ number }) => !garbled.includes(number));
  if (garbled.length && !pages.length) throw new Unreadable(`${LACKS_LETTERS}, so use the file that it was made from`);
  const hasText = ({ lines, remarks }: Page): boolean => lines.length + remarks.length > 0;
  const damaged = pages.filter(({ isDamaged }) => isDamaged).map(({ number }) => String(number));
  if (!pages.some(hasText))
    throw new Unreadable(damaged.length ? DAMAGED : 'it is a PDF with no text in it, such as a scan');
  const allLines = pages.flatMap(({ lines }) => lines);
  const words = wholeWordsOf(allLines.map(({ text }) => text));
  const bodySize = bodySizeOf(allLines);
  const layout = new Layout();
  for (const page of pages.filter(hasText)) addPage(layout, page, words, bodySize);
  const blank = pages.filter((page) => !page.lines.length && !page.isDamaged).map(({ number }) => number);
  layout.omissions.push(...withoutText('Page', blank));
  if (damaged.length) layout.omissions.push(`It is damaged on page ${some(damaged)}.`);
  if (garbled.length) layout.omissions.push(`Page ${some(garbled.map(String))} was not read: ${LACKS_LETTERS}.`);
  return layout;
}

export async function readPdf({ source, bytes, budget }: Input): Promise<Document> {
  await countUnpackedSize(bytes, budget);
  const pdf = await open(bytes);
  try {
    const pages: Page[] = [];
    for (let number = 1; number <= Math.min(pdf.numPages, MAX_PDF_PAGES); number++)
      pages.push(await readPage(pdf, number));
    const layout = layOut(pages);
    if (pdf.numPages > MAX_PDF_PAGES)
      layout.omissions.push(`Only the first ${MAX_PDF_PAGES} of its ${pdf.numPages} pages were read.`);
    const attached = Object.values<{ filename: string }>((await pdf.getAttachments().catch(() => null)) ?? {});
    if (attached.length)
      layout.omissions.push(`The files inside it were not read: ${some(attached.map(({ filename }) => filename))}.`);
    return layout.toDocument(source);
  } finally {
    await pdf.destroy();
  }
}
