/** Patches and file names are bytes, which need not be UTF-8. These functions hold them in strings without loss. */
import { isUtf8 } from 'node:buffer';

/** For bytes read as Latin-1. It captures a run of well-formed UTF-8 beyond ASCII, or else matches one invalid byte. */
const BEYOND_ASCII =
  /((?:[\xc2-\xdf][\x80-\xbf]|(?:\xe0[\xa0-\xbf]|[\xe1-\xec\xee\xef][\x80-\xbf]|\xed[\x80-\x9f])[\x80-\xbf]|(?:\xf0[\x90-\xbf]|[\xf1-\xf3][\x80-\xbf]|\xf4[\x80-\x8f])[\x80-\xbf]{2}){1,1000})|[\x80-\xff]/g;
const ESCAPE_BASE = 0xdc00;
const ESCAPED_BYTE = /([\udc80-\udcff])/gu;

const PIECE_BYTES = 16 * 1024;

function decodeOrEscape(match: string, wellFormed: string | undefined): string {
  if (wellFormed) return Buffer.from(match, 'latin1').toString();
  return String.fromCharCode(ESCAPE_BASE + match.charCodeAt(0));
}

/**
 * Reads bytes as UTF-8 and loses none: a byte that is not UTF-8 becomes a lone surrogate, as in Python's
 * "surrogateescape". Such text goes back to git or the file system through `bytesOf`, and to people through `readable`.
 */
export function textOf(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  // Replacing in all of a large binary file at once would take a hundred times its size in memory.
  const pieces: string[] = [];
  for (let start = 0; start < bytes.length; ) {
    // No character spans a line feed.
    const end = bytes.indexOf('\n', start + PIECE_BYTES) + 1 || bytes.length;
    pieces.push(bytes.toString('latin1', start, end).replace(BEYOND_ASCII, decodeOrEscape));
    start = end;
  }
  return pieces.join('');
}

/** The inverse of `textOf`. */
export function bytesOf(text: string): Buffer {
  const bytes = Buffer.alloc(Buffer.byteLength(text));
  let length = 0;
  // Splitting on a group leaves the escaped bytes at the odd positions.
  for (const [position, part] of text.split(ESCAPED_BYTE).entries()) {
    if (position % 2) length = bytes.writeUInt8(part.charCodeAt(0) - ESCAPE_BASE, length);
    else length += bytes.write(part, length);
  }
  return bytes.subarray(0, length);
}

/** Shows each byte that is not UTF-8 in the form `\xe9`. */
export const readable = (text: string): string =>
  text.replace(ESCAPED_BYTE, (byte) => `\\x${(byte.charCodeAt(0) - ESCAPE_BASE).toString(16)}`);

/** Splits what git prints with `-z` into its fields. */
export const pathsIn = (output: Buffer): string[] => textOf(output).split('\0').filter(Boolean);

/** Joins paths into the input that git reads with `-z --stdin`. */
export const pathList = (paths: string[]): Buffer => bytesOf(paths.map((path) => `${path}\0`).join(''));
