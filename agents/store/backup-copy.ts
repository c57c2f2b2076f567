/** Copies state/ as it was at one journal entry, while cycles go on. */
import { cpSync, existsSync, lstatSync } from 'node:fs';
import { basename, join } from 'node:path';
import { cannotWrite, ifPresent, makeFolder, namesIn, removeTree, writeThrough } from '../base/disk.ts';
import { LoopError } from '../base/errors.ts';
import { MINUTE } from '../base/time.ts';
import { documentPaths } from './drift.ts';
import { serializeInFormat } from './file-text.ts';
import { withGitLock } from './history.ts';
import { Inbox, isEventFile } from './inbox.ts';
import { LIVE_FOLDERS, statePaths } from './layout.ts';
import { withPackingLock } from './packing.ts';
import { Store } from './store.ts';

const PATIENCE_MS = 15 * MINUTE;

/** These are copied in a way of their own, are made again from the journal, or are only caches. */
const NOT_COPIED_PLAINLY = ['.git', '.work', 'inbox', 'journal', 'records', statePaths.control, ...LIVE_FOLDERS];

/** A file that is moved or removed before it is reached is left out. */
export function copyTree(from: string, to: string, isWanted: (path: string) => boolean = () => true): void {
  const stats = lstatSync(from, { throwIfNoEntry: false });
  if (!stats || !isWanted(from)) return;
  if (stats.isDirectory()) {
    makeFolder(to, stats.mode | 0o700);
    for (const name of namesIn(from)) copyTree(join(from, name), join(to, name), isWanted);
  } else if (stats.isFile() || stats.isSymbolicLink()) {
    ifPresent(() => cpSync(from, to, { preserveTimestamps: true, verbatimSymlinks: true }));
  }
}

/**
 * Copies the inbox, and returns a store that stays at the journal entry which goes with that copy.
 *
 * A request moves from the inbox to .taken/ to the journal, and is looked for in that order, so none is missed. A
 * dropped file that moves meanwhile would be in the copy twice, under different ids, so the copy is then made again.
 */
function copyInboxAndPin({ folder, clock }: Store, target: string): Store {
  const inbox = new Inbox(folder);
  const copy = new Inbox(target);
  for (;;) {
    removeTree(copy.folder);
    makeFolder(copy.folder);
    for (const name of inbox.waiting()) copyTree(join(inbox.folder, name), join(copy.folder, name));
    copyTree(inbox.takenFolder, copy.takenFolder);
    const pinned = new Store(folder, clock);
    const dropped = copy.waiting().filter((name) => !isEventFile(name));
    if (dropped.every((name) => existsSync(join(inbox.folder, name)))) return pinned;
  }
}

/** From the journal, because the files themselves may already be newer. */
function writeDocuments(pinned: Store, target: string): void {
  for (const path of documentPaths(pinned)) {
    const stored = pinned.stored(path);
    if (stored) writeThrough(join(target, path), serializeInFormat(stored.format, path, stored.document));
  }
}

/** The witness is left out, so that the copy is recognised as one wherever it is opened. */
function copyJournal({ journal, catalog }: Store, target: string): void {
  const isWanted = (path: string): boolean => {
    const name = basename(path);
    const isLaterEntry = Number.parseInt(name, 10) > catalog.seq;
    return name !== 'witness' && !isLaterEntry;
  };
  for (const name of namesIn(journal.folder)) {
    copyTree(join(journal.folder, name), join(target, 'journal', name), isWanted);
  }
}

interface JournalHead {
  seq: number;
  hash: string;
}

function copyHistory({ folder }: Store, target: string): void {
  copyTree(join(folder, '.git'), join(target, '.git'), (path) => !/\.(tmp|lock)$/.test(path));
}

function copyFiles(store: Store, target: string): JournalHead {
  const pinned = copyInboxAndPin(store, target);
  copyJournal(pinned, target);
  writeDocuments(pinned, target);
  // Evidence is saved before the entry that names it, so all that the copy names is there by now.
  const others = namesIn(store.folder).filter((name) => !NOT_COPIED_PLAINLY.includes(name));
  for (const name of others) copyTree(join(store.folder, name), join(target, name), (path) => !path.endsWith('.tmp'));
  return { seq: pinned.catalog.seq, hash: pinned.catalog.hash ?? '' };
}

/**
 * Throws if the lock stays busy. On a full or read-only disk it copies without the lock, because no process that would
 * change the files can take it either.
 */
async function copyUnderLock<Value>(withLock: typeof withPackingLock, store: Store, copy: () => Value): Promise<Value> {
  let hasBegun = false;
  let copied: { value: Value } | undefined;
  try {
    copied = await withLock(store, PATIENCE_MS, async () => {
      hasBegun = true;
      return { value: copy() };
    });
  } catch (error) {
    if (hasBegun || !cannotWrite(error)) throw error;
    return copy();
  }
  if (copied) return copied.value;
  throw new LoopError('busy', 'Another process has been packing or committing state/ for too long.', 'Try again.');
}

/** Returns the entry that the copy ends with. */
export async function copyState(store: Store, target: string): Promise<JournalHead> {
  // History is copied first, so that it is not ahead of the journal.
  await copyUnderLock(withGitLock, store, () => copyHistory(store, target));
  return copyUnderLock(withPackingLock, store, () => copyFiles(store, target));
}
