import { asLoopError } from '../base/errors.ts';
import { notify } from '../loops/notices.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { type DisplacedFile, isHeld, rejectedPath, rejectFile } from '../store/rejected.ts';
import type { Transaction } from '../store/transaction.ts';

export interface Refusal {
  held: DisplacedFile;
  reason: string;
}

const NAMED_IN_NOTICE = 5;

export function refusalOf(held: DisplacedFile, error: unknown): Refusal {
  const { message, hint } = asLoopError(error);
  return { held, reason: `${message} ${hint}` };
}

/** One notice, however many files. */
export function report({ secrets }: Runtime, tx: Transaction, reasons: string[]): void {
  const lines = reasons.map(secrets.redact);
  for (const line of lines) tx.log('damaged', null, line);
  const rest = lines.length > NAMED_IN_NOTICE ? [`And ${lines.length - NAMED_IN_NOTICE} more: see \`loop log\`.`] : [];
  if (lines.length) notify(tx, { kind: 'alert', text: [...lines.slice(0, NAMED_IN_NOTICE), ...rest].join('\n') });
}

export const describeRefusal = ({ held, reason }: Refusal): string =>
  `${reason} Its bytes are kept in state/${rejectedPath(held)}.`;

export function keepBytes(runtime: Runtime, refusals: Refusal[]): void {
  for (const refusal of refusals) {
    runtime.warnings.push(describeRefusal(refusal));
    rejectFile(runtime.store.folder, refusal.held, runtime.secrets.redact(refusal.reason));
  }
}

export async function setAside(runtime: Runtime, refusals: Refusal[]): Promise<void> {
  await runtime.store.transact((tx) =>
    report(runtime, tx, refusals.filter(({ held }) => isHeld(held)).map(describeRefusal)),
  );
  keepBytes(runtime, refusals);
}
