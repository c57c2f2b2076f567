/** The Bot API, with the library's own retries off and each failure sorted by whether the message can have gone. */
import type { Api } from 'node-telegram-bot-api';
import { messageOf } from '../../base/errors.ts';
import { plainRequest, RequestError } from '../../base/http.ts';
import type { Env } from '../../base/programs.ts';
import { instant, SECOND } from '../../base/time.ts';

export type Trouble =
  | { kind: 'unreachable' | 'unknown' | 'bad_token' | 'conflict' | 'refused'; message: string }
  | { kind: 'limited'; message: string; until: string }
  | { kind: 'migrated'; message: string; to: number };

export type Answer<Value> = { kind: 'ok'; value: Value } | Trouble;

export const TOKEN_HINT = 'Check TELEGRAM_BOT_TOKEN in the home’s .env, or run `loop init --telegram`.';

const TIMEOUT_MS = 15 * SECOND;

export const hasTelegram = (env: Env): boolean => Boolean(env.TELEGRAM_BOT_TOKEN?.trim());

/** The owner. An empty list means nobody. */
export const ownerIds = (env: Env): number[] => [
  ...new Set(
    (env.TELEGRAM_AUTHORIZED_USER_IDS ?? '')
      .split(/[\s,;]+/)
      .filter((id) => /^\d+$/.test(id))
      .map(Number),
  ),
];

export const botId = (env: Env): string => /^\s*(\d+):/.exec(env.TELEGRAM_BOT_TOKEN ?? '')?.[1] ?? '';

async function lightFetch(
  url: string,
  { body, headers, signal }: RequestInit,
): Promise<Pick<Response, 'status' | 'text'>> {
  const bytes =
    body instanceof URLSearchParams
      ? Buffer.from(body.toString())
      : Buffer.from(await new Response(body).arrayBuffer());
  const { status, text } = await plainRequest(url, {
    method: 'POST',
    headers: headers as Record<string, string>,
    body: bytes,
    signal: signal as AbortSignal,
  });
  return { status, text: async () => text };
}

interface LibraryError {
  cause?: unknown;
  errorCode?: number;
  description?: string;
  retryAfter?: number;
  migrateToChatId?: number;
}

function troubleOf(error: unknown): Trouble {
  const {
    cause = error,
    errorCode: status,
    description,
    retryAfter,
    migrateToChatId: to,
  } = (error ?? {}) as LibraryError;
  if (cause instanceof RequestError) {
    return cause.maybeSent
      ? { kind: 'unknown', message: `Telegram did not answer (${cause.message}).` }
      : { kind: 'unreachable', message: `Telegram cannot be reached (${cause.message}).` };
  }
  if (!status) return { kind: 'unknown', message: `Telegram gave no usable answer (${messageOf(error)}).` };
  const message = `Telegram answered ${status}: ${description}.`;
  if (status === 429)
    return { kind: 'limited', message, until: instant(Date.now() + (Number(retryAfter) || 5) * SECOND) };
  if (to) return { kind: 'migrated', message, to };
  if (status === 401 || status === 404) return { kind: 'bad_token', message };
  return { kind: status === 409 ? 'conflict' : status >= 500 ? 'unknown' : 'refused', message };
}

export async function callTelegram<Value>(env: Env, call: (api: Api) => Promise<Value>): Promise<Answer<Value>> {
  const { Api } = await import('node-telegram-bot-api');
  const token = env.TELEGRAM_BOT_TOKEN?.trim() ?? '';
  try {
    const apiRoot = env.TELEGRAM_API_URL?.trim() || undefined;
    const value = await call(
      new Api(token, { apiRoot, maxRetries: 0, timeoutMs: TIMEOUT_MS, fetch: lightFetch as typeof fetch }),
    );
    return value == null ? { kind: 'unknown', message: 'Telegram gave an empty answer.' } : { kind: 'ok', value };
  } catch (error) {
    const trouble = troubleOf(error);
    return { ...trouble, message: trouble.message.replaceAll(token, '[redacted TELEGRAM_BOT_TOKEN]') };
  }
}

/** With no parse mode, text stays text. */
export const PLAIN_TEXT = { link_preview_options: { is_disabled: true } };
