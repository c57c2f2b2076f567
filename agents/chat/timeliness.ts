/** Whether a notice goes now, waits, or is no longer worth sending. */

import type { Loop, Notice } from '../../schemas/index.ts';
import { MINUTE, SECOND } from '../base/time.ts';
import { withdrawNotices } from '../loops/notices.ts';
import { lineage } from '../loops/records.ts';
import { isQuietTime, waitsForReport } from '../policy/quiet.ts';
import { isClosed } from '../policy/transitions.ts';
import type { Settings } from '../runtime/settings.ts';
import { statePaths, statePrefixes } from '../store/layout.ts';
import type { Store } from '../store/store.ts';
import type { Transaction } from '../store/transaction.ts';
import { readConversation } from './conversation/history.ts';
import { forPhone, lines, paragraphs } from './wording.ts';

/** How long "On it" waits for the outcome that would make it needless. */
const PATIENCE_MS = 8 * SECOND;
/** For this long after writing about a loop, the owner is taken to be awake and waiting. */
const AWAKE_MS = 15 * MINUTE;

const TELLING: Notice['kind'][] = ['outcome', 'alert', 'approval', 'question'];

const OBSTACLES: Loop['waiting_for'][] = ['setup', 'budget', 'usage_limit'];

/**
 * One outcome makes one message. So an acknowledgement is dropped once the outcome is on its way, and if the loop has met
 * an obstacle, it tells of that in place of the incident's alert.
 */
export function reviseAcknowledgement(tx: Transaction, notice: Notice): void {
  const path = statePaths.notice(notice.id);
  const loop = tx.loop(notice.loop ?? '');
  if (!tx.read(path)) return;
  // The owner hears of a step through its parent.
  const family = lineage(tx, notice.loop).map(({ id }) => id);
  const isTold = ({ kind, loop: about }: Notice): boolean => family.includes(about ?? '') && TELLING.includes(kind);
  const isDone = loop?.status === 'done' && !loop.parent && !loop.recurs?.watch;
  if (isDone || tx.all(statePrefixes.notices).some(isTold)) {
    tx.remove(path);
  } else if (loop && OBSTACLES.includes(loop.waiting_for)) {
    const text = paragraphs(`This has to wait: ${loop.title}`, forPhone(lines(loop.why, loop.hint), loop.id));
    tx.put(path, { ...notice, text, provisional: undefined });
    withdrawNotices(tx, ({ incident, sent }) => incident !== null && incident === loop.incident && !sent);
  } else {
    tx.put(path, { ...notice, provisional: undefined });
  }
}

const isMoving = ({ status, waiting_for }: Loop): boolean =>
  !isClosed(status) && (waiting_for ?? 'dependency') === 'dependency';

/** Whether the notice answers something that the owner has only just written. */
function isAwaited(store: Store, { channels }: Settings, { loop: id, created_at, kind }: Notice): boolean {
  if (!id || !TELLING.includes(kind)) return false;
  const topic = store.loop(id)?.origin.topic;
  const rooms = channels.flatMap(({ name, owners }) => owners.map((chat) => ({ channel: name, chat, topic })));
  const messages = rooms.flatMap((room) => readConversation(store, room).messages);
  return messages.some(
    ({ at, digest, about }) => digest && about?.loop === id && Date.parse(created_at) - Date.parse(at) < AWAKE_MS,
  );
}

/** `isWorking` says that this process goes on running loops. A notice that has begun to go out is never held back. */
export function isHeldBack(store: Store, settings: Settings, notice: Notice, isWorking: boolean): boolean {
  const now = store.clock.now();
  const { kind, provisional, loop: id, created_at, sent } = notice;
  if (settings.error || kind === 'report' || sent) return false;
  if (kind === 'reply') {
    const loop = isWorking && provisional ? lineage(store, id).at(-1) : undefined;
    return loop !== undefined && isMoving(loop) && Math.abs(now - Date.parse(created_at)) < PATIENCE_MS;
  }
  const policy = settings.config.policies.notify;
  return (isQuietTime(policy, now) || waitsForReport(policy, notice)) && !isAwaited(store, settings, notice);
}
