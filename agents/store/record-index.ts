import { appendFileSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { ifPresent, makeFolder } from '../base/disk.ts';

/**
 * Which journal entries hold each loop's records: lines of `ID SEQ` in 256 files, by the id's first two letters.
 * Lines are only ever added, and one too many is harmless, so processes need not agree on who writes them.
 */
export class RecordIndex {
  private unsaved = new Map<string, string>();
  /** The least that each file must hold. */
  sizes: Record<string, number> = {};

  constructor(private readonly folder: string) {}

  add(id: string, seq: number): void {
    const shard = id.slice(0, 2);
    this.unsaved.set(shard, `${this.unsaved.get(shard) ?? ''}\n${id} ${seq};`);
  }

  /** For each id that starts with `prefix`, its entries in order. Null if the file has lost lines. */
  find(prefix: string): Map<string, number[]> | null {
    const shard = prefix.slice(0, 2);
    const found = new Map<string, number[]>();
    if (!/^[a-z]{2}[a-z0-9]*$/.test(prefix)) return found;
    const size = this.sizes[shard] ?? 0;
    const saved = size ? (ifPresent(() => readFileSync(join(this.folder, shard), 'latin1')) ?? '') : '';
    if (saved.length < size || saved.includes('\0')) return null;
    const lines = (saved + (this.unsaved.get(shard) ?? '')).matchAll(new RegExp(`\n(${prefix}\\w*) (\\d+);`, 'g'));
    for (const [, id = '', seq] of lines) found.set(id, [...(found.get(id) ?? []), Number(seq)]);
    for (const [id, seqs] of found)
      found.set(
        id,
        [...new Set(seqs)].sort((a, b) => a - b),
      );
    return found;
  }

  /** False if a file has lost lines. */
  save(): boolean {
    if (this.unsaved.size) makeFolder(this.folder);
    for (const [shard, lines] of this.unsaved) {
      const file = join(this.folder, shard);
      if ((statSync(file, { throwIfNoEntry: false })?.size ?? 0) < (this.sizes[shard] ?? 0)) return false;
      appendFileSync(file, lines);
      this.sizes[shard] = statSync(file).size;
      this.unsaved.delete(shard);
    }
    return true;
  }
}
