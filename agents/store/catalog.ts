/** What exists, and in which journal entry. It is a fold over the journal; the copy in .work/ only saves replaying it. */
import { join } from 'node:path';
import { tolerating } from '../../executors/shared/system-errors.ts';
import type { Archived, Change, Entry, Loop } from '../../schemas/index.ts';
import { CANNOT_WRITE, readCache, writeCache } from '../base/disk.ts';
import { type Summary, summarize } from '../policy/summary.ts';
import { FORMAT, upgrade } from './format.ts';
import { type Journal, journalReplaced } from './journal.ts';
import { isArchive, ownerOf, statePaths } from './layout.ts';
import { RecordIndex } from './record-index.ts';

export interface Row {
  seq: number;
  digest: string;
  /** The file's size, inode and change time when it was last seen to match. */
  stamp?: number;
}

export type LoopRow = Row & Summary;

/** Raised with any change to what a checkpoint holds. */
const CHECKPOINT_VERSION = `3.${FORMAT}`;

interface Checkpoint {
  version: string;
  seq: number;
  hash: string | null;
  latestTime: string;
  checkedInBoot: string;
  loops: LoopRow[];
  files: [string, Row][];
  archives: [string, Row][];
  loose: string[];
  sizes: Record<string, number>;
}

export class Catalog {
  seq = 0;
  hash: string | null = null;
  /** The latest time that any entry bears, since the clock was last found to have been put back. */
  latestTime = '';
  /** Open loops, by id. */
  loops = new Map<string, LoopRow>();
  /** Every other file outside records/, by path. */
  files = new Map<string, Row>();
  archives = new Map<string, Row>();
  /** Closed loops that are not yet packed, oldest first. */
  loose = new Set<string>();
  /** The machine's boot in which the records were last compared with the journal. Empty if that is not known. */
  checkedInBoot = '';
  /** The saved copy knew entries that the journal does not have, so the journal has been rolled back. */
  wasAhead = false;
  changed = false;
  private index: RecordIndex;

  constructor(
    private readonly journal: Journal,
    private readonly work: string,
  ) {
    this.index = new RecordIndex(join(work, 'index'));
    if (!this.restore(readCache<Checkpoint>(join(work, 'catalog.json')))) this.rebuild();
    this.catchUp();
  }

  row(path: string): Row | undefined {
    if (path.startsWith('loops/')) return path.endsWith('.json') ? this.loops.get(path.slice(6, -5)) : undefined;
    return (isArchive(path) ? this.archives : this.files).get(path);
  }

  /** For each loop with records whose id starts with `prefix`, the entries that hold them. */
  recorded(prefix: string): Map<string, number[]> {
    const found = this.index.find(prefix);
    if (found) return found;
    this.rebuild(this.seq);
    return this.recorded(prefix);
  }

  catchUp(): void {
    if (this.seq && !this.journal.has(this.seq)) throw journalReplaced();
    // If entry N + 2 is there, a missing N + 1 is damage and not the end, and reading it says so.
    while (this.journal.has(this.seq + 2) || this.journal.has(this.seq + 1)) this.fold(this.journal.read(this.seq + 1));
  }

  markChecked(boot: string): void {
    this.changed ||= boot !== this.checkedInBoot;
    this.checkedInBoot = boot;
  }

  save(): void {
    if (!this.changed || (this.hash && !this.journal.holds(this.seq, this.hash))) return;
    const indexed = tolerating(CANNOT_WRITE, () => {
      while (!this.index.save()) this.rebuild(this.seq);
      return true;
    });
    if (!indexed) return;
    const checkpoint: Checkpoint = {
      version: CHECKPOINT_VERSION,
      seq: this.seq,
      hash: this.hash,
      latestTime: this.latestTime,
      checkedInBoot: this.checkedInBoot,
      loops: [...this.loops.values()],
      files: [...this.files],
      archives: [...this.archives],
      loose: [...this.loose],
      sizes: this.index.sizes,
    };
    writeCache(join(this.work, 'catalog.json'), checkpoint);
    this.changed = false;
  }

  private restore(hint: Partial<Checkpoint>): boolean {
    if (!hint.seq || !this.journal.has(1)) return false;
    const saved = hint as Checkpoint;
    this.wasAhead = !this.journal.has(saved.seq) || this.journal.read(saved.seq).hash !== saved.hash;
    if (this.wasAhead || saved.version !== CHECKPOINT_VERSION) return false;
    this.latestTime = saved.latestTime;
    this.checkedInBoot = saved.checkedInBoot;
    [this.seq, this.hash, this.index.sizes] = [saved.seq, saved.hash, saved.sizes];
    for (const row of saved.loops) this.loops.set(row.id, row);
    [this.files, this.archives, this.loose] = [new Map(saved.files), new Map(saved.archives), new Set(saved.loose)];
    return true;
  }

  private rebuild(upTo = this.journal.highest()): void {
    [this.seq, this.hash] = [0, null];
    this.latestTime = '';
    this.checkedInBoot = '';
    [this.loops, this.files, this.archives, this.loose] = [new Map(), new Map(), new Map(), new Set()];
    this.index = new RecordIndex(join(this.work, 'index'));
    while (this.seq < upTo) this.fold(this.journal.read(this.seq + 1));
  }

  private fold(entry: Entry): void {
    if (entry.prev !== this.hash) {
      if (this.hash && !this.journal.holds(this.seq, this.hash)) throw journalReplaced();
      throw this.journal.damage(entry.seq, 'does not follow from the entry before it');
    }
    if (entry.at > this.latestTime || entry.facts.some(({ type }) => type === 'clock')) this.latestTime = entry.at;
    const owners = new Set(entry.changes.flatMap((change) => this.foldChange(change, entry)));
    for (const id of owners) this.index.add(id, entry.seq);
    [this.seq, this.hash, this.changed] = [entry.seq, entry.hash, true];
  }

  /** Returns the loops whose records it touched. */
  private foldChange({ path, now: digest, document }: Change, { seq, format }: Entry): string[] {
    const owner = ownerOf(path);
    if (owner) {
      if (path === statePaths.closed(owner)) this.loose[digest ? 'add' : 'delete'](owner);
      return [owner];
    }
    if (path.startsWith('loops/')) {
      const id = path.slice(6, -5);
      if (digest) this.loops.set(id, { seq, digest, ...summarize(upgrade(path, document, format) as Loop) });
      else this.loops.delete(id);
      return [];
    }
    const rows = isArchive(path) ? this.archives : this.files;
    if (digest) rows.set(path, { seq, digest });
    else rows.delete(path);
    return isArchive(path) && digest ? (document as Archived[]).map(({ loop }) => loop.id) : [];
  }
}
