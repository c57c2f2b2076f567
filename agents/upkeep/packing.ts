import { closeIncidents, openIncident } from '../loops/notices.ts';
import { packOldFiles } from '../store/packing.ts';
import type { Store } from '../store/store.ts';

/** Packs old records and entries. Work does not need old entries, so damage among them is an incident and stops nothing. */
export async function packAndReport(store: Store): Promise<void> {
  const damage = await packOldFiles(store);
  if (!damage) return;
  const messages = damage.map(({ message }) => message);
  await store.transact((tx) => {
    closeIncidents(tx, ({ code, subject }) => code === 'old_entry' && !messages.includes(subject));
    for (const { message, hint } of damage) openIncident(tx, { code: 'old_entry', subject: message, message, hint });
  });
}
