import { appendFileSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { ifPresent, makeFolder } from '../base/disk.ts';

/**
 * Which journal entries hold each loop's records: lines of `ID SEQ` in 256 files, by the id's first two letters.
 * Lines are only ever added, and one too many is harmless, so processes need not agree on who writes them.
 */
export class RecordIndex {
  /** For each file, the lines to add to it. */
  private readonly unsaved = new Map<string, string>();
  /** For each file, its size when it was last written. One that is smaller has lost lines. */
  sizes: Record<string, number> = {};

  constructor(private readonly folder: string) {}

  add(id: string, seq: number): void {
    const shard = id.slice(0, 2);
    this.unsaved.set(shard, `${this.unsaved.get(shard) ?? ''}\n${id} ${seq};`);
  }

  /** For each id that starts with `prefix`, its entries in order. Null if the file has lost lines. */
  find(prefix: string): Map<string, number[]> | null {
    if (!/^[a-z]{2}[a-z0-9]*$/.test(prefix)) return new Map();
    const shard = prefix.slice(0, 2);
    const saved = this.readShard(shard);
    if (saved === null) return null;

    const text = saved + (this.unsaved.get(shard) ?? '');
    const found = new Map<string, number[]>();
    for (const [, id = '', digits] of text.matchAll(new RegExp(`\n(${prefix}\\w*) (\\d+);`, 'g'))) {
      const seqs = found.get(id) ?? [];
      const seq = Number(digits);
      if (!seqs.includes(seq)) seqs.push(seq);
      found.set(id, seqs);
    }
    for (const seqs of found.values()) seqs.sort((a, b) => a - b);
    return found;
  }

  /** False if a file has lost lines. */
  save(): boolean {
    if (this.unsaved.size) makeFolder(this.folder);
    for (const [shard, lines] of this.unsaved) {
      const file = join(this.folder, shard);
      const size = statSync(file, { throwIfNoEntry: false })?.size ?? 0;
      if (size < (this.sizes[shard] ?? 0)) return false;
      appendFileSync(file, lines);
      this.sizes[shard] = statSync(file).size;
      this.unsaved.delete(shard);
    }
    return true;
  }

  /** Null if the file has lost lines. A power cut can leave it short, or with zeros in it. */
  private readShard(shard: string): string | null {
    const size = this.sizes[shard];
    if (!size) return '';
    const text = ifPresent(() => readFileSync(join(this.folder, shard), 'latin1')) ?? '';
    return text.length < size || text.includes('\0') ? null : text;
  }
}
