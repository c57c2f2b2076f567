/** Files that cannot be taken in. Each is reported, and kept in state/rejected/ with its reason. */

import { asLoopError, isHomeFailure } from '../base/errors.ts';
import type { HomeSecrets } from '../base/secrets.ts';
import { notify } from '../loops/notices.ts';
import type { Settings } from '../runtime/settings.ts';
import type { Warnings } from '../runtime/warnings.ts';
import type { DisplacedFile } from '../store/rejected.ts';
import { isStillDisplaced, rejectedPath, rejectFile } from '../store/rejected.ts';
import type { Store } from '../store/store.ts';
import type { Transaction } from '../store/transaction.ts';

export interface Refusal {
  displaced: DisplacedFile;
  reason: string;
}

/** What it takes to bring a file into the state, or to turn it away. */
export interface FileIntake {
  store: Store;
  settings: Settings;
  warnings: Warnings;
}

const NAMED_IN_NOTICE = 5;

/** It throws the error again if nothing in the home could go on. */
export function refusalFor(warnings: Warnings, displaced: DisplacedFile, error: unknown): Refusal {
  if (isHomeFailure(error)) throw error;
  warnings.addStack(error);
  const { message, hint } = asLoopError(error);
  return { displaced, reason: `${message} ${hint}` };
}

export const describeRefusal = ({ displaced, reason }: Refusal): string =>
  `${reason} Its bytes are kept in state/${rejectedPath(displaced)}.`;

/** Logs each reason, and makes one notice however many there are. */
export function reportDamage(tx: Transaction, secrets: HomeSecrets, reasons: string[]): void {
  if (!reasons.length) return;
  const lines = reasons.map((reason) => secrets.redact(reason));
  for (const line of lines) tx.log('damaged', null, line);
  const shown = lines.slice(0, NAMED_IN_NOTICE);
  if (lines.length > shown.length) shown.push(`And ${lines.length - shown.length} more: see \`loop log\`.`);
  notify(tx, { kind: 'alert', text: shown.join('\n') });
}

export function moveToRejected({ store, settings, warnings }: FileIntake, refusals: Refusal[]): void {
  for (const refusal of refusals) {
    warnings.add(describeRefusal(refusal));
    rejectFile(store.folder, refusal.displaced, settings.secrets.redact(refusal.reason));
  }
}

/** A file that another process has moved to rejected/ meanwhile is not reported a second time. */
export async function refuseFiles(intake: FileIntake, refusals: Refusal[]): Promise<void> {
  await intake.store.transact((tx) => {
    const unreported = refusals.filter(({ displaced }) => isStillDisplaced(displaced));
    reportDamage(tx, intake.settings.secrets, unreported.map(describeRefusal));
  });
  moveToRejected(intake, refusals);
}
