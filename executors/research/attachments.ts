/** Reads the files that came with a request, from their saved bytes. */
import type { Artifact } from '../../schemas/index.ts';
import { decodeText } from '../../schemas/text.ts';
import { isPicture, readAttachment } from '../shared/attachments.ts';
import { MAX_FILE_BYTES, parseFile, parsePdf } from './documents.ts';
import type { Document, Reading, ResearchTools } from './types.ts';

export const READABLE_KINDS =
  'What can be read is plain text, Markdown, CSV, JSON, HTML, code, and a PDF that has text in it.';

/** Files that hold no zero byte, and still are not text that a person could read. */
const MARKED_UP_FOR_A_PROGRAM = /^(\{\\rtf|%!PS)/;

/** By the name under which each is cited: its own, with a number if an earlier file has the same. */
export function nameAttachments(files: Artifact[] = []): Map<string, Artifact> {
  const named = new Map<string, Artifact>();
  for (const file of files) {
    let name = file.name;
    for (let number = 2; named.has(name); number++) name = `${file.name} (${number})`;
    named.set(name, file);
  }
  return named;
}

async function readPdf(name: string, bytes: Buffer): Promise<Reading> {
  try {
    const document = await parsePdf(name, bytes);
    return document.text.trim() ? { document } : { problem: 'it is a PDF with no text in it, such as a scan' };
  } catch (error) {
    const isLocked = error instanceof Error && error.name === 'PasswordException';
    return { problem: isLocked ? 'it is locked with a password' : 'it is a damaged PDF' };
  }
}

async function parseAttachment(file: Artifact, bytes: Buffer): Promise<Reading> {
  if (bytes.toString('latin1', 0, 5) === '%PDF-' || /\.pdf$/i.test(file.name)) return readPdf(file.name, bytes);
  const start = decodeText(bytes.subarray(0, 4096));
  if (start.includes('\0') || MARKED_UP_FOR_A_PROGRAM.test(start)) return { problem: 'it is not plain text' };
  const document = await parseFile(file.name, bytes);
  return document.text.trim() ? { document } : { problem: 'it is empty' };
}

/** `source` is the name that it is cited by. Known secrets are struck from the text. */
export async function readAttached(
  source: string,
  file: Artifact,
  { artifacts, secrets }: ResearchTools,
): Promise<Reading> {
  if (isPicture(file)) return { problem: 'it is a picture, which must be sent by itself' };
  if (file.bytes > MAX_FILE_BYTES) return { problem: `it is over ${MAX_FILE_BYTES / 2 ** 20} MB` };
  const reading = await parseAttachment(file, await readAttachment(file, artifacts));
  if ('problem' in reading) return reading;
  return { document: { ...reading.document, source, text: secrets.redact(reading.document.text) } };
}

/** The pages of a PDF that have no text, as when only some of them are scans. */
export function pagesWithoutText({ text, placeOfLine }: Document): number[] {
  const lines = text.split('\n');
  const pages = lines.flatMap((_, index) => placeOfLine?.(index).page ?? []);
  const withText = new Set(pages.filter((_, index) => lines[index]?.trim()));
  return [...new Set(pages)].filter((page) => !withText.has(page));
}
