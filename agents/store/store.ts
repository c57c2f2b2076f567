import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { tolerating } from '../../executors/shared/system-errors.ts';
import { type Change, type Entry, fits } from '../../schemas/index.ts';
import type { Clock } from '../base/clock.ts';
import { systemClock } from '../base/clock.ts';
import { removeTree } from '../base/disk.ts';
import { DISK_FULL, systemCode } from '../base/errors.ts';
import { shortHash } from '../base/hashing.ts';
import { Cache } from './cache.ts';
import { Catalog } from './catalog.ts';
import { FORMAT } from './format.ts';
import { Journal, seal } from './journal.ts';
import { deserialize, requireFit, serialize } from './layout.ts';
import { Reader } from './reader.ts';
import { applyEntry, stage, stagingFolder, stagingName, sweepStaging } from './staging.ts';
import { Transaction } from './transaction.ts';
import { withWriteLock } from './write-lock.ts';

export class Store extends Reader {
  readonly work: string;
  readonly cache: Cache;
  /** Why it could not be made ready for writing when it was opened. Nothing is then written through it. */
  writeError?: unknown;

  constructor(
    readonly folder: string,
    readonly clock: Clock = systemClock,
  ) {
    const journal = new Journal(join(folder, 'journal'));
    super(journal, new Catalog(journal, join(folder, '.work')));
    this.work = join(folder, '.work');
    this.cache = new Cache(this.work);
  }

  /** Takes in what other processes have committed. */
  refresh(): this {
    this.catalog.catchUp();
    return this;
  }

  /** Also finishes the latest entry, if its writer has not. Afterwards the files should match the journal. */
  finish(): this {
    this.refresh();
    if (this.catalog.seq) applyEntry(this.folder, this.journal.read(this.catalog.seq));
    return this;
  }

  /** `decide` must depend only on the state: it is run again if another writer gets in first. */
  async transact<Value>(decide: (tx: Transaction) => Value): Promise<Value> {
    const run = (): { tx: Transaction; value: Value } => {
      const tx = new Transaction(this, this.clock.now());
      return { tx, value: decide(tx) };
    };
    const isEmpty = ({ writes, facts }: Transaction): boolean => !writes.size && !facts.length;
    this.refresh();
    let draft = run();
    if (isEmpty(draft.tx)) return draft.value;
    return this.exclusively(() => {
      for (; ; this.finish()) {
        if (draft.tx.seq <= this.catalog.seq) draft = run();
        if (isEmpty(draft.tx) || this.commit(draft.tx)) return draft.value;
      }
    });
  }

  /** Runs `body` on finished files, with other writers kept away as far as a lock can. */
  exclusively<Value>(body: () => Value): Promise<Value> {
    if (this.writeError) return Promise.reject(this.writeError);
    return withWriteLock(this.work, () => {
      sweepStaging(this.folder, this.finish().catalog.seq);
      return body();
    });
  }

  private commit(tx: Transaction): boolean {
    const { entry, contents } = this.entryFor(tx);
    const folder = stagingFolder(this.folder, entry);
    try {
      stage(folder, contents);
      if (!this.journal.append(entry, folder)) return false;
    } catch (error) {
      const overtaken = this.journal.has(entry.seq);
      // Another writer clears this folder once the number is taken.
      if (overtaken && systemCode(error) === 'ENOENT' && this.journal.read(entry.seq).hash !== entry.hash) return false;
      if (!overtaken && existsSync(folder)) removeTree(folder);
      throw error;
    }
    this.refresh();
    // It is committed, and the next writer will finish it if there is no room to now.
    tolerating(DISK_FULL, () => applyEntry(this.folder, entry));
    return true;
  }

  /** Each document is read back from the bytes that will be written, and it is that which is checked and journalled. */
  private entryFor(tx: Transaction): { entry: Entry; contents: (string | null)[] } {
    const changes: Change[] = [];
    const contents: (string | null)[] = [];
    for (const [path, value] of tx.writes) {
      const content = value === undefined ? null : serialize(path, value);
      const document = content === null ? undefined : (deserialize(path, content) as Change['document']);
      if (content !== null) requireFit(path, document);
      const was = tx.replaces.get(path) ?? this.stored(path)?.digest ?? null;
      changes.push({ path, was, now: content && shortHash(content), document });
      contents.push(content);
    }
    const { seq, at, facts } = tx;
    const entry = seal({ seq, format: FORMAT, at, prev: this.catalog.hash, staging: stagingName(seq), facts, changes });
    if (!fits('entry', entry)) throw new Error('Refused to write a journal entry that does not fit its schema.');
    return { entry, contents };
  }
}
