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

export const seal = (unsealed: Omit<Entry, 'hash'>): Entry => ({ ...unsealed, hash: sha256(JSON.stringify(unsealed)) });

export const journalReplaced = (): LoopError =>
  new LoopError(
    'journal_replaced',
    'state/journal was replaced or removed while this process was using it, so the process stopped writing.',
    'Start it again. It will go on from the journal that is there now.',
  );

/** Marks a value as the latest used, and drops the one that has gone unused for longest. */
function remember<Value>(cache: Map<number, Value>, key: number, value: Value, size: number): Value {
  cache.delete(key);
  cache.set(key, value);
  if (cache.size > size) cache.delete(cache.keys().next().value as number);
  return value;
}

const numbersIn = (folder: string, pattern: RegExp): number[] =>
  namesIn(folder)
    .filter((name) => pattern.test(name))
    .map((name) => Number.parseInt(name, 10))
    .sort((a, b) => a - b);

export class Journal {
  private readonly entries = new Map<number, Entry>();
  private readonly packs = new Map<number, string[]>();

  constructor(readonly folder: string) {}

  /** An entry's own file is looked for first, because it is removed only after its pack is there. */
  has(seq: number): boolean {
    return existsSync(join(this.folder, entryName(seq))) || this.isPacked(seq);
  }

  isPacked(seq: number): boolean {
    return existsSync(join(this.folder, packName(seq)));
  }

  /** Whether the entry on disk now, whatever was read before, is the one with this hash. */
  holds(seq: number, hash: string): boolean {
    this.packs.delete(packStart(seq));
    return this.textOf(seq)?.includes(hash) ?? false;
  }

  /** The file that holds the entry, or that should, from the journal's folder. */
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
    return Math.max(lastLoose, lastPack ? lastPack + ENTRIES_PER_PACK - 1 : 0);
  }

  read(seq: number): Entry {
    return remember(this.entries, seq, this.entries.get(seq) ?? this.parse(seq), CACHED_ENTRIES);
  }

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
    if (entry.seq === 1) this.create();
    const draft = join(stagingFolder, 'entry');
    writeFileSync(draft, `${JSON.stringify(entry)}\n`);
    // Restoring the home or packing this number removes the draft. So if either happens after these two checks, the
    // link fails, and an entry can neither follow a gap nor take a number that packing has freed.
    if (entry.prev && !this.holds(entry.seq - 1, entry.prev)) throw journalReplaced();
    if (this.isPacked(entry.seq)) return false;
    const won = linkOnce(draft, join(this.folder, entryName(entry.seq)));
    if (won) remember(this.entries, entry.seq, entry, CACHED_ENTRIES);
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
    if (this.packLines(seq)?.[seq - packStart(seq)] === JSON.stringify(this.read(seq)))
      rmSync(join(this.folder, entryName(seq)), { force: true });
  }

  /** `git clean -fdx` and `git stash -a` leave alone a folder that looks like another repository. */
  private create(): void {
    for (const name of ['objects', 'refs']) makeFolder(join(this.folder, '.git', name));
    writeFileSync(join(this.folder, '.git/HEAD'), 'ref: refs/heads/main\n');
  }

  private packLines(seq: number): string[] | undefined {
    const start = packStart(seq);
    const cached = this.packs.get(start);
    if (cached) return remember(this.packs, start, cached, CACHED_PACKS);
    const bytes = ifPresent(() => readFileSync(join(this.folder, packName(seq))));
    if (!bytes) return undefined;
    try {
      return remember(this.packs, start, decompress(bytes).toString().split('\n'), CACHED_PACKS);
    } catch {
      throw this.damage(seq, 'cannot be decompressed');
    }
  }

  private textOf(seq: number): string | undefined {
    const own = ifPresent(() => readFileSync(join(this.folder, entryName(seq)), 'utf8'));
    return own ?? this.packLines(seq)?.[seq - packStart(seq)];
  }

  private parse(seq: number): Entry {
    const text = this.textOf(seq);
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
