/** Brings a state/ folder into use: a new one, a clone that has no journal, or one in an older format. */

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Control, Loop } from '../../schemas/index.ts';
import { decodeText } from '../../schemas/text.ts';
import type { Clock } from '../base/clock.ts';
import { cannotWrite, readCache, readRegular } from '../base/disk.ts';
import { shortHash } from '../base/hashing.ts';
import { plural } from '../base/text.ts';
import type { Zone } from '../base/time.ts';
import { documentPaths, filesUnder } from './drift.ts';
import { deserialize, serializeInFormat } from './file-text.ts';
import { FORMAT, refuseNewer, upgrade } from './format.ts';
import { forgetOlderJournal } from './history.ts';
import { asLoop, isArchive, LIVE_FOLDERS, ownerOf, statePaths, violationsAt } from './layout.ts';
import { Store } from './store.ts';
import type { Transaction } from './transaction.ts';
import { removeWitness, replaceWitness } from './witness.ts';

/** What is done to the files of a home that arrives without its journal. */
export interface Adoption {
  adoptLoop(loop: Loop, tx: Transaction): Loop;
  /** Called once, when all the files have been taken in. */
  rebuildBookkeeping(tx: Transaction, store: Store): void;
}

const BATCH_SIZE = 200;

/** An archive holds many loops, so it ends the batch that it is in. */
function splitIntoBatches(paths: string[]): string[][] {
  const batches: string[][] = [];
  let batch: string[] = [];
  for (const path of paths) {
    batch.push(path);
    if (batch.length < BATCH_SIZE && !isArchive(path)) continue;
    batches.push(batch);
    batch = [];
  }
  if (batch.length) batches.push(batch);
  return batches;
}

/** One transaction for each few files, so that a large home needs little memory and a kill loses little. */
async function transactInBatches(
  store: Store,
  paths: string[],
  handle: (tx: Transaction, path: string) => void,
): Promise<void> {
  for (const batch of splitIntoBatches(paths)) {
    await store.transact((tx) => {
      for (const path of batch) handle(tx, path);
    });
  }
}

/** Archives come first. */
function documentsOnDisk(store: Store): string[] {
  const paths = ['records', ...LIVE_FOLDERS].flatMap((folder) => filesUnder(store, folder));
  paths.sort((a, b) => a.localeCompare(b));
  return [...paths.filter(isArchive), ...paths.filter((path) => !isArchive(path))];
}

/** Starts a new home, or starts adopting the files that are there. */
function writeFirstEntry(tx: Transaction, store: Store): void {
  if (tx.seq > 1) return;
  const file = join(store.folder, statePaths.control);
  if (!existsSync(file) && !documentsOnDisk(store).length) {
    tx.put(statePaths.control, tx.control());
    tx.log('started', null, 'Started a new home');
    return;
  }
  const statedFormat = Number(readCache<Control>(file).format);
  const format = statedFormat >= 1 ? statedFormat : FORMAT;
  tx.put(statePaths.control, { format, paused: true, adopting: true, incidents: [] });
  tx.replaces.set(statePaths.control, shortHash(readRegular(file) ?? ''));
  tx.log('adopting', null, 'Found files without their journal, and paused');
}

/** In the present format. Undefined if the bytes are not a document that fits its schema. */
function parseDocument(path: string, bytes: Buffer, format: number): unknown {
  try {
    const document = upgrade(path, deserialize(path, decodeText(bytes)), format);
    return violationsAt(path, document).length ? undefined : document;
  } catch {
    return undefined;
  }
}

/** A file that does not fit is left for the next cycle, which sets it aside as it would any other. */
function adoptFile(tx: Transaction, store: Store, path: string, { adoptLoop }: Adoption): void {
  const { adopting, format } = tx.control();
  if (!adopting || store.stored(path)?.digest) return;
  const bytes = readRegular(join(store.folder, path));
  if (!bytes) return;
  const document = parseDocument(path, bytes, format);
  if (document === undefined) return;

  if (path.startsWith('outbox/')) {
    // The old home may have delivered its notices since.
    tx.writes.set(path, undefined);
  } else if (path.startsWith('loops/')) {
    const loop = asLoop(document);
    if (path === statePaths.open(loop.id)) tx.putAny(path, { ...adoptLoop(loop, tx), rev: tx.seq });
  } else {
    tx.putAny(path, document);
  }
  tx.replaces.set(path, shortHash(bytes));
}

