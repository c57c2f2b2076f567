/** The contents of cached files, each stored once under its hash. Nothing is flushed, so each is checked as it is read. */

import { createHash } from 'node:crypto';
import { closeSync, fchmodSync, openSync, readSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ifPresent, makeFolder, namesIn } from '../../base/disk.ts';

const chunk = Buffer.allocUnsafe(2 ** 20);

/** Copies a file to a new one, and returns the hash of what it held. */
function copyAndHash(from: string | Buffer, to: string | Buffer, mode: number): string {
  const hash = createHash('sha256');
  const source = openSync(from, 'r');
  try {
    const target = openSync(to, 'wx');
    try {
      for (let length = readSync(source, chunk); length > 0; length = readSync(source, chunk)) {
        hash.update(chunk.subarray(0, length));
        writeFileSync(target, chunk.subarray(0, length));
      }
      fchmodSync(target, mode);
    } finally {
      closeSync(target);
    }
  } finally {
    closeSync(source);
  }
  return hash.digest('hex').slice(0, 32);
}

export class Contents {
  constructor(private readonly folder: string) {
    makeFolder(folder);
    rmSync(join(folder, 'incoming'), { force: true });
  }

  /** Returns its hash. */
  add(file: string | Buffer): string {
    const incoming = join(this.folder, 'incoming');
    try {
      const hash = copyAndHash(file, incoming, 0o600);
      renameSync(incoming, join(this.folder, hash));
      return hash;
    } catch (error) {
      rmSync(incoming, { force: true });
      throw error;
    }
  }

  /** False if it is missing or damaged. */
  copyTo(hash: string, file: string | Buffer, mode: number): boolean {
    return ifPresent(() => copyAndHash(join(this.folder, hash), file, mode)) === hash;
  }

  hashes(): Set<string> {
    return new Set(namesIn(this.folder));
  }

  keepOnly(hashes: { has(hash: string): boolean }): void {
    for (const hash of this.hashes()) {
      if (!hashes.has(hash)) rmSync(join(this.folder, hash), { force: true });
    }
  }
}
