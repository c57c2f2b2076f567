/** Checks everything again from the disk: the journal's chain, each document, the files, signatures and evidence. */

import type { AuditView } from '../../../schemas/index.ts';
import { openLoops } from '../../loops/records.ts';
import { commitHistory } from '../../persist.ts';
import { checkStateFiles } from '../../requests/reconcile-files.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { giveUpMissingKeys } from '../../upkeep/lost-keys.ts';
import { auditFiles } from './files.ts';
import { auditJournal } from './journal.ts';
import { auditLoop } from './records.ts';
import { AuditReport } from './report.ts';

async function repairHome(runtime: Runtime): Promise<void> {
  await checkStateFiles(runtime, { thoroughly: true });
  await giveUpMissingKeys(runtime.store, runtime.signer);
  await commitHistory(runtime, { thoroughly: true });
}

export async function audit(runtime: Runtime, repair: boolean): Promise<AuditView> {
  const { store, signer } = runtime;
  if (repair) await repairHome(runtime);
  const report = new AuditReport();
  const adoptedThrough = auditJournal(report, store);
  // Everything else is compared with the journal.
  if (!report.view.ok) return report.view;

  await auditFiles(report, runtime);
  for (const loop of [...store.closedLoops(), ...openLoops(store)])
    auditLoop({ report, store, signer, adoptedThrough }, loop);
  if (report.uncheckable) {
    const reasons = 'they were adopted, their key is lost, or they are past their retention';
    report.addNote(`${report.uncheckable} signatures or pieces of evidence cannot be checked: ${reasons}.`);
  }
  return report.view;
}
