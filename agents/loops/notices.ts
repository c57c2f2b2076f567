/** Word to the owner. A notice is written in the transaction that it reports, so neither exists without the other. */
import type { Incident, Notice } from '../../schemas/index.ts';
import { statePaths, statePrefixes } from '../store/layout.ts';
import type { Transaction } from '../store/transaction.ts';

export function notify(tx: Transaction, notice: Pick<Notice, 'kind' | 'text'> & Partial<Notice>): void {
  // The time leads, so that ids stay in order in an adopted home.
  const id = `${tx.now}-${tx.seq}${String(tx.writes.size).padStart(5, '0')}`;
  const { kind, text, loop = null, incident = null, approval = null, file = null, ...rest } = notice;
  tx.put(statePaths.notice(id), { id, kind, loop, incident, approval, text, file, created_at: tx.at, ...rest });
}

/** Takes back what has not been delivered yet and is no longer true. */
export function withdrawNotices(tx: Transaction, outdated: (notice: Notice) => boolean): void {
  for (const { id } of tx.all(statePrefixes.notices).filter(outdated)) tx.remove(statePaths.notice(id));
}

export const incidentKey = ({ code, subject }: Pick<Incident, 'code' | 'subject'>): string => `${code}:${subject}`;

/** Makes one notice, however often it is raised before it clears. */
export function openIncident(tx: Transaction, incident: Omit<Incident, 'since'>): void {
  const control = tx.control();
  const key = incidentKey(incident);
  if (control.incidents.some((open) => incidentKey(open) === key)) return;
  tx.put(statePaths.control, { ...control, incidents: [...control.incidents, { ...incident, since: tx.at }] });
  tx.log('incident', null, incident.message);
  notify(tx, { kind: 'alert', incident: key, text: `${incident.message}\n${incident.hint}` });
}

export function closeIncidents(tx: Transaction, isOver: (incident: Incident) => boolean): void {
  const control = tx.control();
  const over = control.incidents.filter(isOver);
  if (!over.length) return;
  tx.put(statePaths.control, {
    ...control,
    incidents: control.incidents.filter((incident) => !over.includes(incident)),
  });
  for (const { message } of over) tx.log('cleared', null, `Cleared: ${message}`);
  withdrawNotices(tx, ({ incident }) => over.some((cleared) => incidentKey(cleared) === incident));
}

const KEPT_UNDELIVERED = 30;

/** With no channel to take them, only the latest stay. The journal keeps the rest. */
export function pruneOutbox(tx: Transaction, hasChannel: boolean): void {
  if (tx.paths(statePrefixes.notices).length <= 2 * KEPT_UNDELIVERED) return;
  const notices = tx.all(statePrefixes.notices).filter(({ undelivered }) => undelivered || !hasChannel);
  const spare = notices.filter(({ kind }) => kind !== 'alert').concat(notices.filter(({ kind }) => kind === 'alert'));
  for (const { id } of spare.slice(0, -KEPT_UNDELIVERED)) tx.remove(statePaths.notice(id));
}
