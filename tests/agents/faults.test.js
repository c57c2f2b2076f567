import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { act } from '../../agents/api/acting.ts';
import { systemClock } from '../../agents/base/clock.ts';
import { leaseState, newLease } from '../../agents/base/leases.ts';
import { holderOf } from '../../agents/base/processes.ts';
import { retry } from '../../agents/loops/retrying.ts';
import { withProcessLock } from '../../agents/store/process-lock.ts';
import { needsSetup, Setback } from '../../executors/contract.ts';
import { CLI, HOUR, Home, MINUTE, QUESTION, scratch, until, writeFiles } from '../support/home.js';
import { executorNamed, opened } from '../support/open.js';
import { codeHome, commitAll, FIX_NOTE, NOTE_CHECK } from '../support/projects.js';
import { sampledTest } from '../support/sampling.js';
import { homeWithBot, TEAM } from '../support/telegram.js';

const ONCE = { policies: { retries: { max_attempts: 1 } } };
const boom = () => {
  throw new Error('boom');
};
const effectThat = (methods) => ({
  describe: async () => ({ says: 'Do it.', binds: {}, parts: [{}], approval: 'auto' }),
  perform: async () => ({ kind: 'done', detail: {} }),
  happened: async () => ({ kind: 'unknown' }),
  ...methods,
});

function shiftClock(ms) {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + ms, shouldAdvanceTime: true });
  onTestFinished(() => vi.useRealTimers());
}

describe('one broken loop', () => {
  test.each([
    ['throws in prepare', { prepare: boom }, 'failed'],
    ['prepares nonsense', { prepare: async () => ({ kind: 'prepared' }) }, 'waiting'],
    ['waits for nonsense', { prepare: async () => ({ kind: 'blocked' }) }, 'failed'],
    ['has a schema that is none', { output: { type: 'nothing' } }, 'failed'],
    ['returns nothing', { execute: async () => undefined }, 'failed'],
    ['gives checks that are none', { verify: async () => [{ outcome: 'fine' }] }, 'failed'],
    ['gives a receipt that is none', { effect: effectThat({ perform: async () => ({ kind: 'done' }) }) }, 'uncertain'],
  ])('whose executor %s stops no other, and makes one alert', async (_, methods, status) => {
    const home = new Home(ONCE);
    const { enqueue, drain, show } = await opened(home, { executors: [executorNamed('odd', methods)] });
    const broken = await enqueue({ text: 'x', executor: 'odd', priority: 'high' });
    const other = await enqueue({ text: QUESTION });
    await drain();
    expect((await drain()).idle).toBe(true);
    expect([show(broken).status, show(other).status, home.alerts().length]).toEqual([status, 'done', 1]);
  });

  test('that cannot be prepared says why, keeps its stack for LOOP_DEBUG, and goes on once it can', async () => {
    const home = new Home();
    await home.json('init');
    symlinkSync('brief.md', join(home.dir, 'prompts/brief.md'));
    const { stdout, stderr } = await home.start(['run', QUESTION, '--json'], { env: { LOOP_DEBUG: '1' } });
    const { id, ...loop } = JSON.parse(stdout);
    expect(loop).toMatchObject({ waiting_for: 'setup', attempts: 0, why: expect.stringContaining('brief.md') });
    expect(stderr).toMatch(/ELOOP.*\n\s+at /);
    rmSync(join(home.dir, 'prompts/brief.md'));
    home.clockShiftMs = 11 * MINUTE;
    expect((await home.drain()).steps).toMatchObject([{ id, status: 'done' }]);
  });

  test('is not made by a cycle of links among the skills', async () => {
    const home = new Home();
    mkdirSync(join(home.workspace, 'skills'));
    symlinkSync('itself', join(home.workspace, 'skills/itself'));
    expect((await home.json('run', QUESTION)).status).toBe('done');
  });
});

