/** Sockets and servers: a command's own, its workspace's, and the machine's. */
import { once } from 'node:events';
import { chownSync, existsSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { FULL, writeFiles } from '../../support/home.js';
import { codeHome, FIX_NOTE, NOTE_CHECK } from '../../support/projects.js';
import { serve } from '../../support/server.js';

const onLinux = test.runIf(process.platform === 'linux');
const failures = ({ commands }) => commands.map(({ exit_code }) => exit_code > 0);
const OWN_SOCKET = `node -e "const net = require('net'), path = process.env.TMPDIR + '/own.sock';
  net.createServer((socket) => socket.end()).listen(path, () => net.connect(path, process.exit))"`;

async function listenAt(path) {
  const server = createServer((socket) => socket.end());
  server.reached = 0;
  server.on('connection', () => server.reached++);
  onTestFinished(() => void server.close());
  await once(server.listen(path), 'listening');
  return server;
}

onLinux(
  'a command can use Unix sockets of its own, and none of the machine’s, even one made while it runs',
  async () => {
    const elsewhere = mkdtempSync('/tmp/fl-');
    onTestFinished(() => rmSync(elsewhere, { recursive: true }));
    const servers = [];
    const opener = await serve(async (_, response) => {
      servers.push(await listenAt(join(elsewhere, 'late.sock')));
      response.end(join(elsewhere, 'late.sock'));
    });
    const home = codeHome('');
    const abstract = `fileloop-test-${process.pid}`;
    servers.push(await listenAt(join(home.root, 'early.sock')), await listenAt(`\0${abstract}`));
    const checks = [
      OWN_SOCKET,
      `touch ${elsewhere}-own`,
      `test -d ${home.root} && socat -u UNIX-CONNECT:${home.root}/early.sock -`,
      `socat -u ABSTRACT-CONNECT:${abstract} -`,
      `socat -u UNIX-CONNECT:$(curl -s ${opener.url}) -`,
    ];
    home.configure({ loops: { workspaces: { app: { path: '../work', checks, allow_hosts: [opener.address] } } } });
    expect(failures(await home.exits(1, 'check', 'app'))).toEqual([false, false, true, true, true]);
    expect([servers.map(({ reached }) => reached), existsSync(`${elsewhere}-own`)]).toEqual([[0, 0, 0], false]);
  },
);

test.runIf(FULL)(
  'with Unix sockets turned off, a check that needs one waits for set-up and names the setting',
  async () => {
    const home = codeHome(FIX_NOTE, {
      workspace: { checks: [OWN_SOCKET] },
      policies: { sandbox: { unix_sockets: false } },
    });
    expect(await home.fix()).toMatchObject({
      waiting_for: 'setup',
      attempts: 0,
      why: expect.stringContaining('unix_sockets: true'),
    });
  },
);

const LISTEN = `node -e "setTimeout(() => require('http').createServer((_, r) => r.end('fixed')).listen(54321, '127.0.0.1'), 200)"`;
const ASK = 'curl -fsS http://127.0.0.1:54321';

test('a service is ready for the agent and for the checks, beside an allowed server of the machine’s', async () => {
  const allowed = await serve((_, response) => response.end());
  const services = { words: { command: LISTEN, ready: ASK } };
  const reachesAllowed = process.platform === 'linux' ? `curl -fsS ${allowed.url}` : 'true';
  const checks = [`${reachesAllowed} && ${ASK} && ${NOTE_CHECK}`];
  const allow_hosts = process.platform === 'linux' ? [allowed.address] : [];
  const home = codeHome(`${ASK} > note.txt`, { workspace: { services, checks, allow_hosts } });
  expect(await home.fix()).toMatchObject({ status: 'done', grade: 'tested' });
});

test.runIf(FULL)('a service that does not start is named with its output, and no attempt is used', async () => {
  const services = { db: { command: 'echo the port is taken; exit 3', ready: 'false' } };
  const loop = await codeHome(FIX_NOTE, { workspace: { services } }).fix();
  expect(loop).toMatchObject({ waiting_for: 'setup', attempts: 0, calls: [] });
  expect(loop.why).toMatch(/The service db exited with 3\.\sthe port is taken/);
});

test.runIf(FULL)('an allowed path may be a link, in a folder that is allowed too', async () => {
  const home = codeHome('');
  const tools = join(home.env.HOME, 'tools');
  writeFiles(home.env.HOME, { 'versions/2/data': 'here' });
  mkdirSync(tools);
  symlinkSync('../versions/2', join(tools, 'current'));
  const app = { path: '../work', checks: [`cat ${tools}/current/data`], allow_read: [tools, `${tools}/current`] };
  home.configure({ loops: { workspaces: { app } } });
  expect((await home.json('check', 'app')).commands[0].output).toBe('here');
});

test.runIf(FULL && process.platform === 'linux')(
  'a program that cannot log in to a proxy reaches only what is allowed',
  async () => {
    const [allowed, other] = [
      await serve((_, response) => response.end()),
      await serve((_, response) => response.end()),
    ];
    const checks = [allowed, other].map(({ url }) => `curl -fsS --noproxy '' --proxytunnel -x 127.0.0.1:3128 ${url}`);
    const home = codeHome('', { workspace: { checks, allow_hosts: [allowed.address] } });
    expect(failures(await home.exits(1, 'check', 'app'))).toEqual([false, true]);
    expect([allowed.requests.length, other.requests.length]).toEqual([1, 0]);
  },
);

test.runIf(FULL)('a check is free to print colours, and its output is shown without them', async () => {
  const home = codeHome('', {
    workspace: { checks: [String.raw`test -z "$NO_COLOR" && printf '\033[31mred\033[0m'`] },
  });
  expect((await home.json('check', 'app')).commands[0].output).toBe('red');
});

onLinux('a sandbox that does not start is not taken for a failing check', async () => {
  const home = codeHome(FIX_NOTE, { workspace: { checks: ['true'] } });
  const failsOnRealUse = `#!/bin/sh\ncase $* in *--die-with-parent*) echo 'bwrap: no mount' >&2; exit 1;; esac\n`;
  writeFileSync(join(home.root, 'bwrap'), failsOnRealUse, { mode: 0o755 });
  const { PATH } = home.env;
  home.env.PATH = `${home.root}:${PATH}`;
  expect(await home.fix()).toMatchObject({
    waiting_for: 'setup',
    attempts: 0,
    why: expect.stringContaining('bwrap: no mount'),
  });
});

test.runIf(FULL && process.getuid() === 0)(
  'a socket in another user’s private folder does not stop the sandbox',
  async () => {
    const home = codeHome('', { workspace: { checks: ['true'] } });
    const folder = join(home.root, 'private');
    mkdirSync(folder, 0o700);
    chownSync(folder, 12345, 12345);
    await listenAt(join(folder, 'agent.sock'));
    expect((await home.json('check', 'app')).ok).toBe(true);
  },
);
