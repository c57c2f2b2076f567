/** Asks a channel what has arrived. An update is confirmed only by a later call, so one that was not stored comes again. */

import type { Answer, Channel, Trouble } from '../channels/channel.ts';
import { closeIncidents, openIncident } from '../loops/notices.ts';
import { checkStateFiles } from '../requests/reconcile-files.ts';
import type { FileIntake } from '../requests/refusals.ts';
import { recordHealth } from '../runtime/channel-health.ts';
import type { SourceEvent } from '../sources/events.ts';
import type { Transaction } from '../store/transaction.ts';
import type { Hearer } from './conversation/hearing.ts';
import type { MessageKind } from './message-event.ts';
import { placeOfChannel } from './place.ts';

export type Listener = Hearer & FileIntake;

/** It is filled in as the poll goes. */
export interface PollReport {
  taken: MessageKind[];
  trouble?: Trouble;
  hasMore?: boolean;
}

/** An outage passes by itself, so only a fault that needs the owner is an incident. */
function updateIncidents(tx: Transaction, { name }: Channel, answer: Answer<unknown>): void {
  const needsOwner = 'incident' in answer;
  if (needsOwner) openIncident(tx, { code: name, subject: answer.kind, ...answer.incident });
  if (needsOwner || answer.kind === 'ok')
    closeIncidents(tx, ({ code, subject }) => code === name && subject !== answer.kind);
}

/** One call to the channel, and an event for each update that it brings. */
export async function* pollChannel(
  listener: Listener,
  channel: Channel,
  waitSeconds: number,
  report: PollReport,
): AsyncIterable<SourceEvent> {
  const { store, stopping } = listener;
  const { offset } = placeOfChannel(store.refresh(), channel);
  const answer = await channel.receive(offset, waitSeconds, stopping.signal);
  if (stopping.signal.aborted) return;
  recordHealth(store, channel, answer);
  await store.transact((tx) => updateIncidents(tx, channel, answer));
  if (answer.kind !== 'ok') {
    report.trouble = answer;
    return;
  }
  const { updates, hasMore } = answer.value;
  report.hasMore = hasMore;
  if (!updates.length) return;
  // Most polls bring nothing, and so do not load the conversation.
  const { eventOfUpdate } = await import('./updates.ts');
  // An approval must meet the loop as it has been edited.
  await checkStateFiles(listener);
  for (const update of updates) {
    const event = await eventOfUpdate(listener, channel, update, (kind) => report.taken.push(kind));
    // A download or a model's call that was cut short says nothing about the message, which will come again.
    if (stopping.signal.aborted) return;
    yield event;
  }
}
