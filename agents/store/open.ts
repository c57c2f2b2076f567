/** Brings a state/ folder into use: a new one, a clone that has no journal, or one in an older format. */
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Control, Loop } from '../../schemas/index.ts';
import { decodeText } from '../../schemas/text.ts';
import type { Clock } from '../base/clock.ts';
import { cannotWrite, readCache, readRegular } from '../base/disk.ts';
import { shortHash } from '../base/hashing.ts';
import { plural } from '../base/text.ts';
import { filesUnder, recordDigests } from './drift.ts';
import { FORMAT, refuseNewer, upgrade } from './format.ts';
import { deserialize, isArchive, LIVE_FOLDERS, serialize, statePaths, violationsAt } from './layout.ts';
import { Store } from './store.ts';
import type { Transaction } from './transaction.ts';
import { removeWitness, replaceWitness } from './witness.ts';

/** What becomes of an open loop that arrives without its journal. */
export type Adopt = (loop: Loop, tx: Transaction) => Loop;

const BATCH_WEIGHT = 200;

/** One transaction for each few files, so that a large home needs little memory and a kill loses little. */
async function inBatches(
  store: Store,
  paths: string[],
  handle: (tx: Transaction, path: string) => void,
): Promise<void> {
  for (let next = 0; next < paths.length; ) {
    const batch: string[] = [];
    for (let weight = 0; weight < BATCH_WEIGHT && next < paths.length; next++) {
      batch.push(paths[next] as string);
      weight += isArchive(paths[next] as string) ? BATCH_WEIGHT : 1;
    }
    await store.transact((tx) => {
      for (const path of batch) handle(tx, path);
    });
  }
}

const documentsOnDisk = (store: Store): string[] =>
  ['records', ...LIVE_FOLDERS]
    .flatMap((folder) => filesUnder(store, folder))
    .sort((a, b) => Number(isArchive(b)) - Number(isArchive(a)) || a.localeCompare(b));

function begin(tx: Transaction, store: Store): void {
  if (tx.seq > 1) return;
  const file = join(store.folder, statePaths.control);
  if (!existsSync(file) && !documentsOnDisk(store).length) {
    tx.put(statePaths.control, tx.control());
    tx.log('started', null, 'Started a new home');
    return;
  }
  const { format } = readCache<Control>(file);
  tx.put(statePaths.control, {
    format: Number(format) >= 1 ? Number(format) : FORMAT,
    paused: true,
    adopting: true,
    incidents: [],
  });
  tx.replaces.set(statePaths.control, shortHash(readRegular(file) ?? ''));
  tx.log('adopting', null, 'Found files without their journal, and paused');
}

/** A file that does not fit is left for the next cycle, which sets it aside as it would any other. */
function adoptFile(tx: Transaction, store: Store, path: string, adopt: Adopt): void {
  const bytes = tx.control().adopting && !store.stored(path)?.digest && readRegular(join(store.folder, path));
  if (!bytes) return;
  let document: unknown;
  try {
    document = upgrade(path, deserialize(path, decodeText(bytes)), tx.control().format);
    if (violationsAt(path, document).length) return;
  } catch {
    return;
  }
  // The old home may have delivered its notices since.
  if (path.startsWith('outbox/')) tx.writes.set(path, undefined);
  else if (!path.startsWith('loops/')) tx.putAny(path, document);
  else if (path === statePaths.open((document as Loop).id))
    tx.putAny(path, { ...adopt(document as Loop, tx), rev: tx.seq });
  tx.replaces.set(path, shortHash(bytes));
}

async function adoptAll(store: Store, adopt: Adopt): Promise<void> {
  await inBatches(store, documentsOnDisk(store), (tx, path) => adoptFile(tx, store, path, adopt));
  await store.transact((tx) => {
    const { adopting, ...control } = tx.control();
    if (!adopting) return;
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

/** Reading upgrades a document, so migrating is writing again each one that this changes. `control.json` goes last. */
async function migrate(store: Store): Promise<void> {
  // Format 1 has no witness, and an upgrade in place must not be taken for a restore.
  if (store.control().format === 1) replaceWitness(store.folder);
  const { loops, files } = store.catalog;
  const paths = [...recordDigests(store).keys(), ...[...loops.keys()].map(statePaths.open), ...files.keys()];
  await inBatches(
    store,
    paths.filter((path) => path !== statePaths.control),
    (tx, path) => {
      const stored = store.stored(path);
      if (!stored?.digest || stored.format === FORMAT) return;
      if (shortHash(serialize(path, stored.document)) !== stored.digest) tx.putAny(path, stored.document);
    },
  );
  await store.transact((tx) => {
    if (tx.control().format === FORMAT) return;
    tx.put(statePaths.control, { ...tx.control(), format: FORMAT });
    tx.log('migrated', null, `Migrated to format ${FORMAT}`);
  });
}

/** The hint is the only sign that entries were lost, so the witness is given up before the hint is. */
function discardHintThatIsAhead(store: Store): void {
  removeWitness(store.folder);
  rmSync(join(store.work, 'catalog.json'), { force: true });
}

export async function openStore(folder: string, adopt: Adopt, clock?: Clock): Promise<Store> {
  refuseNewer(readCache<Control>(join(folder, statePaths.control)).format);
  const store = new Store(folder, clock);
  if (!store.catalog.seq) {
    replaceWitness(folder);
    rmSync(join(store.work, 'catalog.json'), { force: true });
    await store.transact((tx) => begin(tx, store));
  }
  if (store.control().adopting) await adoptAll(store, adopt);
  try {
    if (store.control().format < FORMAT) await migrate(store);
    if (store.catalog.wasAhead) discardHintThatIsAhead(store);
  } catch (error) {
    // A home that cannot be written can still be looked at, and `status` says what is wrong with it.
    if (!cannotWrite(error)) throw error;
    store.writeError = error;
  }
  return store;
}
