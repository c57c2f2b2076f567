import { randomBytes } from 'node:crypto';
import { readFileSync, renameSync } from 'node:fs';
import { expect } from 'vitest';
import { saveLoop } from '../../agents/loops/lifecycle.ts';
import { createArtifacts } from '../../agents/store/artifacts.ts';
import { certificate } from '../support/certificate.js';
import { git, writeFiles } from '../support/home.js';
import { opened } from '../support/open.js';
import { commitAll, FIX_NOTE } from '../support/projects.js';
import { atEachWrite, sampledTest } from '../support/sampling.js';
import { serve } from '../support/server.js';
import { isSigned, signWithSsh } from '../support/signing.js';
import { startTlsProxy, temporalServer } from '../support/temporal.js';
import { variantOf } from '../support/variant.js';
import {
  cycleUntil,
  cycleUntilAllClosed,
  mayRun,
  remoteHome,
  slowTest,
  startServer,
  startWorker,
} from './remote-support.js';

sampledTest.runIf(mayRun)(
  'work waits for a server and a worker, is shared by two, outlives a lost worker and a restart, and lands once each',
  async () => {
    const server = await temporalServer();
    const home = remoteHome(server);
    commitAll(writeFiles(home.workspace, { 'large.bin': randomBytes(3_000_000) }));
    const ids = [await home.enqueue('fix one'), await home.enqueue('fix two')];
    await home.drain();
    await home.json('run', 'What is broken?');
    expect(await home.json('status')).toMatchObject({
      warnings: [expect.stringContaining('cannot be used')],
      spent_today_usd: 4,
      reserved_today_usd: 4,
    });
    await server.start();
    await cycleUntil(home, async () => /No worker is listening/.test((await home.json('status')).warnings));

    const doomed = await startWorker(server, 'doomed', 'sleep 600');
    await cycleUntil(
      home,
      async () => doomed.countActions() > 0 && (await home.json('list')).some(({ why }) => why.includes('doomed')),
    );
    const steady = await startWorker(server, 'steady', FIX_NOTE);
    await cycleUntil(home, async () => (await home.json('list')).length === 1);
    doomed.child.kill('SIGKILL');
    await server.stop();
    await server.start();
    await cycleUntilAllClosed(home);

    const loops = await Promise.all(ids.map((id) => home.show(id)));
    expect(loops.toSorted((a, b) => a.attempts - b.attempts)).toMatchObject([
      { status: 'done', worker: 'steady', attempts: 1, cost_usd: 0 },
      { status: 'done', worker: 'steady', attempts: 2, cost_usd: 0 },
    ]);
    const landed = home.repo('for-each-ref', '--format=%(objectname)', 'refs/heads/loop').split('\n');
    expect(landed.sort()).toEqual(loops.map(({ output }) => output.commit).sort());
    expect(steady.countActions()).toBe(2);
    const { runs } = await home.json('transcript', ids[0]);
    expect(runs).toMatchObject([{ agent: 'own', worker: 'steady', source: 'transcript', state: 'ended' }]);
    await home.expectSound();
  },
  300_000,
);

slowTest(
  'a reservation comes back unless a worker may have spent it, and work that waits for it then goes on',
  async () => {
    const server = await startServer();
    const home = remoteHome(server, {}, { budget: { per_day_usd: 2 } });
    const first = await home.enqueue('fix one', '--priority', 'high');
    const second = await home.enqueue('fix two');
    await home.drain();
    expect((await home.show(second)).waiting_for).toBe('budget');
    expect(home.alerts()).toEqual([]);
    await home.json('cancel', first);
    await home.drain();

    const worker = await startWorker(server, 'paying', 'sleep 600', { agent: { billing: 'metered' } });
    await cycleUntil(home, async () => (await home.show(second)).worker === 'paying' && worker.countActions() > 0);
    await home.json('cancel', second);
    await home.drain();
    expect((await home.show(first)).cost_usd).toBe(0);
    expect((await home.show(second)).calls).toMatchObject([{ cost: 'estimated', usd: 2 }]);
    expect(worker.countActions()).toBe(1);
  },
);

slowTest('both sides reach a server that wants TLS, a client certificate and an API key', async () => {
  const server = await startServer();
  const pair = certificate();
  const env = { QUEUE_KEY: 'dummy-key-0123456789' };
  const proxy = await startTlsProxy(server, pair, env.QUEUE_KEY);
  const remote = {
    address: proxy.address,
    api_key_env: 'QUEUE_KEY',
    tls: { ca: pair.files.cert, ...pair.files, server_name: 'localhost' },
  };
  await startWorker(proxy, 'far', FIX_NOTE, { remote, env });
  const home = remoteHome(proxy, remote);
  const { id } = await home.fix();
  expect((await home.json('status')).warnings).toEqual([expect.stringContaining('cannot be used')]);
  Object.assign(home.env, env);
  await cycleUntilAllClosed(home);
  expect(await home.show(id)).toMatchObject({ status: 'done', worker: 'far' });
});

