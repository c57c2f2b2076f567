/** Checks one loop's records: signatures, evidence, and that `done` rests on a verdict and on receipts. */

import type { Approval, Loop, Receipt, Result } from '../../../schemas/index.ts';
import { digestOf, sha256 } from '../../base/hashing.ts';
import type { Signer } from '../../base/signing.ts';
import { latestResult, recordsOfKind } from '../../loops/records.ts';
import { readArtifact } from '../../store/artifacts.ts';
import { shapeOf, statePaths } from '../../store/layout.ts';
import type { Store } from '../../store/store.ts';
import { LOST_KEY_HINT } from '../../upkeep/lost-keys.ts';
import { evidenceKeptSince } from '../../upkeep/retention.ts';
import type { AuditReport } from './report.ts';

export interface RecordAudit {
  report: AuditReport;
  store: Store;
  signer: Signer;
  /** Records from entries up to this one came from another copy of the home, without its key or its artifacts. */
  adoptedThrough: number;
}

function auditSignature(audit: RecordAudit, path: string, record: Approval | Receipt, isAdopted: boolean): void {
  const { report, store, signer } = audit;
  const standing = signer.check(record);
  const isKeyLost = store.control().lost_keys?.includes(record.signature.key);
  if (standing === 'valid') report.view.checked.signatures++;
  else if (standing !== 'foreign') report.addFault('bad_signature', path, 'Its signature does not match.');
  else if (isKeyLost || isAdopted) report.uncheckable++;
  else report.addFault('bad_signature', path, `It was not signed with the key in secrets/. ${LOST_KEY_HINT}`);
}

function auditEvidence({ report, store }: RecordAudit, path: string, result: Result, isAdopted: boolean): void {
  if (result.outcome.kind !== 'produced') return;
  for (const artifact of result.outcome.evidence) {
    const bytes = readArtifact(store.folder, artifact);
    const name = `${artifact.name} (${artifact.sha256.slice(0, 12)})`;
    if (bytes && sha256(bytes) === artifact.sha256) report.view.checked.evidence++;
    else if (bytes !== undefined) report.addFault('bad_evidence', path, `Its evidence ${name} has changed.`);
    else if (isAdopted || result.finished_at < evidenceKeptSince(store)) report.uncheckable++;
    else report.addFault('bad_evidence', path, `Its evidence ${name} is missing.`);
  }
}

function auditReceipt({ report, store }: RecordAudit, path: string, receipt: Receipt): void {
  if (!receipt.approval) return;
  const approvals = recordsOfKind(store, receipt.loop, 'approval');
  const isCovered = approvals.some(({ id, covers }) => id === receipt.approval && covers === receipt.covers);
  if (!isCovered) report.addFault('unapproved', path, 'The approval that it names does not cover it.');
}

function auditDone({ report, store }: RecordAudit, loop: Loop): void {
  const { id, actions } = loop;
  const path = statePaths.closed(id);
  const result = latestResult(store, loop);
  const verdict = store.read(statePaths.record(id, actions, 'verdict'));
  const hasReceipt = (_: unknown, index: number): boolean =>
    store.read(statePaths.record(id, actions, 'receipt', index + 1)) !== undefined;
  if (!result || verdict?.outcome !== 'pass' || !verdict.checks.length)
    report.addFault('unverified', path, 'It is done without a passing verdict.');
  else if (verdict.result !== digestOf(result))
    report.addFault('unverified', path, 'Its verdict is for another result.');
  else if (result.effect && !result.effect.parts.every(hasReceipt))
    report.addFault('no_receipt', path, 'It is done, and a part of its effect has no receipt.');
}

/** The journal's audit has already found that each document fits its schema. */
export function auditLoop(audit: RecordAudit, loop: Loop): void {
  for (const [path, { document, origin }] of audit.store.records(loop.id)) {
    const shape = shapeOf(path);
    const isAdopted = origin <= audit.adoptedThrough;
    if (shape === 'approval' || shape === 'receipt')
      auditSignature(audit, path, document as Approval | Receipt, isAdopted);
    if (shape === 'receipt') auditReceipt(audit, path, document as Receipt);
    if (shape === 'result') auditEvidence(audit, path, document as Result, isAdopted);
  }
  if (loop.status === 'done') auditDone(audit, loop);
  audit.report.view.checked.loops++;
}
