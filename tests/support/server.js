import { createServer } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { onTestFinished } from 'vitest';

/** A loopback server that lasts for one test. The handler gets the request with its `body` read. */
export async function serve(handle, { host = '127.0.0.1', port = 0, tls } = {}) {
  const requests = [];
  const server = (tls ? createSecureServer : createServer)({ ...tls }, async (request, response) => {
    const chunks = [];
    try {
      for await (const chunk of request) chunks.push(chunk);
    } catch {
      return;
    }
    request.body = Buffer.concat(chunks);
    requests.push(request);
    response.json = (value, status = 200, headers = {}) =>
      response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(value));
    await handle(request, response);
  });
  await new Promise((resolve) => server.listen(port, host, resolve));
  const address = `${host}:${server.address().port}`;
  const close = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  onTestFinished(close);
  return { url: `http${tls ? 's' : ''}://${address}`, address, port: server.address().port, requests, close };
}
