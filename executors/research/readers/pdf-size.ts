/** Counts what a PDF unpacks to before PDF.js opens it, since PDF.js unpacks each stream whole and has no limit. */
import { createInflateRaw } from 'node:zlib';
import type { Budget } from './limits.ts';
import { Unreadable } from './reader.ts';

const STREAM_START = /^stream[ \t]*(\r\n|\r|\n)/;
/** Reading the text unpacks neither pictures nor three-dimensional models. */
const NEVER_UNPACKED = /\/Subtype\s*\/(Image|U3D|PRC)\b/;
const ZLIB_HEADER_BYTES = 2;
const CHUNK_BYTES = 2 ** 16;

/** The data of each stream whose first filter is Flate. */
function* packedStreamsOf(bytes: Buffer): Generator<Buffer> {
  let searched = 0;
  for (let at = bytes.indexOf('stream'); at >= 0; at = bytes.indexOf('stream', searched)) {
    const before = bytes.subarray(searched, at);
    const keyword = STREAM_START.exec(bytes.toString('latin1', at, at + 16))?.[0];
    searched = at + 'stream'.length;
    if (!keyword) continue;
    const dictionary = before.toString('latin1', Math.max(0, before.lastIndexOf('obj')));
    const end = bytes.indexOf('endstream', at);
    searched = end < 0 ? bytes.length : end + 'endstream'.length;
    if (/\/Filter[\s[]*\/Fl/.test(dictionary) && !NEVER_UNPACKED.test(dictionary))
      yield bytes.subarray(at + keyword.length + ZLIB_HEADER_BYTES, searched);
  }
}

/** Throws as soon as the budget is spent. Nothing that is unpacked is kept. */
export async function countUnpackedSize(bytes: Buffer, budget: Budget): Promise<void> {
  for (const packed of packedStreamsOf(bytes)) {
    try {
      for await (const chunk of createInflateRaw({ chunkSize: CHUNK_BYTES }).end(packed)) budget.spend(chunk.length);
    } catch (error) {
      // Whether a damaged stream matters is for PDF.js to say.
      if (error instanceof Unreadable) throw error;
    }
  }
}
