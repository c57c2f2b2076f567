/** Brings the files and the journal back into agreement: the owner's edits are taken in, and all else is put back. */

import { readRegular, removeTree } from '../base/disk.ts';
import { LoopError } from '../base/errors.ts';
import { shortHash } from '../base/hashing.ts';
import { bootId } from '../base/processes.ts';
import { hasDrifted, liveDrift, matches, recordDrift } from '../store/drift.ts';
import { acceptHead, headMoved } from '../store/history.ts';
import { isJournalDamage } from '../store/journal.ts';
import { shapeOf } from '../store/layout.ts';
import type { DisplacedFile } from '../store/rejected.ts';
import { displace, displaced } from '../store/rejected.ts';
import type { Store } from '../store/store.ts';
import type { Transaction } from '../store/transaction.ts';
import { applyEdit, readEdit } from './edits.ts';
import type { FileIntake, Refusal } from './refusals.ts';
import { describeRefusal, moveToRejected, refusalFor, reportDamage } from './refusals.ts';

const FILES_PER_TRANSACTION = 200;

/** Applies the edit that the file holds, if it is a loop's. Returns why it must be kept in rejected/, if it must. */
function takeInFile(
  { store, settings }: FileIntake,
  tx: Transaction,
  { path, file }: DisplacedFile,
): string | undefined {
  const bytes = readRegular(file);
  const digest = store.stored(path)?.digest;
  const isGone = bytes === undefined;
  if (isGone || (bytes && shortHash(bytes) === digest)) return undefined;
  if (path.startsWith('loops/') && shapeOf(path)) {
    const edit = readEdit(store, settings.secrets, path, bytes);
    return applyEdit(settings, tx, edit) ?? edit.objection;
  }
  if (digest) return `state/${path} had been changed or damaged, and was put back from the journal.`;
  return `state/${path} is not a file that the journal knows. New requests go in state/inbox/.`;
}

/** A file that cannot be taken in changes nothing, and does not keep the others from being taken in. */
function takeInFiles(intake: FileIntake, tx: Transaction, files: DisplacedFile[]): Refusal[] {
  const refusals: Refusal[] = [];
  for (const file of files) {
    const undo = tx.savepoint();
    try {
      const reason = takeInFile(intake, tx, file);
      if (reason) refusals.push({ displaced: file, reason });
    } catch (error) {
      refusals.push(refusalFor(intake.warnings, file, error));
      undo();
    }
  }
  return refusals;
}

/** Writes the file again from the journal, if it should be there and is not. Returns true if it did. */
function restoreFile(store: Store, tx: Transaction, path: string): boolean {
  const stored = store.stored(path);
  const isAbsent = matches(store, path, null);
  if (tx.writes.has(path) || !stored?.digest || !isAbsent) return false;
  tx.putAny(path, stored.document);
  tx.log('restored', null, `Restored state/${path} from the journal`);
  return true;
}

/** Returns true if anything was wrong, as opposed to edited. */
async function reconcileBatch(intake: FileIntake, missing: string[], files: DisplacedFile[]): Promise<boolean> {
  const { store, settings, warnings } = intake;
  const { refusals, losses } = await store.transact((tx) => {
    const refusals = takeInFiles(intake, tx, files);
    const losses: string[] = [];
    for (const path of missing) {
      if (restoreFile(store, tx, path)) losses.push(`state/${path} was missing, and was put back from the journal.`);
    }
    for (const { path } of files) restoreFile(store, tx, path);
    reportDamage(tx, settings.secrets, [...refusals.map(describeRefusal), ...losses]);
    return { refusals, losses };
  });
  warnings.add(...losses);
  moveToRejected(intake, refusals);
  const takenIn = files.filter((file) => !refusals.some((refusal) => refusal.displaced === file));
  for (const { file } of takenIn) removeTree(file);
  return refusals.length + losses.length > 0;
}

/** Each suspect is looked at again once no writer is at work, since a transaction may have been half-way through it. */
async function displaceDrifted(store: Store, suspects: string[]): Promise<string[]> {
  if (!suspects.length) return [];
  return store.exclusively(() => {
    const drifted: string[] = [];
    for (const path of suspects) {
      if (!hasDrifted(store, path)) continue;
      displace(store, path);
      drifted.push(path);
    }
    return drifted;
  });
}

/** `suspects` are paths whose files may differ from the journal. Returns true if any was damaged or missing. */
export async function reconcileFiles(intake: FileIntake, suspects: string[]): Promise<boolean> {
  const drifted = await displaceDrifted(intake.store, suspects);
  // These include any that a killed process had displaced.
  const files = displaced(intake.store.folder);
  const displacedPaths = new Set(files.map(({ path }) => path));
  const missing = drifted.filter((path) => !displacedPaths.has(path));
  let wasDamaged = false;
  for (let start = 0; start < Math.max(missing.length, files.length); start += FILES_PER_TRANSACTION) {
    const end = start + FILES_PER_TRANSACTION;
    if (await reconcileBatch(intake, missing.slice(start, end), files.slice(start, end))) wasDamaged = true;
  }
  return wasDamaged;
}

/** Records are many, so they are only gone through when something has shown that they may be wrong. */
export async function checkStateFiles(intake: FileIntake, { thoroughly = false } = {}): Promise<void> {
  const { store } = intake;
  const wasDamaged = await reconcileFiles(intake, liveDrift(store));
  const hasHeadMoved = headMoved(store);
  if (!thoroughly && !wasDamaged && !hasHeadMoved) return;
  await reconcileFiles(intake, recordDrift(store));
  store.catalog.markChecked(bootId());
  if (hasHeadMoved) acceptHead(store);
}

/** Work does not need the journal's old entries, so damage among them is not passed on as a failure of the home. */
function driftedRecords(store: Store): string[] {
  try {
    return recordDrift(store);
  } catch (error) {
    if (!isJournalDamage(error)) throw error;
    throw new LoopError('old_entry', `They cannot be compared with the journal: ${error.message}`, error.hint);
  }
}

/**
 * Goes through the records once in each boot, and again if the catalog is lost. Only the journal is flushed, so a power
 * cut can leave a record empty and every other file whole.
 */
export async function checkRecordsAfterBoot(intake: FileIntake): Promise<void> {
  const { store } = intake;
  if (store.catalog.checkedInBoot === bootId()) return;
  await reconcileFiles(intake, driftedRecords(store));
  store.catalog.markChecked(bootId());
}
