/**
 * Learns from the loops that are marked for it. Memories are files that the journal does not hold, so they are written
 * first, and the transaction that logs them then takes the mark off. After a kill between the two, both are done again.
 */

import type { Loop } from '../../schemas/index.ts';
import { LONGEST_IN_LOG, oneLine } from '../base/text.ts';
import { loopsToLearnFrom, markAsLearnedFrom } from '../loops/lessons.ts';
import { saveLoop } from '../loops/lifecycle.ts';
import { isClosed } from '../policy/transitions.ts';
import { workspaceFor } from '../runtime/requirements.ts';
import type { Settings } from '../runtime/settings.ts';
import { statePaths, statePrefixes } from '../store/layout.ts';
import { type Memory, readMemoriesAndProposals } from '../store/memory.ts';
import type { Store } from '../store/store.ts';
import type { Transaction } from '../store/transaction.ts';
import { dropExcessProposals, fileLesson, MOST_PROPOSED } from './filing.ts';
import { lessonsOf } from './lessons.ts';
import { describeForLog, describeProposal } from './wording.ts';

/** Adds to the message that tells of the loop's end, if that has not gone yet. A proposal gets no message of its own. */
function addToOutcome(tx: Transaction, loop: Loop, proposals: Memory[]): void {
  const outcome = tx
    .all(statePrefixes.notices)
    .findLast(
      ({ loop: id, kind, created_at }) =>
        id === loop.id && created_at === loop.moved_at && (kind === 'outcome' || kind === 'alert'),
    );
  if (!proposals.length || !outcome || outcome.sent !== undefined) return;
  const text = [outcome.text, ...proposals.map(describeProposal)].join('\n\n');
  tx.put(statePaths.notice(outcome.id), { ...outcome, text });
}

/** Writes the loop's facts, and returns the proposals that had to make room for them. */
function fileLessonsOf(store: Store, settings: Settings, loop: Loop): Memory[] {
  // The configuration may have changed since the work was done.
  const worked = store.read(statePaths.record(loop.id, loop.actions, 'action'))?.workspace;
  const workspace = worked ?? workspaceFor(settings, loop.workspace);
  const isWorkspaceUnknown = !workspace && loop.workspace !== null;
  if (isWorkspaceUnknown) return [];
  for (const lesson of lessonsOf(store, settings, loop)) fileLesson(store.folder, lesson, loop, workspace);
  return dropExcessProposals(store.folder);
}

function report(tx: Transaction, loop: Loop, memories: Memory[], dropped: Memory[]): void {
  const facts = memories.filter(({ source }) => source?.loop === loop.id && source.at === loop.moved_at);
  // A loop's own log is read back from the entry that last wrote it.
  if (facts.length) saveLoop(tx, loop);
  for (const fact of facts) tx.log('memory', loop.id, describeForLog(fact));
  for (const { text } of dropped)
    tx.log('memory', null, `Dropped the oldest of over ${MOST_PROPOSED} proposals: ${oneLine(text, LONGEST_IN_LOG)}`);
  const proposals = facts.filter(({ proposed }) => proposed);
  addToOutcome(tx, loop, proposals);
}

async function learnFrom(store: Store, settings: Settings, id: string): Promise<void> {
  const { loop, dropped } = await store.exclusively(() => {
    const marked = loopsToLearnFrom(store).includes(id) ? store.loop(id) : undefined;
    // One that has been reopened is marked again when it closes.
    return { loop: marked, dropped: marked && isClosed(marked.status) ? fileLessonsOf(store, settings, marked) : [] };
  });
  const memories = readMemoriesAndProposals(store.folder);
  await store.transact((tx) => {
    const isStillDue = loopsToLearnFrom(tx).includes(id) && tx.loop(id)?.rev === loop?.rev;
    if (!isStillDue) return;
    if (loop) report(tx, loop, memories, dropped);
    markAsLearnedFrom(tx, id);
  });
}

/** One loop's failure does not hold up the others. The first failure is thrown at the end. */
export async function learnFromClosedLoops(store: Store, settings: Settings): Promise<void> {
  const failures: unknown[] = [];
  for (const id of loopsToLearnFrom(store)) {
    await learnFrom(store, settings, id).catch((error) => failures.push(error));
  }
  if (failures.length) throw failures[0];
}
