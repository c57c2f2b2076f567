/** The authority: numbered, hash-chained entries, each holding the documents that one transaction wrote. */
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Entry, fits } from '../../schemas/index.ts';
import { LoopError } from '../errors.ts';
import { sha256 } from '../hashing.ts';
import { publish } from './create.ts';
import { ifPresent, namesIn } from './disk.ts';
import { refuseNewer } from './format.ts';

const CACHED_ENTRIES = 128;

export const entryName = (seq: number): string => `${String(seq).padStart(9, '0')}.json`;

export const seal = (unsealed: Omit<Entry, 'hash'>): Entry => ({ ...unsealed, hash: sha256(JSON.stringify(unsealed)) });

export const journalDamage = (seq: number, problem: string): LoopError =>
  new LoopError(
    'journal_damaged',
    `state/journal/${entryName(seq)} ${problem}.`,
    'Restore it from a backup. Or move state/journal out of state/: the other files are then adopted, paused.',
  );

function parse(seq: number, text: string): Entry {
  let entry: Partial<Entry> | null;
  try {
    entry = JSON.parse(text);
  } catch {
    throw journalDamage(seq, 'is not JSON');
  }
  refuseNewer(entry?.format);
  if (!fits('entry', entry) || entry.seq !== seq) throw journalDamage(seq, 'does not fit its schema');
  const { hash, ...unsealed } = entry;
  if (seal(unsealed).hash !== hash) throw journalDamage(seq, 'does not match its hash');
  return entry;
}

export class Journal {
  private readonly cache = new Map<number, Entry>();

  constructor(private readonly folder: string) {}

  has(seq: number): boolean {
    return existsSync(join(this.folder, entryName(seq)));
  }

  /** Slow on a long journal: only for rebuilding the catalog and for audits. */
  highest(): number {
    const numbers = namesIn(this.folder).filter((name) => /^\d+\.json$/.test(name));
    return numbers.reduce((most, name) => Math.max(most, Number.parseInt(name, 10)), 0);
  }

  read(seq: number): Entry {
    let entry = this.cache.get(seq);
    if (!entry) {
      const text = ifPresent(() => readFileSync(join(this.folder, entryName(seq)), 'utf8'));
      if (text === undefined) throw journalDamage(seq, 'is missing');
      entry = parse(seq, text);
    }
    this.remember(entry);
    return entry;
  }

  /** The commit point. False if another writer took the number first. */
  append(entry: Entry, stagingFolder: string): boolean {
    if (entry.seq === 1) this.create();
    const draft = join(stagingFolder, 'entry');
    writeFileSync(draft, `${JSON.stringify(entry)}\n`);
    const won = publish(draft, join(this.folder, entryName(entry.seq)));
    if (won) this.remember(entry);
    return won;
  }

  /** `git clean -fdx` and `git stash -a` leave alone a folder that looks like another repository. */
  private create(): void {
    for (const name of ['objects', 'refs']) mkdirSync(join(this.folder, '.git', name), { recursive: true });
    writeFileSync(join(this.folder, '.git/HEAD'), 'ref: refs/heads/main\n');
  }

  private remember(entry: Entry): void {
    this.cache.delete(entry.seq);
    this.cache.set(entry.seq, entry);
    if (this.cache.size > CACHED_ENTRIES) this.cache.delete(this.cache.keys().next().value as number);
  }
}
