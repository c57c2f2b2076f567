/** Copies state/ as it was at one journal entry, while cycles go on. */
import { cpSync, existsSync, lstatSync } from 'node:fs';
import { basename, join } from 'node:path';
import { cannotWrite, ifPresent, makeFolder, namesIn, removeTree, writeThrough } from '../base/disk.ts';
import { LoopError } from '../base/errors.ts';
import { MINUTE } from '../base/time.ts';
import { recordDigests } from './drift.ts';
import { withGitLock } from './history.ts';
import { Inbox, isEventFile } from './inbox.ts';
import { LIVE_FOLDERS, serialize, statePaths } from './layout.ts';
import { withPackingLock } from './packing.ts';
import { Store } from './store.ts';

const PATIENCE_MS = 15 * MINUTE;

/** These are copied in a way of their own, are made again from the journal, or are only hints. */
const NOT_COPIED_PLAINLY = ['.git', '.work', 'inbox', 'journal', 'records', statePaths.control, ...LIVE_FOLDERS];

/** Whatever has been moved or removed before its turn comes is left out. */
export function copyTree(from: string, to: string, isWanted: (path: string) => boolean = () => true): void {
  const stats = lstatSync(from, { throwIfNoEntry: false });
  if (!stats || !isWanted(from)) return;
  if (stats.isDirectory()) {
    makeFolder(to, stats.mode | 0o700);
    for (const name of namesIn(from)) copyTree(join(from, name), join(to, name), isWanted);
  } else if (stats.isFile() || stats.isSymbolicLink())
    ifPresent(() => cpSync(from, to, { preserveTimestamps: true, verbatimSymlinks: true }));
}

/**
 * A request travels from the inbox to .taken/ to the journal, and is looked for in that order, so none is missed. A
 * dropped file that travels meanwhile would be in the copy twice, under different ids, so the copy is then made again.
 */
function copyInboxAndPin(state: string, target: string): Store {
  const inbox = new Inbox(state);
  const copy = new Inbox(target);
  for (;;) {
    removeTree(copy.folder);
    makeFolder(copy.folder);
    for (const name of inbox.waiting()) copyTree(join(inbox.folder, name), join(copy.folder, name));
    copyTree(join(inbox.folder, '.taken'), join(copy.folder, '.taken'));
    const pinned = new Store(state);
    const dropped = copy.waiting().filter((name) => !isEventFile(name));
    if (dropped.every((name) => existsSync(join(inbox.folder, name)))) return pinned;
  }
}

/** From the journal, because the files themselves may already be newer. */
function writeDocuments(pinned: Store, target: string): void {
  const { loops, files } = pinned.catalog;
  for (const path of [...recordDigests(pinned).keys(), ...[...loops.keys()].map(statePaths.open), ...files.keys()])
    writeThrough(join(target, path), serialize(path, pinned.stored(path)?.document));
}

/** The copy has no witness, so it is known for a copy wherever it is opened. */
function copyJournal({ journal, catalog }: Store, target: string): void {
  const isWanted = (path: string): boolean =>
    basename(path) !== 'witness' && !(Number.parseInt(basename(path), 10) > catalog.seq);
  for (const name of namesIn(journal.folder))
    copyTree(join(journal.folder, name), join(target, 'journal', name), isWanted);
}

/** On a full or read-only disk no turn can be taken, by this process or by any that would change what is copied. */
async function inTurnIfWritable<Value>(
  inItsTurn: typeof withPackingLock,
  store: Store,
  copy: () => Promise<Value>,
): Promise<Value | undefined> {
  let hasBegun = false;
  try {
    return await inItsTurn(store, PATIENCE_MS, () => {
      hasBegun = true;
      return copy();
    });
  } catch (error) {
    if (hasBegun || !cannotWrite(error)) throw error;
    return copy();
  }
}

/** Returns the entry that the copy ends with. */
export async function copyState(store: Store, target: string): Promise<{ seq: number; hash: string }> {
  const state = store.folder;
  const isSettled = (path: string): boolean => !/\.(tmp|lock)$/.test(path);
  // History is copied first, so that it is not ahead of the journal.
  const hasHistory = await inTurnIfWritable(withGitLock, store, async () => {
    copyTree(join(state, '.git'), join(target, '.git'), isSettled);
    return true;
  });
  const head =
    hasHistory &&
    (await inTurnIfWritable(withPackingLock, store, async () => {
      const pinned = copyInboxAndPin(state, target);
      copyJournal(pinned, target);
      writeDocuments(pinned, target);
      // Evidence is saved before the entry that names it, so all that the copy names is there by now.
      for (const name of namesIn(state).filter((each) => !NOT_COPIED_PLAINLY.includes(each)))
        copyTree(join(state, name), join(target, name), (path) => !path.endsWith('.tmp'));
      return { seq: pinned.catalog.seq, hash: pinned.catalog.hash ?? '' };
    }));
  if (head) return head;
  throw new LoopError('busy', 'Another process has been packing or committing state/ for too long.', 'Try again.');
}
