/** Reads a file on disk, with its secrets masked. */
import { createHash } from 'node:crypto';
import { isPicture } from '../shared/attachments.ts';
import { binaryReading, readBytes } from './readers/index.ts';
import { MAX_FILE_BYTES, TOO_LARGE } from './readers/limits.ts';
import type { Document, Place, Reading, ResearchTools, Table } from './types.ts';

const GENERATED = /\.(min\.(js|css)|map|svg|lock)$|\/(package-lock\.json|pnpm-lock\.yaml|go\.sum)$/;
/** Any other binary file is read whole, in case it is a document under a wrong name. */
const NEVER_A_DOCUMENT =
  /\.(mp[34]|m4[av]|mov|avi|mkv|webm|wav|flac|ogg|ico|psd|woff2?|[ot]tf|zip|[tr]ar|t?gz|bz2|xz|zst|7z|jar|whl|iso|dmg|exe|dll|so|dylib|[ao]|rlib|class|pyc|wasm|node|db|sqlite3?|parquet|npy|pt|onnx|gguf|safetensors)$/i;

const LARGE_FILE_BYTES = 4 * 2 ** 20;
const KEPT_MS = 60_000;

/** Such a file is made by a tool, and full of words that mean nothing. */
export const isGenerated = (path: string): boolean => GENERATED.test(path);

/** Masks secrets in every string that the document gives. */
export function redactDocument(document: Document, secrets: ResearchTools['secrets']): Document {
  const { placeOfLine, omissions, tables, links } = document;
  const redact = (words: string): string => secrets.mask(words);
  const hasNoSecret = (words: string): boolean => redact(words) === words;
  const text = redact(document.text);
  const redactValue = <Value>(value: Value): Value | string => (typeof value === 'string' ? redact(value) : value);
  const redactPlace = (place: Place): Place =>
    Object.fromEntries(Object.entries(place).map(([field, value]) => [field, redactValue(value)]));
  const redactTable = ({ name, header, rows }: Table): Table => ({
    name: redact(name),
    header: header.map(redact),
    rows: rows.map(({ place, cells }) => ({ place: redactPlace(place), cells: cells.map(redactValue) })),
  });
  return {
    ...document,
    text,
    links: links?.filter((link) => hasNoSecret(`${link.text} ${link.url}`)),
    placeOfLine: placeOfLine && ((index) => redactPlace(placeOfLine(index))),
    omissions: omissions?.map(redact),
    // Every cell is in the text, so a large table need not be copied if that had no secret.
    tables: tables && text !== document.text ? () => tables().map(redactTable) : tables,
  };
}

/** The verifier reads a file again soon after the attempt, and two copies of a large one's text would double the memory. */
let lastLarge: { key: string; reading: Reading } | undefined;
let forgetting: NodeJS.Timeout | undefined;

/** What was parsed last is used again only for the very same bytes. */
async function parse(path: string, bytes: Buffer): Promise<Reading> {
  if (bytes.length < LARGE_FILE_BYTES) return readBytes(path, path, bytes);
  const key = createHash('sha256').update(path).update(bytes).digest('hex');
  if (lastLarge?.key === key) return lastLarge.reading;
  lastLarge = undefined;
  const reading = await readBytes(path, path, bytes);
  lastLarge = { key, reading };
  clearTimeout(forgetting);
  forgetting = setTimeout(() => {
    lastLarge = undefined;
  }, KEPT_MS).unref();
  return reading;
}

/** It throws only as `files.read` does, for a path that is missing, out of bounds or not permitted. */
export async function readFile(
  path: string,
  { files, secrets }: Pick<ResearchTools, 'files' | 'secrets'>,
): Promise<Reading> {
  const textOnly = NEVER_A_DOCUMENT.test(path) || isPicture({ name: path });
  const bytes = await files.read(path, { limit: MAX_FILE_BYTES, textOnly });
  if (!bytes) return textOnly ? binaryReading(path) : { problem: TOO_LARGE };
  const reading = await parse(path, bytes);
  return 'problem' in reading ? reading : { document: redactDocument(reading.document, secrets) };
}
