/** Compares the files in state/ with the journal. */

import { join } from 'node:path';
import { fits } from '../../../schemas/index.ts';
import { namesIn, readCache, readRegular } from '../../base/disk.ts';
import { asLoopError } from '../../base/errors.ts';
import { plural } from '../../base/text.ts';
import { readEdit } from '../../requests/edits.ts';
import type { FileIntake } from '../../requests/refusals.ts';
import { hasDrifted, liveDrift, recordDigests, recordDrift } from '../../store/drift.ts';
import type { Store } from '../../store/store.ts';
import type { AuditReport } from './report.ts';

function auditEdit(report: AuditReport, { store, settings }: FileIntake, path: string, bytes: Buffer | null): void {
  try {
    const { objection } = readEdit(store, settings.secrets, path, bytes);
    if (objection)
      report.addFault('changed_file', path, 'It differs from the journal in more than the fields that are yours.');
    else report.addNote(`state/${path} holds an edit that the next cycle will take in.`);
  } catch (error) {
    report.addFault('damaged_file', path, asLoopError(error).message);
  }
}

function auditDriftedFile(report: AuditReport, intake: FileIntake, path: string): void {
  const { store } = intake;
  const bytes = readRegular(join(store.folder, path));
  if (bytes === undefined) report.addFault('missing_file', path, 'It is missing.');
  else if (!store.stored(path)?.digest) report.addFault('unknown_file', path, 'The journal does not know it.');
  else if (path.startsWith('loops/')) auditEdit(report, intake, path, bytes);
  else report.addFault('changed_file', path, 'It differs from the journal.');
}

/** A suspect may only have been in the middle of being written, so each is looked at again with writers kept away. */
async function findDriftedFiles(store: Store): Promise<string[]> {
  const suspects = [...liveDrift(store.finish()), ...recordDrift(store)];
  if (!suspects.length) return [];
  return store.exclusively(() => suspects.filter((path) => hasDrifted(store, path)));
}

export async function auditFiles(report: AuditReport, intake: FileIntake): Promise<void> {
  const { store } = intake;
  for (const path of await findDriftedFiles(store)) auditDriftedFile(report, intake, path);
  report.view.checked.files = store.catalog.loops.size + store.catalog.files.size + recordDigests(store).size;

  const overview = join(store.folder, 'current.json');
  if (readRegular(overview) !== undefined && !fits('state', readCache(overview)))
    report.addFault('damaged_file', 'current.json', 'It does not fit its schema.');
  const rejected = namesIn(join(store.folder, 'rejected')).filter((name) => name.endsWith('.reason.txt'));
  if (rejected.length)
    report.addNote(`state/rejected/ holds ${plural(rejected.length, 'file')}, each with its reason.`);
}
