import { chmodSync, existsSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { pause } from '../../../agents/api/acting.ts';
import { setPaused } from '../../../agents/loops/operations.ts';
import { commitHistory } from '../../../agents/persist.ts';
import { withGitLock } from '../../../agents/store/history.ts';
import { git, Home, QUESTION, until, writeFiles } from '../../support/home.js';
import { opened } from '../../support/open.js';
import { untilGitEnds } from '../../support/sampling.js';

function objectFile(home, revision) {
  const id = home.git('rev-parse', revision);
  return `objects/${id.slice(0, 2)}/${id.slice(2)}`;
}

/** Three commits, of which the second has a loop. */
async function homeWithHistory() {
  const home = new Home();
  const { enqueue, drain } = await opened(home);
  const ask = async () => {
    const id = await enqueue({ text: QUESTION });
    await drain();
    return id;
  };
  await drain();
  return { home, ask, first: await ask(), second: await ask() };
}

test.each([
  ['an empty commit', (home) => objectFile(home, 'HEAD'), ''],
  ['an empty tree', (home) => objectFile(home, 'HEAD:records'), ''],
  ['an empty file', (home, id) => objectFile(home, `HEAD:records/${id}/loop.json`), ''],
  ['a commit of zeros', (home) => objectFile(home, 'HEAD'), '\0'.repeat(200)],
  ['an empty index', () => 'index', ''],
  ['an index of zeros', () => 'index', '\0'.repeat(200)],
  ['an empty branch', () => 'refs/heads/main', ''],
  ['an empty HEAD', () => 'HEAD', ''],
])('history with %s is repaired, keeps its earlier commits, and keeps what was damaged', async (_, pathOf, bytes) => {
  const { home, ask, first, second } = await homeWithHistory();
  const path = pathOf(home, second);
  chmodSync(join(home.state, '.git', path), 0o644);
  writeFileSync(join(home.state, '.git', path), bytes);
  const third = await ask();

  home.git('fsck', '--full');
  expect(home.git('status', '--porcelain')).toBe('');
  expect(home.git('log', '--format=%s')).toContain(first);
  for (const id of [second, third])
    expect(home.git('log', '--format=%s')).toContain(`Done, unproven: ${QUESTION} (${id})`);
  expect(readFileSync(join(home.rejected()[0].path, path), 'utf8')).toBe(bytes);
  expect(home.alerts()).toEqual([expect.stringContaining('has been repaired')]);
});

test('a lost object that nothing stumbles on is found by audit --repair', async () => {
  const { home, first } = await homeWithHistory();
  rmSync(join(home.state, '.git', objectFile(home, `HEAD~1:records/${first}/loop.json`)));
  await home.json('audit', '--repair');
  expect(home.git('log', '--patch')).toContain(first);
  home.git('fsck', '--full');
});

test('a detached HEAD is not damage', async () => {
  const { home, ask } = await homeWithHistory();
  home.git('checkout', '-q', '--detach');
  await ask();
  await home.json('audit', '--repair');
  expect([home.rejected(), home.alerts()]).toEqual([[], []]);
});

test('history waits, and says why, while a merge of the owner’s is unfinished', async () => {
  const { home, ask } = await homeWithHistory();
  home.git('checkout', '-qb', 'mine');
  home.write('state/README.md', 'Mine.');
  home.git('commit', '-qam', 'Mine');
  home.git('checkout', '-q', 'main');
  home.git('merge', '--no-ff', '--no-commit', 'mine');
  const before = home.git('rev-parse', 'HEAD');
  const id = await ask();
  expect(home.git('rev-parse', 'HEAD')).toBe(before);
  expect((await home.json('status')).warnings).toEqual([expect.stringContaining('git -C state merge --abort')]);

  home.git('merge', '--abort');
  await home.drain();
  expect(home.git('log', '--format=%s', `${before}..`)).toBe(`Done, unproven: ${QUESTION} (${id})`);
  await home.expectSound();
});

test.each([
  ['is old', (home) => utimesSync(join(home.state, '.git/index.lock'), 1e9, 1e9)],
  ['was left with an emptied claim', (home) => home.write('state/.work/turns/git/0123456789ab', '')],
])('a lock that %s is removed', async (_, makeStale) => {
  const { home, ask } = await homeWithHistory();
  home.write('state/.git/index.lock', '');
  await ask();
  expect(existsSync(join(home.state, '.git/index.lock'))).toBe(true);
  makeStale(home);
  const id = await ask();
  expect([home.git('log', '-1', '--format=%s'), home.rejected()]).toEqual([expect.stringContaining(id), []]);
});

test('a change made while a commit waits for its turn is committed too', async () => {
  const home = new Home();
  const { runtime, drain } = await opened(home);
  await drain();
  let pausing;
  await withGitLock(runtime.store, 0, async () => {
    pausing = pause(runtime, true);
    await until(() => JSON.parse(home.read('state/current.json')).paused);
    await runtime.store.transact((tx) => setPaused(tx, false, 'another process'));
  });
  await pausing;
  await commitHistory(runtime);

  expect(JSON.parse(home.git('show', 'HEAD:control.json')).paused).toBe(false);
  expect(home.git('status', '--porcelain')).toBe('');
});

test('a git that outlives its killed cycle holds up no work, and history catches up once it has ended', async () => {
  const home = new Home();
  const gate = join(home.root, 'gate');
  const slowGit = `#!/bin/sh
case "$*" in *" add "*) sleep 0.5; kill -9 $PPID; until [ -e ${gate} ] || [ ! -d ${home.root} ]; do sleep 0.1; done;; esac
PATH=\${PATH#*:} exec git "$@"`;
  const bin = writeFiles(join(home.root, 'bin'), { git: slowGit });
  chmodSync(join(bin, 'git'), 0o755);
  await home.enqueue();
  const killed = await home.start(['cycle'], { env: { PATH: `${bin}:${process.env.PATH}` } });
  expect(killed.signal).toBe('SIGKILL');

  expect(await home.json('run', QUESTION)).toMatchObject({ status: 'done' });
  writeFileSync(gate, '');
  await untilGitEnds(home);
  expect(home.git('status', '--porcelain')).toContain('A  control.json');
  await home.drain();
  await home.expectSound();
});

const [major, minor] = git('.', 'version').match(/\d+/g).map(Number);

test.runIf(major > 2 || minor >= 48)('history goes on in a clone that keeps its refs in a reftable', async () => {
  const { home, ask } = await homeWithHistory();
  const before = home.git('rev-parse', 'HEAD');
  home.git('refs', 'migrate', '--ref-format=reftable');
  const id = await ask();
  expect(home.git('log', '--format=%s', `${before}..`)).toContain(id);
  await home.expectSound();
});
