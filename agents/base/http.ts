/** HTTP for addresses that the owner configured. Loading Node's `fetch` would cost an idle cycle as much as all its work. */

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

const LARGEST_REPLY = 32 * 2 ** 20;

export async function plainRequest(
  url: string,
  { body, ...options }: PlainRequest,
): Promise<{ status: number; text: string }> {
  if (!/^https?:\/\//.test(url) || !URL.canParse(url))
    throw new RequestError('the address is not an http or https URL', false);
  const secure = url.startsWith('https:');
  const { request } = secure ? await import('node:https') : await import('node:http');
  let connected = false;
  return new Promise((resolve, reject) => {
    const fail = (error: NodeJS.ErrnoException): void =>
      reject(
        new RequestError(options.signal.aborted ? 'no reply came in time' : (error.code ?? error.message), connected),
      );
    // A connection of its own, since a reused one can fail in a way that leaves the outcome in doubt.
    const outgoing = request(url, { ...options, agent: false }, (response) => {
      let text = '';
      response.setEncoding('utf8').on('error', fail);
      response.on('data', (chunk: string) => {
        text += chunk;
        if (text.length > LARGEST_REPLY) response.destroy(new Error('the reply is too large'));
      });
      response.on('end', () => resolve({ status: response.statusCode ?? 0, text }));
    });
    outgoing.on('socket', (socket) =>
      socket.once(secure ? 'secureConnect' : 'connect', () => {
        connected = true;
      }),
    );
    outgoing.on('error', fail).end(body);
  });
}
