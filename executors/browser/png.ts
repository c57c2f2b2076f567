/** Reads just enough of a PNG to tell whether it is blank. */
import { inflateSync } from 'node:zlib';

const SIGNATURE = '89504e470d0a1a0a';
const SIGNATURE_BYTES = 8;
const HEIGHT_OFFSET = 20;
/** A chunk is its length and its type, four bytes each, then its data, then a checksum. */
const CHUNK_HEADER_BYTES = 8;
const CHECKSUM_BYTES = 4;

export const isPng = (bytes: Buffer): boolean => bytes.toString('hex', 0, SIGNATURE_BYTES) === SIGNATURE;

function inflateImageData(png: Buffer): Buffer {
  const parts: Buffer[] = [];
  let chunkStart = SIGNATURE_BYTES;
  while (chunkStart < png.length) {
    const dataStart = chunkStart + CHUNK_HEADER_BYTES;
    const dataEnd = dataStart + png.readUInt32BE(chunkStart);
    const type = png.toString('latin1', dataStart - 4, dataStart);
    if (type === 'IDAT') parts.push(png.subarray(dataStart, dataEnd));
    chunkStart = dataEnd + CHECKSUM_BYTES;
  }
  return inflateSync(Buffer.concat(parts));
}

/** In a picture of one colour every row is encoded alike, apart from the first, which has no row above to refer to. */
export function isBlank(png: Buffer): boolean {
  const rows = inflateImageData(png);
  const rowBytes = rows.length / png.readUInt32BE(HEIGHT_OFFSET);
  const secondRow = rows.subarray(rowBytes, 2 * rowBytes);
  for (let start = 2 * rowBytes; start < rows.length; start += rowBytes) {
    if (!secondRow.equals(rows.subarray(start, start + rowBytes))) return false;
  }
  return true;
}
