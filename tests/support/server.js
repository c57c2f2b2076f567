import { once } from 'node:events';
import { createServer } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { onTestFinished } from 'vitest';

/** Returns undefined if the client hangs up first. */
async function readBody(request) {
  const chunks = [];
  try {
    for await (const chunk of request) chunks.push(chunk);
  } catch {
    return undefined;
  }
  return Buffer.concat(chunks);
}

/**
 * A loopback server that lasts for one test. The handler's request has its `body` read, and its response has a method
 * `json(value, status, headers)`.
 */
export async function serve(handle, { host = '127.0.0.1', port = 0, tls } = {}) {
  const requests = [];

  async function onRequest(request, response) {
    request.body = await readBody(request);
    if (!request.body) return;
    requests.push(request);
    response.json = (value, status = 200, headers = {}) => {
      response.writeHead(status, { 'content-type': 'application/json', ...headers });
      return response.end(JSON.stringify(value));
    };
    await handle(request, response);
  }

  const server = tls ? createSecureServer({ ...tls }, onRequest) : createServer(onRequest);
  await once(server.listen(port, host), 'listening');

  function close() {
    const closed = new Promise((resolve) => server.close(resolve));
    server.closeAllConnections();
    return closed;
  }

  onTestFinished(close);
  const boundPort = server.address().port;
  const address = `${host}:${boundPort}`;
  const scheme = tls ? 'https' : 'http';
  return { url: `${scheme}://${address}`, address, port: boundPort, requests, close };
}
