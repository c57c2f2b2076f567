/** Text from bytes as people's editors save them. Kept here because both the core and executors read such files. */

function encodingOf(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  // Without a byte-order mark, UTF-16 shows as a zero in every other byte.
  const zeros = [0, 0];
  const sample = bytes.subarray(0, 512);
  for (const [index, byte] of sample.entries()) if (byte === 0) zeros[index % 2] = (zeros[index % 2] ?? 0) + 1;
  const [even = 0, odd = 0] = zeros;
  if (odd > sample.length / 4 && even < odd / 8) return 'utf-16le';
  if (even > sample.length / 4 && odd < even / 8) return 'utf-16be';
  return 'utf-8';
}

/**
 * Decodes UTF-8 or UTF-16, drops a byte-order mark and turns every kind of line end into `\n`.
 * Bytes that are not valid in the encoding become U+FFFD.
 */
export function decodeText(bytes: Uint8Array): string {
  const text = new TextDecoder(encodingOf(bytes)).decode(bytes);
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
}
