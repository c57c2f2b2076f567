/** Word to the owner. A notice is written in the transaction that it reports, so neither exists without the other. */

import type { Incident, Notice } from '../../schemas/index.ts';
import { incidentKey } from '../policy/incidents.ts';
import { statePaths, statePrefixes } from '../store/layout.ts';
import type { Transaction } from '../store/transaction.ts';

const KEPT_UNDELIVERED = 30;

export function notify(tx: Transaction, notice: Pick<Notice, 'kind' | 'text'> & Partial<Notice>): void {
  // The time comes first in the id, so that ids stay in order in an adopted home, whose entries count from 1 again.
  const id = `${tx.now}-${String(tx.seq).padStart(10, '0')}${String(tx.writes.size).padStart(5, '0')}`;
  const { kind, text, loop = null, incident = null, approval = null, file = null, ...rest } = notice;
  tx.put(statePaths.notice(id), { id, kind, loop, incident, approval, text, file, created_at: tx.at, ...rest });
}

/** Takes back what has not been delivered yet and is no longer true. */
export function withdrawNotices(tx: Transaction, isOutdated: (notice: Notice) => boolean): void {
  for (const { id } of tx.all(statePrefixes.notices).filter(isOutdated)) tx.remove(statePaths.notice(id));
}

/** Makes one notice, however often it is called before the incident closes. */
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
  const ended = control.incidents.filter(isOver);
  if (!ended.length) return;
  const incidents = control.incidents.filter((incident) => !ended.includes(incident));
  tx.put(statePaths.control, { ...control, incidents });
  for (const { message } of ended) tx.log('cleared', null, `Cleared: ${message}`);
  const keys = ended.map(incidentKey);
  withdrawNotices(tx, ({ incident }) => incident !== null && keys.includes(incident));
}

export const closeIncident = (tx: Transaction, code: string, subject: string): void =>
  closeIncidents(tx, (open) => open.code === code && open.subject === subject);

/** Of the notices that will never be sent, only the latest stay, alerts before others. The journal keeps the rest. */
export function pruneOutbox(tx: Transaction, hasChannel: boolean): void {
  if (tx.paths(statePrefixes.notices).length <= 2 * KEPT_UNDELIVERED) return;
  const unsendable = tx.all(statePrefixes.notices).filter(({ undelivered }) => undelivered || !hasChannel);
  const alerts = unsendable.filter(({ kind }) => kind === 'alert');
  const others = unsendable.filter(({ kind }) => kind !== 'alert');
  for (const { id } of [...others, ...alerts].slice(0, -KEPT_UNDELIVERED)) tx.remove(statePaths.notice(id));
}
