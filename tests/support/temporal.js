import { spawn } from 'node:child_process';
import { once } from 'node:events';
import * as http2 from 'node:http2';
import { connect } from 'node:net';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { temporalProgram } from '../../scripts/setup/tools.ts';
import { ROOT, scratch, until } from './home.js';
import { serve } from './server.js';

/** A real server, not yet started, that keeps its data across restarts. */
export async function temporal() {
  const [free, folder] = [await serve(() => {}), scratch()];
  await free.close();
  let child;
  const isUp = () =>
    new Promise((resolve) =>
      connect(free.port, '127.0.0.1', function () {
        this.end();
        resolve(true);
      }).on('error', () => resolve(false)),
    );
  const stop = () => child?.kill('SIGKILL') && once(child, 'exit');
  onTestFinished(stop);
  const args = [
    'server',
    'start-dev',
    '--headless',
    '--ip',
    '127.0.0.1',
    '--port',
    free.port,
    '--db-filename',
    join(folder, 'db'),
  ];
  const start = () => {
    child = spawn(temporalProgram(ROOT), args, { env: { HOME: folder }, stdio: 'ignore' });
    return until(isUp);
  };
  return { address: free.address, start, stop };
}

/** The development server has no TLS, so this stands before it, and wants the client's certificate and an API key. */
export async function guarded({ address }, { key, cert }, apiKey) {
  const upstream = http2.connect(`http://${address}`).on('error', () => {});
  const gate = http2.createSecureServer({ key, cert, ca: cert, requestCert: true, rejectUnauthorized: true });
  gate.on('stream', (incoming, headers) => {
    incoming.on('error', () => {});
    if (headers.authorization !== `Bearer ${apiKey}`)
      return incoming.respond({ 'content-type': 'application/grpc', 'grpc-status': 16 }, { endStream: true });
    const onward = upstream.request({ ...headers, ':scheme': 'http' }).on('error', () => {});
    let trailers = {};
    onward.on('trailers', (sent) => {
      trailers = sent;
    });
    onward.on('response', (reply) => {
      if (incoming.destroyed) return;
      const isWhole = 'grpc-status' in reply;
      incoming.respond(reply, { endStream: isWhole, waitForTrailers: !isWhole });
      if (!isWhole) onward.pipe(incoming.on('wantTrailers', () => incoming.sendTrailers(trailers)));
    });
    incoming.on('close', () => onward.close()).pipe(onward);
  });
  await once(gate.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    upstream.destroy();
    gate.close();
  });
  return { address: `127.0.0.1:${gate.address().port}` };
}
