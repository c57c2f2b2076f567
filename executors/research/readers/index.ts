/** Reads a file of any ordinary format as text, keeping track of where each line came from. */
import { decodeMarkup } from '../../../schemas/text.ts';
import { isPicture } from '../../shared/attachments.ts';
import { errorCodeOf } from '../../shared/system-errors.ts';
import { withDistinctNames } from '../distinct-names.ts';
import type { Document, Reading } from '../types.ts';
import { detectFormat, TEXT_ONLY } from './detection.ts';
import { FORMATS, type Format, formatOfName, isLitter } from './formats.ts';
import { Budget, MAX_FILE_BYTES, TOO_LARGE } from './limits.ts';
import { DAMAGED, type Input, Unreadable } from './reader.ts';

export { extensionOfMediaType } from './media-types.ts';

/** Whether people would take a file of this name for a document, whether or not it can be read. */
export const isDocumentName = (name: string): boolean => formatOfName(name) !== undefined && !isLitter(name);

/** For a binary file that is no document. */
export function binaryReading(name: string): Reading {
  if (isDocumentName(name))
    return { problem: 'it has zero bytes in it, so it is damaged or is not the text that its name says' };
  if (isLitter(name))
    return { problem: 'it is a temporary file that a program keeps beside a document', isBinary: true };
  return { problem: isPicture({ name }) ? 'it is a picture' : 'it is neither text nor a document', isBinary: true };
}

/** The format is found first, since a mail program may declare a charset for a file that is not text. */
function inUtf8(input: Input, format: Format): Input {
  if (!input.charset || !TEXT_ONLY.includes(format)) return input;
  return { ...input, bytes: Buffer.from(decodeMarkup(input.bytes, input.charset)) };
}

function withDistinctTableNames(document: Document): Document {
  const { tables } = document;
  return tables ? { ...document, tables: () => withDistinctNames(tables()) } : document;
}

async function parse(input: Input): Promise<Reading> {
  const format = isLitter(input.name) ? undefined : await detectFormat(input);
  if (!format) return binaryReading(input.name);
  const document = withDistinctTableNames(await format.read(inUtf8(input, format)));
  const mayBeBlank = format === FORMATS.plain || format === FORMATS.html;
  if (mayBeBlank || /\S/.test(document.text)) return { document };
  return {
    problem: document.omissions?.length
      ? 'it has no text that can be read, as when it holds only pictures'
      : 'it is empty',
  };
}

function problemOf(error: unknown): string {
  if (error instanceof Unreadable) return error.message;
  const isMissingLibrary = errorCodeOf(error).includes('MODULE_NOT_FOUND');
  return isMissingLibrary ? 'the library that reads it is not installed, so run npm install' : DAMAGED;
}

async function readInput(input: Input): Promise<Reading> {
  const { name, bytes } = input;
  if (bytes.length > MAX_FILE_BYTES) return { problem: TOO_LARGE };
  const isEmptyDocument = !bytes.length && isDocumentName(name) && formatOfName(name) !== FORMATS.plain;
  if (isEmptyDocument) return { problem: 'it is empty' };
  try {
    return await parse(input);
  } catch (error) {
    return { problem: problemOf(error) };
  }
}

/** `name` suggests the format, and `source` is what the document is cited by. It never throws. */
export function readBytes(source: string, name: string, bytes: Buffer): Promise<Reading> {
  return readInput({ source, name, bytes, budget: new Budget(), depth: 0, readInner: readInput });
}
