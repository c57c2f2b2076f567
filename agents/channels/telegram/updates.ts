/** Asks Telegram what has arrived. Every cycle does, so the code that reads an update loads only if there is one. */

import type { Answer, Received } from '../channel.ts';
import type { Connection, TelegramUpdate } from './types.ts';

const WANTED = ['message', 'edited_message', 'callback_query'];

export async function receiveUpdates(
  connection: Connection,
  cursor: number | null,
  waitSeconds: number,
  signal: AbortSignal,
): Promise<Answer<Received>> {
  async function fetchPage(timeout: number): Promise<Answer<TelegramUpdate[]>> {
    const query = { offset: cursor ?? undefined, timeout, allowed_updates: WANTED };
    const answer = await connection.callTelegram<TelegramUpdate[]>((api) => api.getUpdates(query, signal));
    if (answer.kind !== 'ok') return answer;
    return { kind: 'ok', value: [answer.value].flat().filter((update) => Number.isSafeInteger(update?.update_id)) };
  }

  const page = await fetchPage(waitSeconds);
  if (page.kind !== 'ok') return page;
  if (!page.value.length) return { kind: 'ok', value: { updates: [], hasMore: false } };
  const { readPage } = await import('./pages.ts');
  return readPage(connection, page.value, { fetchAgain: () => fetchPage(0), wasListening: waitSeconds > 0, signal });
}
