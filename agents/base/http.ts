/** HTTP for addresses that the owner configured. Loading Node's `fetch` would cost an idle cycle as much as all its work. */
import type { IncomingMessage } from 'node:http';

export class RequestError extends Error {
  constructor(
    message: string,
    /** False only if no connection was made, so that the far side cannot have seen the request. */
    readonly maybeSent: boolean,
  ) {
    super(message);
  }
}

export interface PlainRequest {
  method?: string;
  headers?: Record<string, string>;
  body?: Uint8Array;
  signal: AbortSignal;
}

interface PlainReply {
  status: number;
  text: string;
}

const LARGEST_REPLY = 32 * 2 ** 20;

function readReply(response: IncomingMessage, onEnd: (reply: PlainReply) => void): void {
  let text = '';
  response.setEncoding('utf8');
  response.on('data', (chunk: string) => {
    text += chunk;
    if (text.length > LARGEST_REPLY) response.destroy(new Error('the reply is too large'));
  });
  response.on('end', () => onEnd({ status: response.statusCode ?? 0, text }));
}

/** Any status is a reply. If no whole reply comes, it throws a `RequestError`. */
export async function plainRequest(url: string, { body, ...options }: PlainRequest): Promise<PlainReply> {
  if (!/^https?:\/\//.test(url) || !URL.canParse(url)) {
    throw new RequestError('the address is not an http or https URL', false);
  }
  const isSecure = url.startsWith('https:');
  const { request } = isSecure ? await import('node:https') : await import('node:http');
  return new Promise((resolve, reject) => {
    let hasConnected = false;
    const fail = (error: NodeJS.ErrnoException): void => {
      const cause = options.signal.aborted ? 'no reply came in time' : (error.code ?? error.message);
      reject(new RequestError(cause, hasConnected));
    };
    // A connection of its own, since a reused one can fail in a way that leaves the outcome in doubt.
    const outgoing = request(url, { ...options, agent: false }, (response) => {
      response.on('error', fail);
      readReply(response, resolve);
    });
    outgoing.on('socket', (socket) => {
      socket.once(isSecure ? 'secureConnect' : 'connect', () => {
        hasConnected = true;
      });
    });
    outgoing.on('error', fail);
    outgoing.end(body);
  });
}
