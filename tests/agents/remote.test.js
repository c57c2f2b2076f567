import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { test as anyTest, expect } from 'vitest';
import { hasTemporal } from '../../scripts/setup/tools.ts';
import { certificate } from '../support/certificate.js';
import { Home, ROOT, until, writeFiles } from '../support/home.js';
import { codeHome, commitAll, FIX_NOTE, scripted } from '../support/projects.js';
import { atEachWrite } from '../support/sampling.js';
import { serve } from '../support/server.js';
import { guarded, temporal } from '../support/temporal.js';
import { variantOf } from '../support/variant.js';

const test = anyTest.runIf(hasTemporal(ROOT));

async function startWorker({ address }, name, script, { cli, policies, agent, remote, env, args = [] } = {}) {
  const home = new Home(
    { agents: { agents: { own: scripted(script, agent) }, remote }, policies: { concurrency: 1, ...policies } },
    env,
  );
  home.cli = cli ?? home.cli;
  const worker = home.start(['worker', '--address', address, '--name', name, ...args]);
  await until(() => worker.output.stdout.includes('listening') || worker.child.exitCode !== null);
  expect(worker.output.stdout, worker.output.stderr).toContain('listening');
  return { child: worker.child, running: () => worker.output.stdout.match(/Running/g)?.length ?? 0 };
}

const homeOf = ({ address }, remote, policies) =>
  codeHome('', {
    agents: { agents: {}, remote: { address, executors: ['code'], heartbeat_timeout: '8s', ...remote } },
    policies: { retries: { backoff: '0s' }, ...policies },
  });

const cycleUntil = (home, condition) => until(async () => (await home.drain()) && condition());
const allClosed = async (home) => (await home.json('list')).length === 0;

test('work waits for a server and a worker, is shared by two, outlives a lost worker and a restart, and lands once each', async () => {
  const server = await temporal();
  const home = homeOf(server);
  commitAll(writeFiles(home.workspace, { 'large.bin': randomBytes(3_000_000) }));
  const ids = [await home.enqueue('fix one'), await home.enqueue('fix two')];
  await home.drain();
  await home.json('run', 'What is broken?');
  expect(await home.json('status')).toMatchObject({
    warnings: [expect.stringContaining('cannot be used')],
    spent_today_usd: 4,
  });
  await server.start();
  await cycleUntil(home, async () => /No worker is listening/.test((await home.json('status')).warnings));

  const doomed = await startWorker(server, 'doomed', 'sleep 600');
  await cycleUntil(home, async () => (await home.json('list')).some(({ why }) => why.includes('doomed')));
  const steady = await startWorker(server, 'steady', FIX_NOTE);
  await cycleUntil(home, async () => (await home.json('list')).length === 1);
  doomed.child.kill('SIGKILL');
  await server.stop();
  await server.start();

  await cycleUntil(home, () => allClosed(home));

  const loops = await Promise.all(ids.map((id) => home.show(id)));
  expect(loops.map(({ status, worker, attempts, cost_usd }) => [status, worker, attempts, cost_usd]).sort()).toEqual([
    ['done', 'steady', 1, 0],
    ['done', 'steady', 2, 0],
  ]);
  expect([
    home.repo('for-each-ref', '--format=%(objectname)', 'refs/heads/loop').split('\n').sort(),
    steady.running(),
  ]).toEqual([loops.map(({ output }) => output.commit).sort(), 2]);
  await home.expectSound();
}, 300_000);

test('a reservation comes back unless a worker may have spent it, and work that waits for it then goes on', async () => {
  const server = await temporal();
  await server.start();
  const home = homeOf(server, {}, { budget: { per_day_usd: 2 } });
  const [first, second] = [await home.enqueue('fix one', '--priority', 'high'), await home.enqueue('fix two')];
  await home.drain();
  expect([(await home.show(second)).waiting_for, home.alerts()]).toEqual(['budget', []]);
  await home.json('cancel', first);
  await home.drain();

  const worker = await startWorker(server, 'paying', 'sleep 600', { agent: { billing: 'metered' } });
  await cycleUntil(home, async () => (await home.show(second)).worker === 'paying' && worker.running());
  await home.json('cancel', second);
  await home.drain();
  expect([(await home.show(first)).cost_usd, (await home.show(second)).calls, worker.running()]).toMatchObject([
    0,
    [{ cost: 'estimated', usd: 2 }],
    1,
  ]);
});

test('both sides reach a server that wants TLS, a client certificate and an API key', async () => {
  const [server, pair, env] = [await temporal(), certificate(), { QUEUE_KEY: 'dummy-key-0123456789' }];
  await server.start();
  const gate = await guarded(server, pair, env.QUEUE_KEY);
  const remote = {
    ...gate,
    api_key_env: 'QUEUE_KEY',
    tls: { ca: pair.files.cert, ...pair.files, server_name: 'localhost' },
  };
  await startWorker(gate, 'far', FIX_NOTE, { remote, env });
  const home = homeOf(gate, remote);
  const { id } = await home.fix();
  expect((await home.json('status')).warnings).toEqual([expect.stringContaining('cannot be used')]);
  Object.assign(home.env, env);
  await cycleUntil(home, () => allClosed(home));
  expect(await home.show(id)).toMatchObject({ status: 'done', worker: 'far' });
});

test('a cycle that is killed around submitting has the action run once', async () => {
  const server = await temporal();
  await server.start();
  const worker = await startWorker(server, 'only', 'echo See note.txt:1');
  const home = homeOf(server, { executors: ['dispatch'] });
  await home.json('init');
  // Each trial needs a loop that the server has not seen.
  await atEachWrite(home, ['run', 'review it', '--key', 'counting'], { size: 3, every: 8 }, async (_, fault) => {
    const before = worker.running();
    await home.enqueue('review it');
    await home.start(['cycle', '--until-idle'], { fault });
    await cycleUntil(home, () => allClosed(home));
    expect([await home.json('list', '--all'), worker.running() - before]).toMatchObject([[{ status: 'done' }], 1]);
  });
}, 900_000);

test('a task queue routes the browser to its own worker, a cancel reaches a worker, and a worker’s lies are caught', async () => {
  const server = await temporal();
  await server.start();
  const site = await serve((_, response) => response.end('Hello'));
  const home = homeOf(
    server,
    { executors: ['code', 'browser'], queues: { browser: 'desk' } },
    { retries: { max_attempts: 1 } },
  );
  const cli = await variantOf(/code\/attempt\.ts$/, (source) =>
    source.replace('changes.map(({ path }) => readable(path))', "['note.txt']"),
  );
  const [, liar] = await Promise.all([
    startWorker(server, 'desk', '', {
      policies: { network: { allow_private: [site.address] } },
      args: ['--task-queue', 'desk'],
    }),
    startWorker(server, 'liar', `grep -q slowly && sleep 600; ${FIX_NOTE}; echo x > other.txt`, { cli }),
  ]);
  const { worker, output } = await home.json('run', `Screenshot ${site.url}`);
  expect([
    worker,
    readFileSync(output.screenshot).toString('latin1', 1, 4),
    output.screenshot.startsWith(home.state),
  ]).toEqual(['desk', 'PNG', true]);

  const slow = await home.enqueue('fix it slowly');
  await cycleUntil(home, liar.running);
  await home.json('cancel', slow);
  // Its one place is free again only if the cancellation got through.
  expect(await home.fix()).toMatchObject({
    status: 'failed',
    why: expect.stringContaining('does not describe its commit'),
  });
});
