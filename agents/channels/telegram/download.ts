/** Fetches a file that was sent to the bot. */

import { messageOf } from '../../base/errors.ts';
import { requestBytes } from '../../base/http.ts';
import { MINUTE } from '../../base/time.ts';
import type { Answer, Trouble } from '../channel.ts';
import { apiRootIn, tokenIn, withoutToken } from './api.ts';
import type { Connection } from './types.ts';

/** The Bot API's own limit. */
const LARGEST_FILE = 20 * 2 ** 20;
const TIMEOUT_MS = 2 * MINUTE;

export interface RemoteFile {
  id: string;
  name: string;
  /** In bytes, if Telegram has said. */
  size?: number;
}

const tooLarge = (name: string): Trouble => ({
  kind: 'refused',
  message: `${name} is over 20 MB, which is the most that Telegram lets a bot download. Send a smaller file, or a link.`,
});

const notAvailable = (name: string): Trouble => ({
  kind: 'refused',
  message: `Telegram would not hand over ${name}. Send it again.`,
});

async function fetchBytes(
  { env }: Connection,
  name: string,
  path: string,
  signal: AbortSignal,
): Promise<Answer<Uint8Array>> {
  const url = `${apiRootIn(env)}/file/bot${tokenIn(env)}/${path}`;
  const request = { env, signal: AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]) };
  try {
    const { status, bytes } = await requestBytes(url, request, LARGEST_FILE);
    if (status === 200) return bytes ? { kind: 'ok', value: bytes } : tooLarge(name);
    const mayPass = status === 429 || status >= 500;
    return mayPass ? { kind: 'unreachable', message: `Telegram answered ${status} for ${name}.` } : notAvailable(name);
  } catch (error) {
    return {
      kind: 'unreachable',
      message: withoutToken(`${name} could not be downloaded (${messageOf(error)}).`, env),
    };
  }
}

export async function download(
  connection: Connection,
  { id, name, size = 0 }: RemoteFile,
  signal: AbortSignal,
): Promise<Answer<Uint8Array>> {
  if (size > LARGEST_FILE) return tooLarge(name);
  const found = await connection.callTelegram((api) => api.getFile({ file_id: id }, signal));
  if (found.kind === 'refused') return found.message.includes('too big') ? tooLarge(name) : notAvailable(name);
  if (found.kind !== 'ok') return found;
  const path = found.value.file_path;
  return path ? fetchBytes(connection, name, path, signal) : notAvailable(name);
}
