/**
 * Changes a file's text and keeps every other byte. A model is shown text with no byte-order mark, with `\n` for each
 * line end, and with U+FFFD for bytes that cannot be decoded, and it gives text back in that form.
 */

import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { diffArrays } from 'diff';
import { bytesOf, textOf } from '../../../../../executors/shared/bytes.ts';
import { encodeText, encodingOf } from '../../../../../schemas/text.ts';

const BYTE_ORDER_MARK = '\ufeff';
const LINE_END = /\r\n?|\n/g;
/** With the `u` flag, a surrogate matches only where it is not half of a pair. */
const UNDECODABLE = /[\ud800-\udfff\ufffd]+/gu;
/** Texts that differ in more lines than this are not compared, since that would be slow. */
const MOST_CHANGED_LINES = 5000;

/** A file's text with nothing lost, so that encoding it gives the same bytes. */
interface ExactText {
  text: string;
  encode(text: string): Buffer;
}

function decodeExactly(bytes: Buffer, encoding: string): string {
  if (!encoding.startsWith('utf-16')) return legacyHookDecode(bytes, encoding);
  // A decoder would replace a surrogate that has no partner.
  const units = Buffer.from(bytes);
  return (encoding === 'utf-16be' ? units.swap16() : units).toString('utf16le');
}

function exactTextOf(path: string, bytes: Buffer): ExactText {
  const encoding = encodingOf(bytes);
  if (encoding === 'utf-8') return { text: textOf(bytes), encode: bytesOf };
  const wholeUnits = encoding.startsWith('utf-16') ? bytes.length - (bytes.length % 2) : bytes.length;
  return {
    text: decodeExactly(bytes.subarray(0, wholeUnits), encoding),
    encode(text) {
      const encoded = encodeText(text, encoding);
      if (!encoded) throw new Error(`${path} is in ${encoding}, which lacks a character of that text.`);
      return Buffer.concat([encoded, bytes.subarray(wholeUnits)]);
    },
  };
}

/** Text that is equal in this form looks the same to a model. */
const asShown = (text: string): string => text.replace(LINE_END, '\n').replace(UNDECODABLE, '\ufffd');

/** Each with its line end. */
const linesOf = (text: string): string[] => text.match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g) ?? [];

const lineEndOf = (line = ''): string | undefined => line.match(LINE_END)?.[0];

/** Gives `added` the line ends and the undecodable bytes of the lines that it replaces. */
function restoreLines(added: string[], removed: string[], nearbyLineEnd: string): string[] {
  const undecodable: string[] = removed.join('').match(UNDECODABLE) ?? [];
  const marks = added.join('').match(UNDECODABLE) ?? [];
  if (undecodable.length && marks.length && marks.length !== undecodable.length) {
    throw new Error('It is not clear which bytes each \ufffd stands for. Replace less text, around them.');
  }
  let lineEnd = nearbyLineEnd;
  return added.map((line, index) => {
    lineEnd = lineEndOf(removed[index]) ?? lineEnd;
    return line.replace(UNDECODABLE, (mark) => undecodable.shift() ?? mark).replace('\n', lineEnd);
  });
}

/** `wanted`, with each line that it shares with `exact` as it is there. Text that has its own `\r` is taken as it is. */
function restore(exact: string, wanted: string, nearbyLineEnd: string): string {
  if (wanted.includes('\r')) return wanted;
  const oldLines = linesOf(exact);
  const newLines = linesOf(wanted);
  const changes = diffArrays(oldLines.map(asShown), newLines.map(asShown), { maxEditLength: MOST_CHANGED_LINES });
  if (!changes) return restoreLines(newLines, oldLines, nearbyLineEnd).join('');
  let restored = '';
  let removed: string[] = [];
  let lineEnd = nearbyLineEnd;
  for (const change of changes) {
    if (change.removed) {
      removed = oldLines.splice(0, change.count);
      continue;
    }
    const given = newLines.splice(0, change.count);
    const lines = change.added ? restoreLines(given, removed, lineEnd) : oldLines.splice(0, change.count);
    restored += lines.join('');
    lineEnd = lineEndOf(lines.at(-1)) ?? lineEnd;
    removed = [];
  }
  return restored;
}

/** That of the line which `offset` is in, or else the file's first. A lone CR counts only in a file with no LF. */
function lineEndAt(text: string, offset: number): string {
  const lineEnd = text.includes('\n') ? /\r?\n/ : /\r/;
  return lineEnd.exec(text.slice(offset))?.[0] ?? lineEnd.exec(text)?.[0] ?? '\n';
}

/** The offset in `exact` of what is at `offset` in its shown form. */
function exactOffset(exact: string, offset: number): number {
  let shift = 0;
  for (const { 0: part, index } of exact.matchAll(/\r\n|[\ud800-\udfff\ufffd]{2,}/gu)) {
    if (index - shift >= offset) break;
    shift += part.length - 1;
  }
  return offset + shift;
}

/** Replaces the one place where `old` is. */
export function replaceOnce(path: string, bytes: Buffer, old: string, replacement: string): Buffer {
  if (!old) throw new Error('`old` is empty. Give the text to replace.');
  const { text, encode } = exactTextOf(path, bytes);
  const sought = asShown(old);
  const [before = '', ...others] = asShown(text).split(sought);
  if (others.length !== 1) throw new Error(`That text is in ${path} ${others.length} times, and must be there once.`);
  const start = exactOffset(text, before.length);
  const end = exactOffset(text, before.length + sought.length);
  const restored = restore(text.slice(start, end), replacement, lineEndAt(text, start));
  return encode(text.slice(0, start) + restored + text.slice(end));
}

/** Replaces all of the text. The encoding, the byte-order mark and the line ends stay. */
export function replaceAll(path: string, bytes: Buffer, content: string): Buffer {
  const { text, encode } = exactTextOf(path, bytes);
  const mark = text.startsWith(BYTE_ORDER_MARK) && !content.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : '';
  return encode(mark + restore(text.slice(mark.length), content, lineEndAt(text, 0)));
}