test('a typo in one home executor holds up only its own loops, with one alert', async () => {
  const home = new Home({ policies: { executors: { count: { timeout: '1m' } } } });
  await home.json('new', 'executor', 'count');
  const manifest = home.read('executors/count/executor.yaml');
  home.write('executors/count/executor.yaml', manifest.replace('verify:', 'verfy:'));
  const own = await home.enqueue('count these words', '--executor', 'count');
  await home.enqueue();
  expect((await home.drain()).steps).toMatchObject([{ id: own, waiting_for: 'setup' }, { status: 'done' }]);
  expect(home.alerts()).toEqual([expect.stringContaining('unknown key "verfy"')]);
  home.write('executors/count/executor.yaml', manifest);
  expect((await home.drain()).steps).toMatchObject([{ id: own, status: 'done' }]);
  expect((await home.json('status')).incidents).toEqual([]);
});

test('a source that throws is one incident until it works again, and the others go on', async () => {
  const schedules = { broken: { every: '1h', file: 'loop.md' }, sound: { every: '1h', loop: { text: QUESTION } } };
  const home = new Home({ loops: { default_workspace: '../work', schedules } });
  symlinkSync('loop.md', join(home.dir, 'loop.md'));
  const { drain, incidents } = await opened(home);
  await drain();
  shiftClock(2 * HOUR);
  expect((await drain()).steps).toMatchObject([{ status: 'done' }]);
  await drain();
  expect(home.alerts()).toEqual([expect.stringMatching(/schedule broken.*ELOOP/)]);
  rmSync(join(home.dir, 'loop.md'));
  home.write('loop.md', QUESTION);
  expect([(await drain()).steps.length, incidents()]).toEqual([1, []]);
});

test('what a file manager leaves among the taken requests is not one', async () => {
  const home = new Home();
  home.write('state/inbox/.taken/.DS_Store', 'x');
  const { drain } = await opened(home);
  expect([(await drain()).events, home.rejected()]).toEqual([0, []]);
});

test('only an effect’s perform may send, post or push', async () => {
  const tries = {
    send: ({ messenger }) => messenger.send(1, 'hello'),
    post: ({ forge }) => forge.api('.', 'repos', {}),
    push: ({ git }) => git.run('.', ['-c', 'a.b=c', 'push']),
  };
  const execute = ({ text }, tools) => tries[text](tools);
  const executors = [executorNamed('eager', { needs: ['messenger', 'forge', 'git'], execute })];
  const { enqueue, drain, show } = await opened(new Home(), { executors });
  for (const text of Object.keys(tries)) {
    const id = await enqueue({ text, executor: 'eager' });
    await drain();
    expect(show(id).failure.code).toBe('not_an_effect');
  }
});

describe('a result that is recorded', () => {
  test('is verified again, and not made again, after an obstacle', async () => {
    const execute = vi.fn(executorNamed('').execute);
    const verify = vi.fn(executorNamed('').verify);
    verify.mockRejectedValueOnce(new Setback(needsSetup('No checker.', 'Install it.')));
    const home = new Home();
    const { runtime, enqueue, drain, show } = await opened(home, {
      executors: [executorNamed('it', { execute, verify })],
    });
    const id = await enqueue({ text: 'x', executor: 'it' });
    await drain();
    expect(show(id).waiting_for).toBe('setup');
    await act(runtime, id, retry());
    await drain();
    expect([show(id).status, show(id).attempts, execute.mock.calls.length]).toEqual(['done', 1, 1]);
    await home.expectSound();
  });

  test('is verified again, with no second agent, after a kill', async () => {
    const gate = scratch();
    const check = `${NOTE_CHECK} && touch ${gate}/reached && until [ -e ${gate}/open ]; do sleep 0.05; done`;
    const home = codeHome(FIX_NOTE, { workspace: { checks: [check] }, policies: { sandbox: { mode: 'off' } } });
    const id = await home.enqueue('fix the bug');
    const cycle = home.start(['cycle']);
    await until(() => existsSync(join(gate, 'reached')));
    cycle.child.kill('SIGKILL');
    await cycle;
    writeFileSync(join(gate, 'open'), '');
    await home.drain();
    expect(await home.show(id)).toMatchObject({ status: 'done', attempts: 1, calls: [{ name: 'worker' }] });
  });
});

