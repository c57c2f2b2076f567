/**
 * state/.work/search/ caches what searching needs of the closed loops. A file's name says what it was made from, so it
 * never changes and needs no lock. It starts with a checksum of its name and its bytes, and one that is missing,
 * damaged or unreadable is simply made again.
 */

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { namesIn, removeTree, writeThrough } from '../base/disk.ts';
import { systemCode } from '../base/errors.ts';

const CHECKSUM_BYTES = 4;

function checksumOf(name: string, content: Buffer): Buffer {
  // zlib is loaded on first use, since most commands never need it.
  const { crc32 } = process.getBuiltinModule('zlib');
  const checksum = Buffer.alloc(CHECKSUM_BYTES);
  checksum.writeUInt32BE(crc32(content, crc32(name)));
  return checksum;
}

/** Undefined if the system refuses the call, whatever its reason: a search must work without its cache. */
function ifPossible<Value>(call: () => Value): Value | undefined {
  try {
    return call();
  } catch (error) {
    if (systemCode(error)) return undefined;
    throw error;
  }
}

export class SearchFiles {
  private readonly folder: string;

  constructor(work: string) {
    this.folder = join(work, 'search');
  }

  read(name: string): Buffer | undefined {
    const bytes = ifPossible(() => readFileSync(join(this.folder, name)));
    if (!bytes) return undefined;
    const content = bytes.subarray(CHECKSUM_BYTES);
    return checksumOf(name, content).equals(bytes.subarray(0, CHECKSUM_BYTES)) ? content : undefined;
  }

  write(name: string, content: Buffer): void {
    ifPossible(() => writeThrough(join(this.folder, name), Buffer.concat([checksumOf(name, content), content])));
  }

  /** Also removes what a killed writer left. A writer that is still at work loses only that one file. */
  keepOnly(names: Set<string>): void {
    for (const name of ifPossible(() => namesIn(this.folder)) ?? []) {
      if (!names.has(name)) ifPossible(() => removeTree(join(this.folder, name)));
    }
  }
}
