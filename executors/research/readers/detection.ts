/** Chooses a file's format: by its bytes where they leave no doubt, and otherwise by its name. */
import { decodeText } from '../../../schemas/text.ts';
import { FORMATS, type Format, formatOfName } from './formats.ts';
import { DAMAGED, type Input, LOCKED, Unreadable } from './reader.ts';

const ZIP = 'PK\x03\x04';
/** The container of Office's old formats, and of its new ones when they are encrypted. */
const COMPOUND_FILE = '\xd0\xcf\x11\xe0';

/** By the name of the main part. */
const PACKED_FORMATS: [RegExp, Format][] = [
  [/^word\/document\d*\.xml$/, FORMATS.word],
  [/^xl\/workbook\.(xml|bin)$/i, FORMATS.excel],
  [/^ppt\/presentation\.xml$/, FORMATS.powerPoint],
];

/** Text under one of these formats' names is something else: a key, a ROS message, an export that Word can open. */
const BINARY_ONLY = [
  FORMATS.oldWord,
  FORMATS.oldPowerPoint,
  FORMATS.outlook,
  FORMATS.apple,
  FORMATS.book,
  FORMATS.other,
];
export const TEXT_ONLY = [FORMATS.plain, FORMATS.html, FORMATS.csv, FORMATS.notebook];
const PACKED = [FORMATS.word, FORMATS.excel, FORMATS.powerPoint, FORMATS.openDocument];

async function formatOfZip(input: Input, named: Format | undefined): Promise<Format | undefined> {
  const { Archive } = await import('./archive.ts');
  const isNamedAsPacked = named !== undefined && PACKED.includes(named);
  const archive = await Archive.open(input).catch((error) => {
    if (isNamedAsPacked) throw error;
  });
  if (!archive) return formatOfOtherBinary(named);
  const [, found] = PACKED_FORMATS.find(([mainPart]) => archive.paths.some((path) => mainPart.test(path))) ?? [];
  if (found) return found;
  const isOpenDocument = input.bytes.toString('latin1', 0, 100).includes('application/vnd.oasis.opendocument');
  return isOpenDocument ? FORMATS.openDocument : formatOfOtherBinary(named);
}

function formatOfCompoundFile(bytes: Buffer, named: Format | undefined): Format | undefined {
  const hasStream = (name: string): boolean => bytes.includes(`${name}\0`, 0, 'utf16le');
  if (named === FORMATS.oldExcel && hasStream('Workbook')) return named;
  if (named === FORMATS.outlook) return named;
  if (hasStream('EncryptedPackage')) throw new Unreadable(LOCKED);
  if (hasStream('PowerPoint Document')) return FORMATS.oldPowerPoint;
  if (hasStream('WordDocument')) return FORMATS.oldWord;
  return hasStream('Workbook') ? FORMATS.oldExcel : formatOfOtherBinary(named);
}

function formatOfOtherBinary(named: Format | undefined): Format | undefined {
  return named && TEXT_ONLY.includes(named) ? undefined : named;
}

/** Banks and web applications often give a page or a CSV file the name of an Office file. */
function formatOfText(start: string, named: Format | undefined): Format {
  if (!named) return FORMATS.plain;
  const isPage = /^\s*(<\?xml[^>]*>\s*)?<(!doctype html|html|table|meta)\b/i.test(start);
  if (named === FORMATS.oldWord && isPage) return FORMATS.html;
  if (named === FORMATS.oldExcel) return /^\s*</.test(start) ? named : FORMATS.csv;
  if (PACKED.includes(named)) throw new Unreadable(`${DAMAGED}, or not what its name says`);
  return BINARY_ONLY.includes(named) ? FORMATS.plain : named;
}

/** Undefined for a binary file that is no document. */
export async function detectFormat(input: Input): Promise<Format | undefined> {
  const { name, bytes } = input;
  const named = formatOfName(name);
  const signature = bytes.toString('latin1', 0, 5);
  if (signature === '%PDF-') return FORMATS.pdf;
  if (signature === '{\\rtf') return FORMATS.richText;
  if (signature.startsWith('%!PS')) return named ? FORMATS.postScript : undefined;
  if (signature.startsWith(ZIP)) return formatOfZip(input, named);
  if (signature.startsWith(COMPOUND_FILE)) return formatOfCompoundFile(bytes, named);
  const head = bytes.subarray(0, 4096);
  const start = head.includes(0) ? decodeText(head) : head.toString();
  return start.includes('\0') ? formatOfOtherBinary(named) : formatOfText(start, named);
}