describe('a wait for set-up that an attempt found', () => {
  test('writes nothing while its cause stays, and ends within ten minutes of its going', async () => {
    const tools = scratch();
    const home = codeHome(FIX_NOTE, { workspace: { checks: [`checker && ${NOTE_CHECK}`] } });
    home.env.PATH += `:${tools}`;
    const { id, waiting_for } = await home.fix();
    const head = home.git('rev-parse', 'HEAD');
    home.clockShiftMs = 5 * HOUR;
    await home.drain();
    expect([waiting_for, home.git('rev-parse', 'HEAD')]).toEqual(['setup', head]);
    writeFileSync(join(tools, 'checker'), '#!/bin/sh\n', { mode: 0o755 });
    home.clockShiftMs += 11 * MINUTE;
    await home.drain();
    expect(await home.show(id)).toMatchObject({ status: 'done', attempts: 1 });
  });

  test('is repeated ever more seldom, where only repeating can tell', async () => {
    const execute = vi.fn(async () => needsSetup('No server.', 'Start it.'));
    const home = new Home();
    const { enqueue, drain } = await opened(home, { executors: [executorNamed('it', { execute })] });
    await enqueue({ text: 'x', executor: 'it' });
    const triesAfter = [];
    for (const minutes of [0, 11, 11, 41, 61, 61, 190]) {
      shiftClock(minutes * MINUTE);
      await drain();
      triesAfter.push(execute.mock.calls.length);
    }
    expect([triesAfter, home.alerts().length]).toEqual([[1, 1, 1, 2, 2, 3, 4], 1]);
  });
});

describe('a delivery that is put off', () => {
  test('by a dirty checkout tells the owner once', async () => {
    const home = codeHome(FIX_NOTE, { workspace: { land: 'merge', target: 'main' } });
    const { id } = await home.fix();
    await home.json('approve', id);
    writeFiles(home.workspace, { 'other.txt': 'mine\n' });
    for (const hours of [0, 2]) {
      home.clockShiftMs = hours * HOUR;
      await home.drain();
    }
    expect(home.alerts()).toEqual([expect.stringMatching(/cannot be delivered.*uncommitted changes/)]);
  });

  sampledTest('again and again ends by waiting for the owner', async () => {
    const perform = vi.fn(async () => ({ kind: 'not_done', message: 'Busy.', retry_at: '2000-01-01T00:00:00.000Z' }));
    const home = new Home({ policies: { history: 'manual' } });
    const { enqueue, drain, show } = await opened(home, {
      executors: [executorNamed('it', { effect: effectThat({ perform }) })],
    });
    const id = await enqueue({ text: 'x', executor: 'it' });
    await drain();
    expect([perform.mock.calls.length, show(id).hint]).toEqual([100, expect.stringContaining('only on `loop retry')]);
  });
});

describe('an approval does not cover a finding that came after it', () => {
  sampledTest('when the change is rebased', async () => {
    const workspace = { land: 'merge', target: 'main', checks: [NOTE_CHECK] };
    const home = codeHome(FIX_NOTE, { workspace });
    const { id, approval } = await home.fix();
    await home.json('approve', id);
    commitAll(writeFiles(home.workspace, { 'other.txt': 'two\n' }));
    home.configure({ loops: { workspaces: { app: { ...workspace, path: '../work', protect: ['note.txt'] } } } });
    await home.drain();
    const asking = await home.show(id);
    expect(asking).toMatchObject({ waiting_for: 'approval', why: expect.stringContaining('protected note.txt') });
    expect(asking.approval.id).not.toBe(approval.id);

    await home.json('approve', id);
    commitAll(writeFiles(home.workspace, { 'other.txt': 'three\n' }));
    await home.drain();
    expect((await home.show(id)).receipt.approval).toBe(asking.approval.id);
  });

  sampledTest('when a path becomes protected', async () => {
    const workspace = { land: 'merge', target: 'main', checks: [NOTE_CHECK] };
    const home = codeHome(FIX_NOTE, { workspace });
    const { id } = await home.fix();
    await home.json('approve', id);
    home.configure({ loops: { workspaces: { app: { ...workspace, path: '../work', protect: ['note.txt'] } } } });
    await home.drain();
    expect(await home.show(id)).toMatchObject({ why: expect.stringContaining('protected'), calls: [{}] });
    expect(home.repo('rev-parse', 'main')).toBe(home.base);
  });

  test('when a rule is added', async () => {
    const { home, bot } = await homeWithBot();
    const { id } = await home.exits(3, 'run', 'tell team: hello');
    await home.json('approve', id);
    const rules = [{ when: { recipient: 'team' }, then: 'review', why: 'a freeze' }];
    home.configure({ policies: { rules, recipients: { team: { chat_id: TEAM } } } });
    await home.drain();
    expect([bot.texts(TEAM), bot.request.text]).toEqual([[], expect.stringContaining('a freeze')]);
    await home.json('approve', id);
    await home.drain();
    expect(bot.texts(TEAM)).toEqual(['hello']);
  });
});

