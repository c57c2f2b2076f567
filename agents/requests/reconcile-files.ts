/** Brings the files and the journal back into agreement: the owner's edits are taken in, and all else is put back. */

import { readRegular, removeTree } from '../base/disk.ts';
import { isHomeFailure, LoopError } from '../base/errors.ts';
import { shortHash } from '../base/hashing.ts';
import { bootId } from '../base/leases.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { hasDrifted, liveDrift, matches, recordDrift } from '../store/drift.ts';
import { acceptHead, headMoved } from '../store/history.ts';
import { shapeOf, statePaths } from '../store/layout.ts';
import { type DisplacedFile, displace, displaced } from '../store/rejected.ts';
import type { Store } from '../store/store.ts';
import type { Transaction } from '../store/transaction.ts';
import { applyEdit, readEdit } from './edits.ts';
import { describeRefusal, keepBytes, type Refusal, refusalOf, report } from './refusals.ts';

const PER_TRANSACTION = 200;

/** Why the file must be kept in rejected/, or nothing if all that it says has been taken in. */
function judge(runtime: Runtime, tx: Transaction, held: DisplacedFile): Refusal | undefined {
  const undo = tx.savepoint();
  try {
    const bytes = readRegular(held.file);
    const stored = runtime.store.stored(held.path);
    if (bytes === undefined || (bytes && shortHash(bytes) === stored?.digest)) return undefined;
    let reason: string | undefined;
    if (held.path.startsWith('loops/') && shapeOf(held.path)) {
      const edit = readEdit(runtime, held.path, bytes);
      reason = applyEdit(runtime, tx, edit) ?? edit.objection;
    } else if (stored?.digest)
      reason = `state/${held.path} had been changed or damaged, and was put back from the journal.`;
    else reason = `state/${held.path} is not a file that the journal knows. New requests go in state/inbox/.`;
    return reason ? { held, reason } : undefined;
  } catch (error) {
    if (isHomeFailure(error)) throw error;
    runtime.keepStack(error);
    undo();
    return refusalOf(held, error);
  }
}

/** True if anything was wrong, as opposed to edited. */
async function mendBatch(runtime: Runtime, paths: string[], files: DisplacedFile[]): Promise<boolean> {
  const { store } = runtime;
  const { refusals, missing } = await store.transact((tx) => {
    const refusals = files.flatMap((held) => judge(runtime, tx, held) ?? []);
    const missing: string[] = [];
    for (const path of new Set([...paths, ...files.map(({ path }) => path)])) {
      const stored = store.stored(path);
      if (tx.writes.has(path) || !stored?.digest || !matches(store, path, null)) continue;
      tx.putAny(path, stored.document);
      tx.log('restored', null, `Restored state/${path} from the journal`);
      if (!files.some((held) => held.path === path))
        missing.push(`state/${path} was missing, and was put back from the journal.`);
    }
    report(runtime, tx, [...refusals.map(describeRefusal), ...missing]);
    return { refusals, missing };
  });
  runtime.warnings.push(...missing);
  keepBytes(runtime, refusals);
  for (const held of files) if (!refusals.some((refusal) => refusal.held === held)) removeTree(held.file);
  return refusals.length + missing.length > 0;
}

/** Looks again at each suspect once no writer is at work, since it may only have been half-way through a transaction. */
export async function reconcileFiles(runtime: Runtime, suspects: string[]): Promise<boolean> {
  const { store } = runtime;
  const setOutOfTheWay = (path: string): boolean => {
    const drifted = hasDrifted(store, path);
    if (drifted) displace(store.folder, path);
    return drifted;
  };
  const drifted = suspects.length ? await store.exclusively(() => suspects.filter(setOutOfTheWay)) : [];
  const files = displaced(store.folder);
  const missing = drifted.filter((path) => !files.some((held) => held.path === path));
  let damaged = false;
  for (let start = 0; start < Math.max(missing.length, files.length); start += PER_TRANSACTION) {
    const end = start + PER_TRANSACTION;
    damaged = (await mendBatch(runtime, missing.slice(start, end), files.slice(start, end))) || damaged;
  }
  return damaged;
}

/** Records are many, so they are only gone through when something has shown that they may be wrong. */
export async function observeFiles(runtime: Runtime, thoroughly = false): Promise<void> {
  const { store } = runtime;
  const damaged = await reconcileFiles(runtime, liveDrift(store));
  const moved = headMoved(store);
  if (!thoroughly && !damaged && !moved) return;
  await reconcileFiles(runtime, recordDrift(store));
  store.catalog.markChecked(bootId());
  if (moved) acceptHead(store);
}

/** Work does not need the journal's old entries, so damage among them is not passed on as a failure of the home. */
function driftedRecords(store: Store): string[] {
  try {
    return recordDrift(store);
  } catch (error) {
    if (!(error instanceof LoopError) || error.code !== 'journal_damaged') throw error;
    throw new LoopError('old_entry', `They cannot be compared with the journal: ${error.message}`, error.hint);
  }
}

/**
 * Goes through the records once in each boot, and again if the catalog is lost. Only the journal is flushed, so a power
 * cut can leave a record empty and every other file whole.
 */
export async function observeRecords(runtime: Runtime): Promise<void> {
  const { store } = runtime;
  if (store.catalog.checkedInBoot === bootId()) return;
  await reconcileFiles(runtime, driftedRecords(store));
  store.catalog.markChecked(bootId());
}

/** A transaction on one loop, after any edit that its file holds. */
export async function changeLoop<Value>(
  runtime: Runtime,
  id: string,
  decide: (tx: Transaction) => Value,
): Promise<Value> {
  const path = statePaths.open(id);
  if (hasDrifted(runtime.store.refresh(), path)) await reconcileFiles(runtime, [path]);
  return runtime.store.transact(decide);
}
