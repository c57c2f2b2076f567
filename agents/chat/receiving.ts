import type { CallbackQuery, Update } from 'node-telegram-bot-api';
import type { PollView } from '../../schemas/index.ts';
import { oneLine } from '../base/text.ts';
import { type Answer, callTelegram, TOKEN_HINT, type Trouble } from '../channels/telegram/api.ts';
import { closeIncidents, openIncident } from '../loops/notices.ts';
import { observeFiles } from '../requests/reconcile-files.ts';
import { recordHealth } from '../runtime/channel-health.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { withProcessLock } from '../store/process-lock.ts';
import { namesABot, takeUpdate } from './conversation.ts';
import { placeOf } from './threads.ts';

const CAUSES: Partial<Record<Trouble['kind'], { message: string; hint: string }>> = {
  bad_token: { message: 'Telegram does not accept the bot’s token.', hint: TOKEN_HINT },
  conflict: {
    message: 'Telegram reports a conflict (409): the bot has a webhook, or another program is polling with its token.',
    hint: 'Remove the webhook or stop the other program, or give this home a bot of its own.',
  },
};

/** An outage passes by itself, so only a fault that needs the owner is an incident. */
async function noteOutcome(runtime: Runtime, answer: Answer<unknown>): Promise<void> {
  recordHealth(runtime, answer);
  await runtime.store.transact((tx) => {
    const cause = answer.kind === 'ok' ? undefined : CAUSES[answer.kind];
    if (cause) openIncident(tx, { code: 'telegram', subject: answer.kind, ...cause });
    if (cause || answer.kind === 'ok')
      closeIncidents(tx, ({ code, subject }) => code === 'telegram' && subject !== answer.kind);
  });
}

async function takeAll(runtime: Runtime, updates: Update[], view: PollView): Promise<Trouble | undefined> {
  const me = updates.some(namesABot) ? await callTelegram(runtime.env, (api) => api.getMe()) : undefined;
  if (me && me.kind !== 'ok') return me;
  // An approval must meet the loop as it has been edited.
  await observeFiles(runtime);
  for (const update of updates) {
    const { as, reply } = await runtime.store.transact((tx) => takeUpdate(runtime, tx, update, me?.value.username));
    view.polled++;
    if (as === 'enqueued') view.enqueued++;
    if (as === 'approval') view.approvals++;
    if (as === 'ignored' || as === 'repeat') view.ignored++;
    const press = (update as { callback_query?: CallbackQuery }).callback_query;
    // This only stops the button's spinner, and is refused after a few seconds. The reply is what confirms.
    if (press && reply)
      await callTelegram(runtime.env, (api) =>
        api.answerCallbackQuery({ callback_query_id: press.id, text: oneLine(reply, 180) }),
      );
  }
  return undefined;
}

export interface Polled {
  view: PollView;
  trouble?: Trouble;
  /** Another process is polling, and will take the updates. */
  gaveWay?: true;
}

/** An update is confirmed only by a later call, so one that was not stored comes again. */
export async function poll(runtime: Runtime, waitSeconds: number, patienceMs: number): Promise<Polled> {
  const { store, env, stopping } = runtime;
  const view: PollView = { polled: 0, enqueued: 0, ignored: 0, approvals: 0, new_offset: null };
  const outcome = await withProcessLock(store.work, 'poll', patienceMs, async () => {
    const offset = placeOf(runtime, store.refresh()).offset ?? undefined;
    const answer = await callTelegram(env, (api) =>
      api.getUpdates({ offset, timeout: waitSeconds, allowed_updates: ['message', 'callback_query'] }, stopping.signal),
    );
    if (stopping.signal.aborted) return {};
    await noteOutcome(runtime, answer);
    if (answer.kind !== 'ok') return { trouble: answer };
    const updates = [answer.value].flat().filter((update) => Number.isSafeInteger(update?.update_id));
    return { trouble: updates.length ? await takeAll(runtime, updates, view) : undefined };
  });
  return { view: { ...view, new_offset: placeOf(runtime, store).offset }, ...(outcome ?? { gaveWay: true }) };
}