test('an approval whose attachment cannot be read says so, and has no buttons', async () => {
  const { home: withBot, bot } = await homeWithBot();
  const home = codeHome(FIX_NOTE, { workspace: { land: 'merge', target: 'main' } });
  const { evidence } = await home.fix();
  rmSync(evidence[0].path);
  home.write('.env', withBot.read('.env'));
  await home.drain();
  expect(bot.request).toBeUndefined();
  expect(bot.texts().at(-1)).toMatch(/change.patch is not attached.* missing.*cannot all be seen here/s);
});

sampledTest('an approval whose patch Telegram refuses has no buttons', async () => {
  const { home: withBot, bot } = await homeWithBot();
  bot.failOnce(({ method }) => method === 'sendDocument', [413, 'Request Entity Too Large']);
  const home = codeHome(FIX_NOTE, { workspace: { land: 'merge', target: 'main' } });
  home.write('.env', withBot.read('.env'));
  const { id } = await home.fix();
  await home.drain();
  expect(bot.request).toBeUndefined();
  expect(bot.texts().at(-1)).toMatch(new RegExp(`could not be sent.*Too Large.*loop show ${id}.*--diff`, 's'));
});

describe('a process in another pid namespace', () => {
  const elsewhere = { ...holderOf(process.pid), namespace: 'another', pid: 2 ** 22 + 1 };

  test('keeps its lease until its deadline', () => {
    const lease = { ...newLease(systemClock, MINUTE), holder: elsewhere };
    expect([leaseState(systemClock, lease), leaseState(systemClock, { ...lease, deadline: 0 })]).toEqual([
      'held',
      'dead',
    ]);
    expect(leaseState(systemClock, { ...lease, holder: { ...elsewhere, namespace: undefined } })).toBe('dead');
  });

  test('keeps its turn while it touches its claim', async () => {
    const work = writeFiles(scratch(), { 'turns/git/claim': JSON.stringify({ holders: [elsewhere] }) });
    expect(await withProcessLock(work, 'git', 0, async () => 'went')).toBeUndefined();
    shiftClock(5 * MINUTE);
    expect(await withProcessLock(work, 'git', 0, async ({ inherited }) => inherited)).toBe(true);
  });

  const UNSHARE = ['--user', '--map-current-user', '--pid', '--fork', '--mount-proc'];
  test.skipIf(spawnSync('unshare', [...UNSHARE, 'true']).status !== 0)('does not take a live lease', async () => {
    const home = new Home();
    const gate = join(home.workspace, 'notes.md');
    const id = await home.enqueue();
    const holder = home.start(['cycle'], { fault: { gate } });
    await until(() => existsSync(`${gate}.reached`));
    const printed = execFileSync('unshare', [...UNSHARE, process.execPath, CLI, 'cycle', '--json'], { env: home.env });
    writeFileSync(`${gate}.open`, '');
    await holder;
    expect(JSON.parse(printed).idle).toBe(true);
    expect(await home.show(id)).toMatchObject({ status: 'done', attempts: 1 });
  });
});

test('a turn whose claim cannot be written is not taken', async () => {
  const work = writeFiles(scratch(), { turns: 'not a folder' });
  await expect(withProcessLock(work, 'git', 0, async () => 'went')).rejects.toThrow();
});
