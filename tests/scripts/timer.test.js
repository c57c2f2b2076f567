import { execFile, execFileSync, spawnSync } from 'node:child_process';
import {
  chmodSync,
  constants,
  cpSync,
  existsSync,
  mkdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { basename, join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { certificate } from '../support/certificate.js';
import { CLI, FULL, HOUR, Home, writeFiles } from '../support/home.js';
import { httpProxy } from '../support/proxy.js';
import { serve } from '../support/server.js';

function awkwardHome() {
  const home = new Home();
  home.dir = join(home.root, `it's 100% "$HOME" & <é>`);
  home.env.LOOP_HOME = home.dir;
  return home;
}

/** Stands in for a program that would change this machine's own timers. */
function standIn(home, name, script) {
  const bin = writeFiles(join(home.root, 'bin'), { [name]: `#!/bin/sh\ncd "${home.root}"\n${script}` });
  chmodSync(join(bin, name), 0o755);
  home.env.PATH = `${bin}:${home.env.PATH}`;
}

test('the cron line works in an empty environment, and keeps its log small', async () => {
  const home = awkwardHome();
  const { stdout: line } = await home.loop('timer', 'print', '--with', 'cron');
  expect(existsSync(home.dir)).toBe(false);
  expect(line).toMatch(/^\* \* \* \* \* /);
  expect(line).not.toMatch(/[^\\]%/);
  const id = await home.enqueue();
  home.write('timer.log', 'old\n'.repeat(400_000));
  execFileSync('/bin/sh', ['-c', line.slice(10).replaceAll('\\%', '%')], { env: {}, cwd: '/' });
  expect(home.read('timer.log')).toContain(`${id}  done`);
  expect(statSync(join(home.dir, 'timer.log')).size).toBeLessThan(1000);
  expect((await home.json('status')).warnings).toEqual([]);
  home.clockShiftMs = HOUR;
  expect((await home.json('status')).warnings).toEqual([expect.stringContaining('Cycles have stopped')]);
});

test('installing with cron can be repeated, and leaves other lines as they were', async () => {
  const home = awkwardHome();
  const [table, others] = [join(home.root, 'table'), 'MAILTO=me\n\n# mine\n5 4 * * * backup\n'];
  standIn(home, 'crontab', 'if [ "$1" = -l ]; then cat table; else cat >table; fi');
  writeFileSync(table, others);
  await home.json('timer', 'install', '--with', 'cron');
  const { files } = await home.json('timer', 'install', '--every', '5m', '--listen');
  expect(files[0].content).toMatch(/^\*\/5 .*--listen 295/);
  expect(readFileSync(table, 'utf8')).toBe(others + files[0].content);
  expect(await home.json('timer', 'status')).toMatchObject({ installed: true, with: 'cron' });
  await home.json('timer', 'uninstall');
  expect(readFileSync(table, 'utf8')).toBe(others);
});

test('systemd accepts the units, which are enabled and later removed', async () => {
  const home = awkwardHome();
  standIn(home, 'systemctl', 'echo "$@" >>calls');
  const { files, notes } = await home.json('timer', 'install', '--with', 'systemd');
  const env = { PATH: process.env.PATH, XDG_RUNTIME_DIR: home.root, HOME: home.env.HOME };
  const verified = spawnSync(
    'systemd-analyze',
    ['--user', 'verify', '--recursive-errors=no', ...files.map(({ path }) => path)],
    { env, encoding: 'utf8' },
  );
  expect([verified.status, verified.stderr]).toEqual([0, expect.not.stringContaining('fileloop')]);
  expect(files[0].content).toContain('it\'s 100%% \\"$$HOME\\" & <é>');
  expect(notes.join()).toContain('enable-linger');
  expect(readFileSync(join(home.root, 'calls'), 'utf8')).toContain(`--user enable --now ${basename(files[1].path)}`);
  await home.json('timer', 'uninstall');
  expect(files.filter(({ path }) => existsSync(path))).toEqual([]);
});

test('a verb may be typed with capitals, and is still answered as that verb', async () => {
  const home = awkwardHome();
  const { stdout } = await home.loop('timer', 'PRINT', '--with', 'cron');
  expect(stdout).toMatch(/^\* \* \* \* \* .* cycle --until-idle /);
});

test('the launchd property list parses, and names the home exactly', async () => {
  const home = awkwardHome();
  const { stdout: input } = await home.loop('timer', 'print', '--with', 'launchd');
  const parsed = execFileSync(
    'python3',
    ['-c', 'import json,plistlib,sys; print(json.dumps(plistlib.loads(sys.stdin.buffer.read())))'],
    { input },
  );
  expect(JSON.parse(parsed)).toMatchObject({
    StartInterval: 60,
    ProgramArguments: expect.arrayContaining([home.dir, '--until-idle']),
  });
});

test('the timer gets the shell’s proxy and certificates, and no password is in its line or its log', async () => {
  const tls = certificate();
  const monitor = await serve((_, response) => response.end(), { tls });
  const proxy = await httpProxy();
  const home = new Home({ policies: { heartbeat: `https://far.test:${monitor.port}/` } });
  standIn(home, 'crontab', 'if [ "$1" = -l ]; then touch table; cat table; else cat >table; fi');
  const env = { https_proxy: proxy.url, NODE_EXTRA_CA_CERTS: tls.files.cert };
  const { stdout } = await home.start(['timer', 'install', '--with', 'cron'], { env });
  expect(stdout).toContain('NODE_EXTRA_CA_CERTS, TMPDIR, https_proxy');
  const line = readFileSync(join(home.root, 'table'), 'utf8');
  await promisify(execFile)('/bin/sh', ['-c', line.slice(10)], { env: {}, cwd: '/' });
  expect([proxy.seen, monitor.requests.length]).toEqual([[`CONNECT far.test:${monitor.port}`], 1]);
  expect(stdout + line + home.read('timer.log')).not.toContain('w0rd');
  expect(statSync(join(home.dir, 'secrets/timer.env')).mode & 0o777).toBe(0o600);
  await home.json('timer', 'uninstall');
  expect(home.names('secrets')).not.toContain('timer.env');
});

test.runIf(FULL)('a Node from Homebrew is named by the link that outlasts an upgrade', async () => {
  const home = new Home();
  const version = join(home.root, 'Cellar/node/24.1.0');
  cpSync(process.execPath, join(version, 'bin/node'), { mode: constants.COPYFILE_FICLONE });
  mkdirSync(join(home.root, 'opt'));
  symlinkSync(version, join(home.root, 'opt/node'));
  const line = String(
    execFileSync(join(version, 'bin/node'), [CLI, 'timer', 'print', '--with', 'cron'], { env: home.env }),
  );
  expect(line).toContain(` ${home.root}/opt/node/bin/node `);
  expect(line).not.toContain('Cellar/node/24.1.0');
});
