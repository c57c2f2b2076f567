/** All that is known of one loop. */

import { join } from 'node:path';
import { namesOf, unreadBy } from '../../executors/shared/attachments.ts';
import type { Loop, ShowView } from '../../schemas/index.ts';
import { sumOf } from '../base/lists.ts';
import { heldBranchOf } from '../loops/earlier-work.ts';
import { hasStandingResult } from '../loops/items.ts';
import { answerOf, childrenOf, evidenceOfAction, recordsOfKind, verifiedAttemptOf } from '../loops/records.ts';
import { roundUsd } from '../policy/budget.ts';
import { isChallengers } from '../policy/calls.ts';
import { runningAmong } from '../policy/ranking.ts';
import { isClosed } from '../policy/transitions.ts';
import type { LoopFinder } from '../requests/lookup.ts';
import { findLoop } from '../requests/lookup.ts';
import { artifactPath, artifactsIn, unpackArtifact } from '../store/artifacts.ts';
import { isArchive, statePaths } from '../store/layout.ts';
import { readMemoriesAndProposals } from '../store/memory.ts';
import type { Store } from '../store/store.ts';
import { listEntryOf } from './list.ts';

/** Where a person can read the loop's records. */
function recordPath({ store, inbox }: LoopFinder, loop: Loop): string {
  if (loop.status === 'queued') return inbox.folder;
  const closed = store.stored(statePaths.closed(loop.id));
  const isPacked = closed?.digest === null;
  const archive = isPacked ? store.journal.read(closed.seq).changes.find(({ path }) => isArchive(path)) : undefined;
  if (archive) return join(store.folder, archive.path);
  const hasRecords = loop.actions > 0 || isClosed(loop.status);
  return join(store.folder, hasRecords ? `records/${loop.id}` : statePaths.open(loop.id));
}

/** The view gives the paths of artifacts, so any that are packed are made files again. */
function unpackArtifactsOf(store: Store, { id, attachments }: Loop): void {
  const documents = [...store.records(id).values()].map(({ document }) => document);
  for (const artifact of artifactsIn([attachments, documents])) unpackArtifact(store.folder, artifact);
}

/** As with all that a loop has spent, this includes its children's. */
function challengersSpend(store: Store, loop: Loop): number {
  if (!loop.spent_usd) return 0;
  const own = recordsOfKind(store, loop.id, 'call').filter(isChallengers);
  const ofChildren = childrenOf(store, loop).map((child) => challengersSpend(store, child));
  return roundUsd(sumOf([...own.map(({ usd }) => usd), ...ofChildren]));
}

function approvalsOf(store: Store, loop: Loop): ShowView['approvals'] {
  return recordsOfKind(store, loop.id, 'approval')
    .map(({ id, attempt, by, granted_at }) => ({ id, attempt, by, granted_at }))
    .sort((a, b) => a.granted_at.localeCompare(b.granted_at));
}

function remarksOn({ settings }: LoopFinder, { remarks = [], executor, attachments }: Loop): string[] {
  const unread = unreadBy(settings.executors.traitsOf(executor), attachments);
  return unread.length ? [...remarks, `The ${executor} executor does not read ${namesOf(unread)}.`] : remarks;
}

export function show(finder: LoopFinder, typed: string): ShowView {
  const { store } = finder;
  const loop = findLoop(finder, typed);
  unpackArtifactsOf(store, loop);
  const verified = verifiedAttemptOf(store, loop);
  const standing = hasStandingResult(loop) ? verified : undefined;
  const result = answerOf(store, loop) ?? standing?.result;
  const receipts = recordsOfKind(store, loop.id, 'receipt');
  const latestReceipts = receipts.filter(({ attempt }) => attempt === loop.actions);
  const evidence = [...(loop.attachments ?? []), ...evidenceOfAction(store, loop.id, loop.actions)];
  const learned = readMemoriesAndProposals(store.folder).filter(({ source }) => source?.loop === loop.id);
  const running = runningAmong(store.summaries());
  return {
    ...listEntryOf(store, loop, running),
    input: loop.input,
    origin: loop.origin,
    untrusted: loop.untrusted,
    at: loop.at,
    due: loop.due,
    summary: result?.summary ?? null,
    output: result?.output ?? null,
    checks: [...(verified?.verdict.checks ?? []), ...latestReceipts.flatMap(({ checks }) => checks)],
    failure: loop.last_failure,
    effect: standing?.proposal?.says ?? null,
    approval: loop.approval,
    approvals: approvalsOf(store, loop),
    receipt: latestReceipts.find(({ part, parts }) => part === parts) ?? null,
    receipts,
    children: childrenOf(store, loop).map((child) => listEntryOf(store, child, running)),
    evidence: evidence.map((artifact) => ({ name: artifact.name, path: artifactPath(store.folder, artifact) })),
    challenger_usd: challengersSpend(store, loop),
    account: standing?.result.account ?? loop.last_failure?.account ?? null,
    held_branch: heldBranchOf(store, loop) ?? null,
    settings: loop.settings ?? {},
    remarks: remarksOn(finder, loop),
    learned: learned.length ? learned : undefined,
    worker: loop.worker ?? null,
    calls: recordsOfKind(store, loop.id, 'call'),
    record: recordPath(finder, loop),
  };
}
