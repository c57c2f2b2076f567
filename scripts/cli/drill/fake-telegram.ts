/** A local stand-in for Telegram. Each trial calls it under a path of its own, so that trials can run side by side. */

import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';

export interface FakeTelegram {
  urlFor(trial: string): string;
  /** How many messages have reached the watched chat from this trial. */
  countSends(trial: string): number;
  close(): void;
}

/** Empty if the sender was killed before the body was complete. */
async function readForm(request: IncomingMessage): Promise<URLSearchParams> {
  const chunks = await request.toArray().catch(() => []);
  return new URLSearchParams(Buffer.concat(chunks).toString());
}

export async function startFakeTelegram(watchedChat: string): Promise<FakeTelegram> {
  const sends = new Map<string, number>();
  const countSends = (trial: string): number => sends.get(trial) ?? 0;
  const server = createServer(async (request, response) => {
    const form = await readForm(request);
    // The path is /TRIAL/botTOKEN/METHOD.
    const [, trial = '', , method] = request.url?.split('/') ?? [];
    if (form.get('chat_id') === watchedChat) sends.set(trial, countSends(trial) + 1);
    const result = method === 'getUpdates' ? [] : { message_id: 1 };
    response.end(JSON.stringify({ ok: true, result }));
  });
  server.listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  return { urlFor: (trial) => `http://127.0.0.1:${port}/${trial}`, countSends, close: () => server.close() };
}
