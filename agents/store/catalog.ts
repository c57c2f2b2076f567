/** Which documents exist, and in which journal entry. It is made by replaying the journal, and cached in .work/. */
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Change, Entry, Loop } from '../../schemas/index.ts';
import { CANNOT_WRITE, readCache, succeeds, writeCache } from '../base/disk.ts';
import { type Summary, summarize } from '../policy/summary.ts';
import { FORMAT, upgrade } from './format.ts';
import { type Journal, journalReplaced } from './journal.ts';
import { asArchive, asLoop, isArchive, openLoopAt, ownerOf, statePaths } from './layout.ts';
import { RecordIndex } from './record-index.ts';

export interface Row {
  /** The entry that last wrote the document. */
  seq: number;
  digest: string;
  /** The file's size, inode and change time when it was last seen to match. */
  stamp?: number;
}

export type LoopRow = Row & Summary;

/** Raised with any change to what a checkpoint holds. */
const CHECKPOINT_VERSION = `4.${FORMAT}`;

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
  nothingNew: string[];
  sizes: Record<string, number>;
}

/** A checkpoint is written whole or not at all, so one that names an entry has every field of its version. */
function readCheckpoint(file: string): Checkpoint | undefined {
  const saved = readCache<Checkpoint>(file);
  return saved.seq ? (saved as Checkpoint) : undefined;
}

/** The loops whose records the entry writes, removes or packs. */
function loopsRecordedIn({ changes }: Entry): Set<string> {
  const ids = new Set<string>();
  for (const { path, now: digest, document } of changes) {
    const owner = ownerOf(path);
    if (owner) ids.add(owner);
    if (!isArchive(path) || !digest) continue;
    for (const { loop } of asArchive(document)) ids.add(loop.id);
  }
  return ids;
}

export class Catalog {
  /** The number and hash of the latest entry that has been taken in. */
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
  /** Those of them that are scheduled runs which found nothing new. */
  nothingNew = new Set<string>();
  /** The machine's boot in which the records were last compared with the journal. Empty if that is not known. */
  checkedInBoot = '';
  /** The checkpoint knew entries that the journal does not have, so the journal has been rolled back. */
  wasAhead = false;
  private hasChanged = false;
  private index: RecordIndex;
  private readonly checkpointFile: string;

  constructor(
    private readonly journal: Journal,
    private readonly work: string,
  ) {
    this.index = new RecordIndex(join(work, 'index'));
    this.checkpointFile = join(work, 'catalog.json');
    const isRestored = this.restoreCheckpoint();
    if (!isRestored) this.rebuild();
    this.catchUp();
  }

  row(path: string): Row | undefined {
    const id = openLoopAt(path);
    if (id) return this.loops.get(id);
    return isArchive(path) ? this.archives.get(path) : this.files.get(path);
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
    while (this.journal.has(this.seq + 2) || this.journal.has(this.seq + 1)) this.takeInNextEntry();
  }

  markChecked(boot: string): void {
    if (boot === this.checkedInBoot) return;
    this.checkedInBoot = boot;
    this.hasChanged = true;
  }

  setStamp(row: Row, stamp: number): void {
    row.stamp = stamp;
    this.hasChanged = true;
  }

  /** Writes the checkpoint, unless the journal has been replaced or the disk cannot be written. */
  save(): void {
    if (!this.hasChanged || this.isJournalReplaced()) return;
    const isIndexSaved = succeeds(CANNOT_WRITE, () => this.saveIndex());
    if (!isIndexSaved) return;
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
      nothingNew: [...this.nothingNew],
      sizes: this.index.sizes,
    };
    writeCache(this.checkpointFile, checkpoint);
    this.hasChanged = false;
  }

  removeCheckpoint(): void {
    rmSync(this.checkpointFile, { force: true });
  }

  /** An index that has lost lines is made again from the journal. */
  private saveIndex(): void {
    while (!this.index.save()) this.rebuild(this.seq);
  }

  private isJournalReplaced(): boolean {
    return this.hash !== null && !this.journal.holds(this.seq, this.hash);
  }

  /** False if there is no checkpoint that can be used. */
  private restoreCheckpoint(): boolean {
    const saved = readCheckpoint(this.checkpointFile);
    if (!saved || !this.journal.has(1)) return false;
    this.wasAhead = !this.journal.has(saved.seq) || this.journal.read(saved.seq).hash !== saved.hash;
    if (this.wasAhead || saved.version !== CHECKPOINT_VERSION) return false;
    this.seq = saved.seq;
    this.hash = saved.hash;
    this.latestTime = saved.latestTime;
    this.checkedInBoot = saved.checkedInBoot;
    for (const row of saved.loops) this.loops.set(row.id, row);
    this.files = new Map(saved.files);
    this.archives = new Map(saved.archives);
    this.loose = new Set(saved.loose);
    this.nothingNew = new Set(saved.nothingNew);
    this.index.sizes = saved.sizes;
    return true;
  }

  private rebuild(upTo = this.journal.highest()): void {
    this.seq = 0;
    this.hash = null;
    this.latestTime = '';
    this.checkedInBoot = '';
    this.loops = new Map();
    this.files = new Map();
    this.archives = new Map();
    this.loose = new Set();
    this.nothingNew = new Set();
    this.index = new RecordIndex(join(this.work, 'index'));
    while (this.seq < upTo) this.takeInNextEntry();
  }

  private takeInNextEntry(): void {
    const entry = this.journal.read(this.seq + 1);
    if (entry.prev !== this.hash) {
      if (this.isJournalReplaced()) throw journalReplaced();
      throw this.journal.damage(entry.seq, 'does not follow from the entry before it');
    }
    const correctsClock = entry.facts.some(({ type }) => type === 'clock');
    if (entry.at > this.latestTime || correctsClock) this.latestTime = entry.at;
    for (const change of entry.changes) this.takeInChange(change, entry);
    for (const id of loopsRecordedIn(entry)) this.index.add(id, entry.seq);
    this.seq = entry.seq;
    this.hash = entry.hash;
    this.hasChanged = true;
  }

  /** `loop` is undefined if it has been reopened or packed. */
  private takeInClosedLoop(id: string, loop: Loop | undefined): void {
    if (loop) this.loose.add(id);
    else this.loose.delete(id);
    if (loop?.nothing_new) this.nothingNew.add(id);
    else this.nothingNew.delete(id);
  }

  private takeInChange({ path, now: digest, document }: Change, { seq, format }: Entry): void {
    const owner = ownerOf(path);
    if (owner) {
      if (path === statePaths.closed(owner)) this.takeInClosedLoop(owner, digest ? asLoop(document) : undefined);
      return;
    }
    const id = openLoopAt(path);
    if (id) {
      if (digest) this.loops.set(id, { seq, digest, ...summarize(asLoop(upgrade(path, document, format))) });
      else this.loops.delete(id);
      return;
    }
    const rows = isArchive(path) ? this.archives : this.files;
    if (digest) rows.set(path, { seq, digest });
    else rows.delete(path);
  }
}