/** Empty unless the file is that of a closed loop. */
function closingTimeAt(store: Store, path: string): string {
  const isClosedLoop = path === statePaths.closed(ownerOf(path) ?? '');
  const bytes = isClosedLoop && readRegular(join(store.folder, path));
  const document = bytes && parseDocument(path, bytes, store.control().format);
  return document ? asLoop(document).moved_at : '';
}

/** The catalog takes the order in which loops are written for that in which they closed. Other files stay first. */
function inOrderOfClosing(store: Store, paths: string[]): string[] {
  const files = paths.map((path) => ({ path, closedAt: closingTimeAt(store, path) }));
  return files.sort((a, b) => a.closedAt.localeCompare(b.closedAt)).map(({ path }) => path);
}

async function adoptAll(store: Store, adoption: Adoption): Promise<void> {
  const paths = inOrderOfClosing(store, documentsOnDisk(store));
  await transactInBatches(store, paths, (tx, path) => adoptFile(tx, store, path, adoption));
  await store.transact((tx) => {
    const { adopting, ...control } = tx.control();
    if (!adopting) return;
    adoption.rebuildBookkeeping(tx, store);
    const incident = {
      code: 'adopted',
      subject: 'state',
      message: 'state/ came without its journal, so it was adopted paused. Earlier approvals are void.',
      hint: 'Stop any other copy of this home, look over `loop list`, then run `loop resume`.',
      since: tx.at,
    };
    tx.put(statePaths.control, { ...control, format: FORMAT, copied_at: tx.at, incidents: [incident] });
    tx.log('adopted', null, `Adopted ${plural(store.catalog.loops.size, 'open loop')} and the records`);
  });
}

/** Reading a document upgrades it. It is written again only if that changes its bytes. */
function migrateFile(tx: Transaction, store: Store, path: string): void {
  const stored = store.stored(path);
  if (!stored?.digest || stored.format === FORMAT) return;
  const text = serializeInFormat(stored.format, path, stored.document);
  if (shortHash(text) !== stored.digest) tx.putAny(path, stored.document);
}

/** `control.json` goes last, so that a migration which is interrupted starts again. */
async function migrate(store: Store): Promise<void> {
  // Format 1 has no witness, and an upgrade in place must not be taken for a restore.
  if (store.control().format === 1) replaceWitness(store.folder);
  const paths = documentPaths(store).filter((path) => path !== statePaths.control);
  await transactInBatches(store, paths, (tx, path) => migrateFile(tx, store, path));
  await store.transact((tx) => {
    if (tx.control().format === FORMAT) return;
    tx.put(statePaths.control, { ...tx.control(), format: FORMAT });
    tx.log('migrated', null, `Migrated to format ${FORMAT}`);
  });
}

/**
 * Makes a home whose journal was rolled back count as a copy. The catalog's checkpoint is the only sign that entries
 * were lost, so it is removed after the witness.
 */
function markAsCopy(store: Store): void {
  removeWitness(store.folder);
  store.catalog.removeCheckpoint();
}

export async function openStore(
  folder: string,
  adoption: Adoption,
  clock?: Clock,
  owner?: { readonly zone: Zone },
): Promise<Store> {
  refuseNewer(readCache<Control>(join(folder, statePaths.control)).format);
  const store = new Store(folder, clock, owner);
  if (!store.catalog.seq) {
    replaceWitness(folder);
    store.catalog.removeCheckpoint();
    forgetOlderJournal(store);
    await store.transact((tx) => writeFirstEntry(tx, store));
  }
  if (store.control().adopting) await adoptAll(store, adoption);
  try {
    if (store.control().format < FORMAT) await migrate(store);
    if (store.catalog.wasAhead) markAsCopy(store);
  } catch (error) {
    // A home that cannot be written can still be looked at, and `status` says what is wrong with it.
    if (!cannotWrite(error)) throw error;
    store.writeError = error;
  }
  return store;
}
