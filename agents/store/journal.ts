/**
 * The authority: numbered, hash-chained entries, each holding the documents that one transaction wrote. A recent entry
 * is a file of its own. Older ones are packed, one to a line, in compressed files under packs/.
 */
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Entry, fits } from '../../schemas/index.ts';
import { createOnce, linkOnce } from '../base/create-once.ts';
import { compress, decompress, flush, ifPresent, makeFolder, namesIn } from '../base/disk.ts';
import { LoopError } from '../base/errors.ts';
import { sha256 } from '../base/hashing.ts';
import { refuseNewer } from './format.ts';

export const ENTRIES_PER_PACK = 100;
const CACHED_ENTRIES = 128;
const CACHED_PACKS = 4;

const padded = (seq: number): string => String(seq).padStart(9, '0');

/** The first entry of the pack that holds, or will hold, this one. */
export const packStart = (seq: number): number => seq - ((seq - 1) % ENTRIES_PER_PACK);

const entryName = (seq: number): string => `${padded(seq)}.json`;
const packName = (seq: number): string => `packs/${padded(packStart(seq))}.jsonl.gz`;

/** Gives an entry its hash. */
export const seal = (unsealed: Omit<Entry, 'hash'>): Entry => ({ ...unsealed, hash: sha256(JSON.stringify(unsealed)) });

export const journalReplaced = (): LoopError =>
  new LoopError(
    'journal_replaced',
    'state/journal was replaced or removed while this process was using it, so the process stopped writing.',
    'Start it again. It will go on from the journal that is there now.',
  );

/** Keeps the values that were used most lately. */
class RecentValues<Value> {
  /** A map keeps the order of insertion, so the first key is the one that has gone unused for longest. */
  private readonly values = new Map<number, Value>();

  constructor(private readonly capacity: number) {}

  get(key: number): Value | undefined {
    const value = this.values.get(key);
    if (value !== undefined) this.set(key, value);
    return value;
  }

  set(key: number, value: Value): void {
    this.values.delete(key);
    this.values.set(key, value);
    if (this.values.size <= this.capacity) return;
    const [oldest] = this.values.keys();
    if (oldest !== undefined) this.values.delete(oldest);
  }

  delete(key: number): void {
    this.values.delete(key);
  }
}

const numbersIn = (folder: string, pattern: RegExp): number[] =>
  namesIn(folder)
    .filter((name) => pattern.test(name))
    .map((name) => Number.parseInt(name, 10))
    .sort((a, b) => a - b);

export const isJournalDamage = (error: unknown): error is LoopError =>
  error instanceof LoopError && error.code === 'journal_damaged';

export class Journal {
  private readonly entries = new RecentValues<Entry>(CACHED_ENTRIES);
  private readonly packs = new RecentValues<string[]>(CACHED_PACKS);

  constructor(readonly folder: string) {}

  /** An entry's own file is looked for first, because it is removed only after its pack is there. */
  has(seq: number): boolean {
    return existsSync(join(this.folder, entryName(seq))) || this.isPacked(seq);
  }

  isPacked(seq: number): boolean {
    return existsSync(join(this.folder, packName(seq)));
  }

  /** Whether the entry has this hash. It is read from the disk, and not from the cache. */
  holds(seq: number, hash: string): boolean {
    this.packs.delete(packStart(seq));
    return this.readText(seq)?.includes(hash) ?? false;
  }

  /** The file that holds the entry, or that should, as a path inside the journal's folder. */
  fileOf(seq: number): string {
    const isLoose = existsSync(join(this.folder, entryName(seq)));
    return !isLoose && this.isPacked(seq) ? packName(seq) : entryName(seq);
  }

  /** The entries that have a file of their own, in order. */
  loose(): number[] {
    return numbersIn(this.folder, /^\d+\.json$/);
  }

  /** It lists the folder, so it is only for rebuilding the catalog and for audits. */
  highest(): number {
    const lastLoose = this.loose().at(-1) ?? 0;
    const lastPack = numbersIn(join(this.folder, 'packs'), /^\d+\.jsonl\.gz$/).at(-1);
    const lastPacked = lastPack ? lastPack + ENTRIES_PER_PACK - 1 : 0;
    return Math.max(lastLoose, lastPacked);
  }

