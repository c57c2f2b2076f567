/**
 * Notices that the home has been restored or copied. Its journal may then be behind what really happened, so no effect
 * that the original could have performed since is performed without the owner's word.
 */

import type { Loop } from '../../schemas/index.ts';
import { LoopError } from '../base/errors.ts';
import { inBatches } from '../base/lists.ts';
import { plural } from '../base/text.ts';
import { instant, MINUTE } from '../base/time.ts';
import { COPIED } from '../policy/copies.ts';
import { uncertainty } from '../policy/transitions.ts';
import type { Inbox } from '../store/inbox.ts';
import { statePaths, statePrefixes } from '../store/layout.ts';
import { withProcessLock } from '../store/process-lock.ts';
import type { Store } from '../store/store.ts';
import type { Transaction } from '../store/transaction.ts';
import { isOriginal, replaceWitness } from '../store/witness.ts';
import { moveLoop, requeue, saveLoop } from './lifecycle.ts';
import { notify } from './notices.ts';
import { requireLoop } from './records.ts';

const LOOPS_PER_TRANSACTION = 200;
const NAMED_IN_NOTICE = 10;

/** These may have been copied later than the journal was, and so describe entries that it does not have. */
const CACHES_ABOUT_ENTRIES = ['history', 'derived', 'outcomes'];

function markAsCopied(tx: Transaction, found: Loop): void {
  const loop = { ...found, from_copy: true };
  if (loop.delivery && loop.status !== 'uncertain') {
    const uncertain = moveLoop(tx, { ...loop, incident: null }, uncertainty(loop.id, COPIED));
    saveLoop(tx, { ...uncertain, delivery: { ...loop.delivery, intent: true } });
  } else if (loop.status === 'running') {
    // The holder of its lease may well be alive, and at work on the original.
    requeue(tx, { ...loop, forgiven: loop.attempts }, 'It was running when the home was copied, and starts again.');
  } else {
    saveLoop(tx, loop);
  }
}

/** Returns what the owner is told. */
function announceCopy(tx: Transaction): string {
  for (const notice of tx.all(statePrefixes.notices)) tx.put(statePaths.notice(notice.id), { ...notice, repeat: true });
  tx.put(statePaths.control, { ...tx.control(), copied_at: tx.at });
  const uncertain = tx.summaries().filter(({ status }) => status === 'uncertain');
  const lines = [
    'This home has been restored or copied. If the original is still running, stop it.',
    'Work goes on, but whatever the original may have sent, landed or submitted since will wait for your word.',
  ];
  if (uncertain.length) {
    lines.push(
      `${plural(uncertain.length, 'loop is', 'loops are')} uncertain. Look, then run \`loop resolve ID --happened\` or \`loop resolve ID --again\`.`,
      ...uncertain.slice(0, NAMED_IN_NOTICE).map(({ id }) => `${requireLoop(tx, id).title} (${id})`),
    );
  }
  if (uncertain.length > NAMED_IN_NOTICE) lines.push('`loop list` shows the rest.');
  const text = lines.join('\n');
  tx.log('copied', null, 'Found that the home has been restored or copied');
  notify(tx, { kind: 'alert', text });
  return text;
}

async function takeOverCopy(store: Store, inbox: Inbox): Promise<string> {
  // Taking a dropped file stamps it with the time, which later shows that it came with the copy.
  for (const name of inbox.waiting()) inbox.take(name, store.clock.now());
  const now = store.clock.now();
  const started = [...store.refresh().summaries()].filter(({ waiting, wake = 0 }) => waiting !== 'time' || wake <= now);
  for (const batch of inBatches(started, LOOPS_PER_TRANSACTION)) {
    await store.transact((tx) => {
      for (const { id } of batch) {
        const loop = tx.read(statePaths.open(id));
        if (loop && (!loop.at || loop.at <= instant(now))) markAsCopied(tx, loop);
      }
    });
  }
  const announcement = await store.transact(announceCopy);
  for (const name of CACHES_ABOUT_ENTRIES) store.cache.remove(name);
  replaceWitness(store.folder);
  return announcement;
}

/** Returns what the owner has been told, if this call is the one that found the home to be a copy. */
export async function checkForCopy(store: Store, inbox: Inbox): Promise<string[]> {
  if (store.writeError) throw store.writeError;
  if (isOriginal(store.folder)) return [];
  const announcements = await withProcessLock(store.work, 'copy', MINUTE, async () =>
    isOriginal(store.folder) ? [] : [await takeOverCopy(store, inbox)],
  );
  if (announcements) return announcements;
  throw new LoopError('busy', 'This home is a copy, and another process is still taking it over.', 'Try again.');
}
