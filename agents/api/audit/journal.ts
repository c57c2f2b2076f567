import { join } from 'node:path';
import type { Entry } from '../../../schemas/index.ts';
import { asLoopError } from '../../base/errors.ts';
import { upgrade } from '../../store/format.ts';
import { Journal } from '../../store/journal.ts';
import { violationsAt } from '../../store/layout.ts';
import type { Store } from '../../store/store.ts';
import type { AuditReport } from './report.ts';

function auditDocuments(report: AuditReport, file: string, { changes, format }: Entry): void {
  for (const { path, now, document } of changes) {
    const isRemoval = !now;
    if (!isRemoval && violationsAt(path, upgrade(path, document, format)).length)
      report.addFault('bad_document', file, `Its ${path} does not fit its schema.`);
  }
}

/**
 * Reads every entry, and follows the chain of hashes. Returns the number of the last entry that adopted records from
 * another copy of the home, or 0.
 */
export function auditJournal(report: AuditReport, store: Store): number {
  const journal = new Journal(join(store.folder, 'journal'));
  const lastSeq = journal.highest();
  let adoptedThrough = 0;
  /** Null before the first entry, and undefined after one that could not be read. */
  let previousHash: string | null | undefined = null;
  let lastDamagedFile: string | undefined;
  for (let seq = 1; seq <= lastSeq; seq++) {
    const file = `journal/${journal.fileOf(seq)}`;
    try {
      const entry = journal.read(seq);
      if (previousHash !== undefined && entry.prev !== previousHash)
        report.addFault('broken_chain', file, 'It does not follow from the entry before it.');
      auditDocuments(report, file, entry);
      if (entry.facts.some(({ type }) => type === 'adopted')) adoptedThrough = seq;
      previousHash = entry.hash;
    } catch (error) {
      // A pack that cannot be read is one fault, and not one for each of its entries.
      if (file !== lastDamagedFile) report.addFault('journal_damaged', file, asLoopError(error).message);
      lastDamagedFile = file;
      previousHash = undefined;
    }
  }
  report.view.checked.entries = lastSeq;
  return adoptedThrough;
}