  read(seq: number): Entry {
    const cached = this.entries.get(seq);
    if (cached) return cached;
    const entry = this.parse(seq);
    this.entries.set(seq, entry);
    return entry;
  }

  /** The error for an entry that cannot be used. */
  damage(seq: number, problem: string): LoopError {
    const file = this.fileOf(seq);
    const which = file === entryName(seq) ? '' : `, at entry ${seq},`;
    return new LoopError(
      'journal_damaged',
      `state/journal/${file}${which} ${problem}.`,
      'Restore it from a backup. Or move state/journal out of state/: the other files are then adopted, paused.',
    );
  }

  /** The commit point. False if another writer took the number first. */
  append(entry: Entry, stagingFolder: string): boolean {
    if (entry.seq === 1) this.createFolder();
    const draft = join(stagingFolder, 'entry');
    writeFileSync(draft, `${JSON.stringify(entry)}\n`);
    // Restoring the home or packing this number removes the draft. So if either happens after these two checks, the
    // link fails, and an entry can neither follow a gap nor take a number that packing has freed.
    if (entry.prev && !this.holds(entry.seq - 1, entry.prev)) throw journalReplaced();
    if (this.isPacked(entry.seq)) return false;
    const won = linkOnce(draft, join(this.folder, entryName(entry.seq)));
    if (won) this.entries.set(entry.seq, entry);
    return won;
  }

  /** Writes the pack that starts at this entry. Each entry is checked on its way in, and keeps its own file. */
  writePack(start: number): void {
    const lines = Array.from({ length: ENTRIES_PER_PACK }, (_, index) => JSON.stringify(this.parse(start + index)));
    createOnce(join(this.folder, packName(start)), compress(`${lines.join('\n')}\n`));
    flush(this.folder);
  }

  /** Removes an entry's own file, if its pack has the same entry. */
  removeLoose(seq: number): void {
    const isInPack = this.readPackedText(seq) === JSON.stringify(this.read(seq));
    if (isInPack) rmSync(join(this.folder, entryName(seq)), { force: true });
  }

  /** `git clean -fdx` and `git stash -a` leave alone a folder that looks like another repository. */
  private createFolder(): void {
    for (const name of ['objects', 'refs']) makeFolder(join(this.folder, '.git', name));
    writeFileSync(join(this.folder, '.git/HEAD'), 'ref: refs/heads/main\n');
  }

  /** The lines of the pack that holds this entry. Undefined if there is no such pack. */
  private readPack(seq: number): string[] | undefined {
    const cached = this.packs.get(packStart(seq));
    if (cached) return cached;
    const bytes = ifPresent(() => readFileSync(join(this.folder, packName(seq))));
    if (!bytes) return undefined;
    try {
      const lines = decompress(bytes).toString().split('\n');
      this.packs.set(packStart(seq), lines);
      return lines;
    } catch {
      throw this.damage(seq, 'cannot be decompressed');
    }
  }

  private readPackedText(seq: number): string | undefined {
    return this.readPack(seq)?.[seq - packStart(seq)];
  }

  private readText(seq: number): string | undefined {
    const own = ifPresent(() => readFileSync(join(this.folder, entryName(seq)), 'utf8'));
    return own ?? this.readPackedText(seq);
  }

  private parse(seq: number): Entry {
    const text = this.readText(seq);
    if (text === undefined) throw this.damage(seq, 'is missing');
    let entry: Partial<Entry> | null;
    try {
      entry = JSON.parse(text);
    } catch {
      throw this.damage(seq, 'is not JSON');
    }
    refuseNewer(entry?.format);
    if (!fits('entry', entry) || entry.seq !== seq) throw this.damage(seq, 'does not fit its schema');
    const { hash, ...unsealed } = entry;
    if (seal(unsealed).hash !== hash) throw this.damage(seq, 'does not match its hash');
    return entry;
  }
}
