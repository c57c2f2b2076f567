/**
 * On Linux, a Unix socket leads from the sandbox's loopback to its proxy. The proxy wants a password, to keep out the
 * machine's other users, and some programs, such as Yarn 3, cannot give one. So this bridge gives it for them.
 */
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { connect, createServer, type Socket } from 'node:net';

const TUNNEL_REQUEST = /^CONNECT [^\r\n]*\r\n/;

function join(client: Socket, firstBytes: Buffer, port: number, password: string): void {
  const proxy = connect({ port, host: '127.0.0.1', allowHalfOpen: true, noDelay: true });
  const header = `Proxy-Authorization: Basic ${btoa(`srt:${password}`)}\r\n`;
  const text = firstBytes.toString('latin1').replace(TUNNEL_REQUEST, (line) => line + header);
  proxy.write(text, 'latin1');
  proxy.on('error', () => client.destroy());
  client.on('close', () => proxy.destroy());
  client.pipe(proxy).pipe(client);
}

/** Takes the place of sandbox-runtime's own bridge, at the same path. */
export async function replaceBridge(path: string, port: number, password: string): Promise<void> {
  const server = createServer({ allowHalfOpen: true }, (client) => {
    client.on('error', () => client.destroy());
    client.once('data', (firstBytes: Buffer) => join(client, firstBytes, port, password));
  });
  rmSync(path);
  await once(server.listen(path), 'listening');
}
