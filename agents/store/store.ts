/** The one way to change the documents in state/: a transaction, whose commit point is a new journal entry. */

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { tolerating } from '../../executors/shared/system-errors.ts';
import { type Change, type Entry, fits } from '../../schemas/index.ts';
import { type Clock, systemClock } from '../base/clock.ts';
import { removeTree } from '../base/disk.ts';
import { DISK_FULL, systemCode } from '../base/errors.ts';
import { shortHash } from '../base/hashing.ts';
import type { Present, Zone } from '../base/time.ts';
import { Cache } from './cache.ts';
import { Catalog } from './catalog.ts';
import { deserialize, serialize } from './file-text.ts';
import { FORMAT } from './format.ts';
import { Journal, seal } from './journal.ts';
import { requireFit } from './layout.ts';
import { Reader } from './reader.ts';
import { applyEntry, stageFiles, stagingFolder, stagingName, sweepStaging } from './staging.ts';
import { Transaction } from './transaction.ts';
import { withWriteLock } from './write-lock.ts';

/** A transaction that has not been committed, and what its function returned. */
interface Draft<Value> {
  tx: Transaction;
  value: Value;
}

export class Store extends Reader {
  /** state/.work/, which holds caches, locks and staged files. */
  readonly work: string;
  readonly cache: Cache;
  /** Why it could not be made ready for writing when it was opened. Nothing is then written through it. */
  writeError?: unknown;

  constructor(
    readonly folder: string,
    readonly clock: Clock = systemClock,
    private readonly owner?: { readonly zone: Zone },
  ) {
    const journal = new Journal(join(folder, 'journal'));
    const work = join(folder, '.work');
    super(journal, new Catalog(journal, work));
    this.work = work;
    this.cache = new Cache(work);
  }

  override get zone(): Zone {
    return this.owner?.zone;
  }

  get present(): Present {
    return { now: this.clock.now(), zone: this.zone };
  }

  /** Takes in what other processes have committed. */
  refresh(): this {
    this.catalog.catchUp();
    return this;
  }

  /** Also finishes the latest entry, if its writer has not. Afterwards the files should match the journal. */
  finish(): this {
    this.refresh();
    if (this.catalog.seq) applyEntry(this, this.journal.read(this.catalog.seq));
    return this;
  }

  /** `decide` must depend only on the state: it is run again if another writer gets in first. */
  async transact<Value>(decide: (tx: Transaction) => Value): Promise<Value> {
    this.refresh();
    const first = this.draft(decide);
    if (first.tx.isEmpty()) return first.value;
    return this.exclusively(() => {
      let draft = first;
      for (;;) {
        const isOutdated = draft.tx.seq <= this.catalog.seq;
        if (isOutdated) draft = this.draft(decide);
        if (draft.tx.isEmpty()) return draft.value;
        const isCommitted = this.commit(draft.tx);
        if (isCommitted) return draft.value;
        this.finish();
      }
    });
  }

  /** Runs `body` on finished files, with other writers kept away as far as a lock can. */
  exclusively<Value>(body: () => Value): Promise<Value> {
    if (this.writeError) return Promise.reject(this.writeError);
    return withWriteLock(this.work, () => {
      this.finish();
      sweepStaging(this.folder, this.catalog.seq);
      return body();
    });
  }

  private draft<Value>(decide: (tx: Transaction) => Value): Draft<Value> {
    const tx = new Transaction(this, this.clock.now());
    const value = decide(tx);
    return { tx, value };
  }

  /** False if another writer took the entry's number first. */
  private commit(tx: Transaction): boolean {
    const { entry, contents } = this.entryFor(tx);
    const folder = stagingFolder(this.folder, entry);
    try {
      stageFiles(folder, contents);
      const won = this.journal.append(entry, folder);
      if (!won) return false;
    } catch (error) {
      const isNumberTaken = this.journal.has(entry.seq);
      // Another writer removes this folder once the number is taken, and a write into it then fails.
      const wasRemoved = isNumberTaken && systemCode(error) === 'ENOENT';
      if (wasRemoved && this.journal.read(entry.seq).hash !== entry.hash) return false;
      if (!isNumberTaken && existsSync(folder)) removeTree(folder);
      throw error;
    }
    this.refresh();
    // It is committed. If the disk has no room to apply it now, the next writer will.
    tolerating(DISK_FULL, () => applyEntry(this, entry));
    return true;
  }

  /** `content` is null for a removal. What is checked and journalled is the document as its file will read. */
  private changeFor(tx: Transaction, path: string, content: string | null): Change {
    const was = tx.replaces.get(path) ?? this.stored(path)?.digest ?? null;
    if (content === null) return { path, was, now: null };
    const document = deserialize(path, content);
    requireFit(path, document);
    return { path, was, now: shortHash(content), document: document as Change['document'] };
  }

  /** `contents` has the text of each change's file, in the same order. */
  private entryFor(tx: Transaction): { entry: Entry; contents: (string | null)[] } {
    const changes: Change[] = [];
    const contents: (string | null)[] = [];
    for (const [path, value] of tx.writes) {
      const content = value === undefined ? null : serialize(path, value);
      changes.push(this.changeFor(tx, path, content));
      contents.push(content);
    }
    const { seq, at, facts } = tx;
    const entry = seal({ seq, format: FORMAT, at, prev: this.catalog.hash, staging: stagingName(seq), facts, changes });
    if (!fits('entry', entry)) throw new Error('Refused to write a journal entry that does not fit its schema.');
    return { entry, contents };
  }
}
