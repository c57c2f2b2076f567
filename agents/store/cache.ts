/**
 * Small JSON files in state/.work/, outside git and the journal. No loop's outcome depends on them, so a file
 * that is missing or torn reads as empty, and a write to a full disk is dropped.
 */

import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { readCache, writeCache, writeDurably } from '../base/disk.ts';

export class Cache {
  constructor(private readonly folder: string) {}

  read<Content>(name: string): Partial<Content> {
    return readCache<Content>(this.fileOf(name));
  }

  write(name: string, content: object): void {
    writeCache(this.fileOf(name), content);
  }

  /** For the rare entry that must outlast a power cut. It throws if it cannot be written. */
  writeDurably(name: string, content: object): void {
    writeDurably(this.fileOf(name), JSON.stringify(content));
  }

  remove(name: string): void {
    rmSync(this.fileOf(name), { force: true });
  }

  private fileOf(name: string): string {
    return join(this.folder, `${name}.json`);
  }
}
