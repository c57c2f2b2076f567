/** Text from bytes as people's editors save them. Kept here because both the core and executors read such files. */
import { isAscii, isUtf8 } from 'node:buffer';
import { createRequire } from 'node:module';
import type { SnifferOptions } from 'encoding-sniffer/sniffer';

/** The libraries take about half as long to load as a whole command, so plain UTF-8 never loads them. */
const load = (name: string) => createRequire(`${import.meta.dirname}/`)(name);
const loadSniffer = (): typeof import('encoding-sniffer/sniffer') => load('encoding-sniffer/sniffer');
const loadDecoders = (): typeof import('@exodus/bytes/encoding.js') => load('@exodus/bytes/encoding.js');
const loadEncoders = (): typeof import('@exodus/bytes/single-byte.js') => load('@exodus/bytes/single-byte.js');

/** How much of plain text is searched for its encoding: a byte-order mark fits, and a `<meta>` that it quotes does not. */
const MARK_BYTES = 3;
/** How much of HTML or XML is searched for a declared encoding. */
const MARKUP_BYTES = 4096;
const ESCAPE = 0x1b;
const LAST_ASCII = 0x7f;
const REPLACEMENT = 0xfffd;

/** UTF-16 and ISO-2022-JP can consist of ASCII bytes alone, among which are zeros or escapes. */
function isPlainUtf8(bytes: Uint8Array): boolean {
  if (!isAscii(bytes)) return isUtf8(bytes);
  return !bytes.includes(0) && !bytes.includes(ESCAPE);
}

/** Tells UTF-8 with a few damaged bytes from an older encoding, whose bytes seldom form a UTF-8 character. */
function isMostlyUtf8(bytes: Uint8Array): boolean {
  const text = new TextDecoder().decode(bytes);
  let damaged = 0;
  let valid = 0;
  for (let index = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index);
    if (unit === REPLACEMENT) damaged++;
    else if (unit > LAST_ASCII) valid++;
  }
  return valid >= damaged;
}

/** The libraries know UTF-16 only by its mark. Without one, text that starts in Latin letters has every other byte zero. */
function detectUnmarkedUtf16(bytes: Uint8Array): string | undefined {
  const start = String.fromCharCode(...bytes.subarray(0, 8));
  if (/^(?:[^\0]\0)+$/.test(start)) return 'utf-16le';
  if (/^(?:\0[^\0])+$/.test(start)) return 'utf-16be';
  return undefined;
}

/** The encoding's name in the WHATWG Encoding Standard, in lower case. */
export function encodingOf(bytes: Uint8Array, options: SnifferOptions = { maxBytes: MARK_BYTES }): string {
  if (isPlainUtf8(bytes)) return 'utf-8';
  const declared = loadSniffer().getEncoding(bytes, { ...options, defaultEncoding: 'utf-8' });
  if (declared !== 'UTF-8') return declared.toLowerCase();
  if (loadDecoders().getBOMEncoding(bytes)) return 'utf-8';
  const utf16 = detectUnmarkedUtf16(bytes);
  if (utf16) return utf16;
  return isMostlyUtf8(bytes) ? 'utf-8' : 'windows-1252';
}

function decode(bytes: Uint8Array, encoding: string): string {
  // Node 20's own decoder reads Windows-1252 as Latin-1, which has no euro sign, dashes or curly quotes.
  const text =
    encoding === 'utf-8' ? new TextDecoder().decode(bytes) : loadDecoders().legacyHookDecode(bytes, encoding);
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
}

/**
 * Decodes UTF-8, UTF-16, or else Windows-1252. Drops any byte-order mark and turns every kind of line end
 * into `\n`. Bytes that are not valid in the encoding become U+FFFD.
 */
export function decodeText(bytes: Uint8Array): string {
  return decode(bytes, encodingOf(bytes));
}

/** As `decodeText`, but what is not valid UTF-8 follows a header's `charset`, a `<meta>` or an XML declaration. */
export function decodeMarkup(bytes: Uint8Array, charset?: string): string {
  return decode(bytes, encodingOf(bytes, { maxBytes: MARKUP_BYTES, transportLayerEncodingLabel: charset }));
}

/** For an encoding that `encodingOf` gave for plain text. Null if the encoding lacks one of the characters. */
export function encodeText(text: string, encoding: string): Buffer | null {
  if (encoding === 'utf-8') return Buffer.from(text);
  if (encoding === 'utf-16le') return Buffer.from(text, 'utf16le');
  if (encoding === 'utf-16be') return Buffer.from(text, 'utf16le').swap16();
  const encode = loadEncoders().createSinglebyteEncoder(encoding);
  try {
    return Buffer.from(encode(text));
  } catch {
    return null;
  }
}
