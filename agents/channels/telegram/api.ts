/** The Bot API, with the library's own retries off and each failure sorted by whether the message can have gone. */

import type { Api } from 'node-telegram-bot-api';
import type { Clock } from '../../base/clock.ts';
import { messageOf } from '../../base/errors.ts';
import { plainRequest, RequestError } from '../../base/http.ts';
import { isPresent } from '../../base/lists.ts';
import type { Env } from '../../base/programs.ts';
import { instant, SECOND } from '../../base/time.ts';
import type { Answer, Trouble } from '../channel.ts';

const TIMEOUT_MS = 15 * SECOND;
const USUAL_RETRY_AFTER_SECONDS = 5;

const BAD_TOKEN = {
  message: 'Telegram does not accept the bot’s token.',
  hint: 'Check TELEGRAM_BOT_TOKEN in the home’s .env, or run `loop init --telegram`.',
};

const CONFLICT = {
  message: 'Telegram reports a conflict (409): the bot has a webhook, or another program is polling with its token.',
  hint: 'Remove the webhook or stop the other program, or give this home a bot of its own.',
};

/** `extraMs` is added to the time that the call may take. */
export type CallTelegram = <Value>(call: (api: Api) => Promise<Value>, extraMs?: number) => Promise<Answer<Value>>;

export const tokenIn = (env: Env): string => env.TELEGRAM_BOT_TOKEN?.trim() ?? '';

export const apiRootIn = (env: Env): string =>
  env.TELEGRAM_API_URL?.trim().replace(/\/+$/, '') || 'https://api.telegram.org';

export const withoutToken = (text: string, env: Env): string =>
  text.replaceAll(tokenIn(env), '[redacted TELEGRAM_BOT_TOKEN]');

/** As much of `fetch` as the library uses. Unlike Node's, its errors say whether the request may have been sent. */
async function plainFetch(
  url: string,
  { body, headers, signal }: RequestInit,
  env: Env,
): Promise<Pick<Response, 'status' | 'text'>> {
  const bytes =
    body instanceof URLSearchParams
      ? Buffer.from(body.toString())
      : Buffer.from(await new Response(body).arrayBuffer());
  const { status, text } = await plainRequest(url, {
    method: 'POST',
    headers: headers as Record<string, string>,
    body: bytes,
    env,
    signal: signal ?? AbortSignal.timeout(TIMEOUT_MS),
  });
  return { status, text: async () => text };
}

/** The fields that the library's errors may have. */
interface LibraryError {
  cause?: unknown;
  errorCode?: number;
  description?: string;
  retryAfter?: number;
  migrateToChatId?: number;
}

function troubleOf(error: unknown, now: number): Trouble {
  const { cause = error, errorCode: status, description, retryAfter, migrateToChatId }: LibraryError = error ?? {};
  if (cause instanceof RequestError) {
    return cause.maybeSent
      ? { kind: 'unknown', message: `Telegram did not answer (${cause.message}).` }
      : { kind: 'unreachable', message: `Telegram cannot be reached (${cause.message}).` };
  }
  if (!status) return { kind: 'unknown', message: `Telegram gave no usable answer (${messageOf(error)}).` };
  const message = `Telegram answered ${status}: ${description}.`;
  if (status === 429) {
    const seconds = Number(retryAfter) || USUAL_RETRY_AFTER_SECONDS;
    return { kind: 'limited', message, until: instant(now + seconds * SECOND) };
  }
  if (migrateToChatId) return { kind: 'migrated', message, to: migrateToChatId };
  if (status === 401 || status === 404) return { kind: 'bad_token', message, incident: BAD_TOKEN };
  if (status === 409) return { kind: 'conflict', message, incident: CONFLICT };
  return { kind: status >= 500 ? 'unknown' : 'refused', message };
}

export function connectToTelegram(env: Env, clock: Clock): CallTelegram {
  const send = (url: string, init: RequestInit): ReturnType<typeof plainFetch> => plainFetch(url, init, env);
  return async (call, extraMs = 0) => {
    const { Api } = await import('node-telegram-bot-api');
    try {
      const api = new Api(tokenIn(env), {
        apiRoot: apiRootIn(env),
        maxRetries: 0,
        timeoutMs: TIMEOUT_MS + extraMs,
        fetch: send as typeof fetch,
      });
      const value = await call(api);
      return isPresent(value) ? { kind: 'ok', value } : { kind: 'unknown', message: 'Telegram gave an empty answer.' };
    } catch (error) {
      const trouble = troubleOf(error, clock.now());
      return { ...trouble, message: withoutToken(trouble.message, env) };
    }
  };
}
