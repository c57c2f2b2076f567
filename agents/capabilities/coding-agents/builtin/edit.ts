/** Replaces text in a file's bytes, whatever its encoding. */

import { encodeText, encodingOf } from '../../../../schemas/text.ts';

/** Where `part` starts in `bytes`, without overlaps. In UTF-16, a match at an odd offset straddles two characters. */
function offsetsOf(part: Buffer, bytes: Buffer, encoding: string): number[] {
  const unitBytes = encoding.startsWith('utf-16') ? 2 : 1;
  const offsets: number[] = [];
  let offset = bytes.indexOf(part);
  while (offset >= 0) {
    const isAligned = offset % unitBytes === 0;
    if (isAligned) offsets.push(offset);
    offset = bytes.indexOf(part, offset + (isAligned ? part.length : 1));
  }
  return offsets;
}

/** Replaces the one place where `old` is, in the file's own encoding and line ends. Every other byte stays. */
export function replaceOnce(path: string, bytes: Buffer, old: string, replacement: string): Buffer {
  if (!old) throw new Error('`old` is empty. Give the text to replace.');
  const encoding = encodingOf(bytes);
  const find = (text: string): number[] => {
    const part = encodeText(text, encoding);
    return part ? offsetsOf(part, bytes, encoding) : [];
  };
  // A model sends line ends as \n. They mean \r\n if the file has no other kind, or if `old` is not found as it is.
  const crlfCount = find('\r\n').length;
  const usesCrlf = crlfCount > 0 && (crlfCount === find('\n').length || !find(old).length);
  const encode = (text: string): Buffer => {
    const withLineEnds = usesCrlf ? text.replace(/\r?\n/g, '\r\n') : text;
    const encoded = encodeText(withLineEnds, encoding);
    if (!encoded) throw new Error(`${path} is in ${encoding}, which lacks a character of that text.`);
    return encoded;
  };
  const part = encode(old);
  const offsets = offsetsOf(part, bytes, encoding);
  const [offset] = offsets;
  if (offset === undefined || offsets.length > 1) {
    throw new Error(`That text is in ${path} ${offsets.length} times, and must be there once.`);
  }
  return Buffer.concat([bytes.subarray(0, offset), encode(replacement), bytes.subarray(offset + part.length)]);
}