slowTest(
  'a cycle that is killed around submitting has the action run once',
  async () => {
    const server = await startServer();
    const worker = await startWorker(server, 'only', 'echo See note.txt:1');
    const home = remoteHome(server, { executors: ['dispatch'] });
    await home.json('init');
    // Each trial needs a loop that the server has not seen, so the command that was counted is not the one that is run.
    await atEachWrite(home, ['run', 'review it', '--key', 'counting'], { size: 3, every: 8 }, async (_, fault) => {
      const actionsBefore = worker.countActions();
      await home.enqueue('review it');
      await home.start(['cycle', '--until-idle'], { fault });
      await cycleUntilAllClosed(home);
      expect(await home.json('list', '--all')).toMatchObject([{ status: 'done' }]);
      expect(worker.countActions()).toBe(actionsBefore + 1);
    });
  },
  900_000,
);

slowTest(
  'a task queue routes the browser to its own worker, a cancel reaches a worker, and a worker’s lies are caught',
  async () => {
    const server = await startServer();
    const site = await serve((_, response) => response.end('Hello'));
    const home = remoteHome(
      server,
      { executors: ['code', 'browser'], queues: { browser: 'desk' } },
      { retries: { max_attempts: 1 } },
    );
    const cli = await variantOf(/code\/commits\.ts$/, (source) =>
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
    expect(worker).toBe('desk');
    expect(readFileSync(output.screenshot).toString('latin1', 1, 4)).toBe('PNG');
    expect(output.screenshot.startsWith(home.state)).toBe(true);

    const slow = await home.enqueue('fix it slowly');
    await cycleUntil(home, () => liar.countActions() > 0);
    await home.json('cancel', slow);
    // The worker runs one action at a time, so it takes the next only if the cancellation reached it.
    expect(await home.fix()).toMatchObject({
      status: 'failed',
      why: expect.stringContaining('does not describe its commit'),
    });
  },
);

slowTest(
  'a shallow clone travels, its commit is signed at the home, and Git LFS is refused in both directions',
  async () => {
    const server = await startServer();
    const home = remoteHome(server);
    commitAll(writeFiles(home.workspace, { 'other.txt': 'two\n' }));
    const whole = `${home.workspace}-whole`;
    renameSync(home.workspace, whole);
    git(home.root, 'clone', '-q', '--depth', '1', `file://${whole}`, home.workspace);
    signWithSsh(home);
    const attributes = '*.bin filter=lfs';
    const worker = await startWorker(
      server,
      'own',
      `grep -q picture && echo '${attributes}' > .gitattributes; ${FIX_NOTE}`,
    );
    const [plain, adding] = [await home.enqueue('fix the note'), await home.enqueue('fix the picture')];
    await cycleUntilAllClosed(home);
    const { status, worker: name, output } = await home.show(plain);
    expect([status, name, isSigned(home, output.branch)]).toEqual(['done', 'own', true]);

    commitAll(writeFiles(home.workspace, { 'art/.gitattributes': attributes }));
    const using = await home.enqueue('fix the note again');
    await cycleUntilAllClosed(home);
    for (const id of [adding, using])
      expect(await home.show(id)).toMatchObject({
        status: 'failed',
        attempts: 1,
        why: expect.stringContaining('Git LFS'),
      });
    expect(worker.countActions()).toBe(2);
  },
);

slowTest('a worker is sent the files that came with a request, and tells its agent the time of the home', async () => {
  const server = await startServer();
  const home = remoteHome(server, { executors: ['research', 'dispatch'] }, { timezone: 'Asia/Kathmandu' });
  const { store } = (await opened(home)).runtime;
  const attachments = [await createArtifacts(store.folder, String).save('lease.md', 'The rent is 950 euros.')];
  const ids = [await home.enqueue('What is the rent?'), await home.enqueue('Say the time', '--executor', 'dispatch')];
  await home.json('pause');
  await home.drain();
  await store.transact((tx) => saveLoop(tx, { ...tx.loop(ids[0]), attachments }));
  await home.json('resume');
  await startWorker(server, 'far', 'echo "See note.txt:1."; grep "It is now"');
  await cycleUntilAllClosed(home);
  expect(await Promise.all(ids.map((id) => home.show(id)))).toMatchObject([
    { status: 'done', worker: 'far', output: { citations: [{ source: 'lease.md' }] } },
    { worker: 'far', summary: expect.stringContaining('Asia/Kathmandu') },
  ]);
});
