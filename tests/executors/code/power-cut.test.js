import * as fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FULL, git, writeFiles } from '../../support/home.js';
import { atEachCut, Disk, powerTest } from '../../support/power.js';
import { codeHome, commitAll, FIX_NOTE } from '../../support/projects.js';
import { sampledTest } from '../../support/sampling.js';

const CHANGE = `${FIX_NOTE}; rm other.txt; mkdir -p new/deep; echo new > new/deep/file.txt`;
const LANDED = { 'note.txt': 'fixed\n', 'other.txt': null, 'new/deep/file.txt': 'new\n' };
const MERGE = { workspace: { land: 'merge', target: 'main' } };
const fullPowerTest = FULL ? powerTest : test.skip;

function workingFiles(folder) {
  const read = (name) => (fs.existsSync(join(folder, name)) ? fs.readFileSync(join(folder, name), 'utf8') : null);
  return Object.fromEntries(Object.keys(LANDED).map((name) => [name, read(name)]));
}

const LEFT_OVER = /\.lock$|\.new$|landing|removing/;
const locksIn = (folder) => fs.readdirSync(folder, { recursive: true }).filter((name) => LEFT_OVER.test(name));

/** Throws if an object or a ref is damaged. */
const checkRepository = (folder) => git(folder, 'fsck', '--full', '--no-dangling');

async function approved(home) {
  const { id } = await home.exits(3, 'run', 'fix the bug', '--workspace', 'app');
  await home.json('approve', id);
  return id;
}

async function expectMerged(home, id, folder = home.workspace) {
  const { status, output } = await home.show(id);
  expect(status).toBe('done');
  checkRepository(folder);
  expect(git(folder, 'rev-parse', 'main')).toBe(output.commit);
  expect(workingFiles(folder)).toEqual(LANDED);
  expect(git(folder, 'status', '--porcelain')).toBe('');
  expect(git(folder, 'branch', '--list', 'loop-held/*')).toBe('');
  expect(locksIn(join(home.workspace, '.git'))).toEqual([]);
}

/** Runs a cycle in which the command is killed as it calls `git SUBCOMMAND`, after the shell has run `script` there. */
async function killedAt(home, subcommand, script = ':') {
  const bin = writeFiles(join(home.root, 'bin'), {
    git: `#!/bin/sh
PATH=\${PATH#*:}
case "$*" in *" ${subcommand} "*) ${script}; kill -9 $PPID; exit 1;; esac
exec git "$@"`,
  });
  fs.chmodSync(join(bin, 'git'), 0o755);
  const { signal } = await home.start(['cycle'], { env: { PATH: `${bin}:${home.env.PATH}` } });
  expect(signal).toBe('SIGKILL');
}

powerTest(
  'a merge is whole after a cut that follows its receipt, or comes at any write',
  async () => {
    const disk = new Disk();
    const home = disk.hold(codeHome(CHANGE, MERGE));
    const id = await approved(home);
    const before = disk.save();
    await home.drain();
    await disk.cut({ journal: true });
    await expectMerged(home, id);

    await disk.restore(before);
    await atEachCut(disk, home, ['cycle'], { size: 2, every: 2 }, async (runAndCut) => {
      await runAndCut();
      checkRepository(home.workspace);
      await home.drain();
      await expectMerged(home, id);
    });
  },
  3_600_000,
);

powerTest('a branch is whole after a cut, even on a commit that the owner’s git had not flushed', async () => {
  const disk = new Disk();
  const home = disk.hold(codeHome(CHANGE));
  commitAll(writeFiles(home.workspace, { 'recent.txt': 'recent\n' }));
  const { id, output } = await home.fix();
  await disk.cut({ journal: true });
  expect((await home.show(id)).status).toBe('done');
  checkRepository(home.workspace);
  expect(home.repo('show', `${output.branch}:note.txt`, `${output.branch}:recent.txt`)).toBe('fixed\nrecent');
});

fullPowerTest(
  'a cut at any write of an attempt and its branch leaves the repository sound',
  async () => {
    const disk = new Disk();
    const home = disk.hold(codeHome(CHANGE, { policies: { retries: { max_attempts: 3, backoff: '0s' } } }));
    const id = await home.enqueue('fix the bug');
    await atEachCut(disk, home, ['cycle'], { every: 10 }, async (runAndCut) => {
      await runAndCut();
      checkRepository(home.workspace);
      await home.drain();
      const { status, output } = await home.show(id);
      expect(status).toBe('done');
      expect(home.repo('show', `${output.branch}:note.txt`)).toBe('fixed');
    });
  },
  3_600_000,
);

fullPowerTest('a linked worktree on another disk is whole after a cut', async () => {
  const disk = new Disk();
  const home = codeHome(CHANGE, MERGE);
  const linked = join(disk.folder, 'linked');
  home.repo('checkout', '-qb', 'mine');
  home.repo('worktree', 'add', '-q', linked, 'main');
  disk.flush();
  const id = await approved(home);
  await home.drain();
  await disk.cut();
  await expectMerged(home, id, linked);
});

fullPowerTest('a remote on a local disk is whole after a cut', async () => {
  const disk = new Disk();
  const home = codeHome(CHANGE, { workspace: { land: 'push' } });
  const remote = join(disk.folder, 'remote.git');
  home.repo('clone', '-q', '--bare', '.', remote);
  home.repo('remote', 'add', 'origin', remote);
  disk.flush();
  const id = await approved(home);
  await home.drain();
  await disk.cut();
  checkRepository(remote);
  expect(git(remote, 'rev-parse', 'main')).toBe((await home.show(id)).output.commit);
});

sampledTest('a half-written checkout is put right, and an edit that the owner has made since is kept', async () => {
  const home = codeHome(CHANGE, MERGE);
  const id = await approved(home);
  await killedAt(home, 'read-tree -m -u', 'rm other.txt; mkdir -p new/deep; : > new/deep/file.txt');
  writeFiles(home.workspace, { 'note.txt': 'mine\n' });
  await home.drain();
  expect(await home.show(id)).toMatchObject({ status: 'waiting', hint: expect.stringContaining('Commit or stash') });
  expect(workingFiles(home.workspace)).toEqual({
    'note.txt': 'mine\n',
    'other.txt': 'one\n',
    'new/deep/file.txt': null,
  });

  home.repo('checkout', '.');
  await home.json('retry', id);
  await killedAt(home, 'update-ref', 'touch .git/HEAD.lock .git/refs/heads/main.lock');
  await home.drain();
  await expectMerged(home, id);
});

test.runIf(FULL)('what stands in the way of a merge is left alone, and the loop says what to do', async () => {
  const home = codeHome(CHANGE, MERGE);
  const id = await approved(home);
  writeFiles(home.workspace, { '.git/info/exclude': 'file.txt\n' });
  for (const name of ['.git/MERGE_HEAD', '.git/refs/heads/main.lock', '.git/index.lock', 'new', 'new/deep/file.txt']) {
    writeFiles(home.workspace, { [name]: '' });
    await home.json('cycle');
    const { status, why, hint } = await home.show(id);
    expect(status).toBe('waiting');
    expect(why).toContain(name.replace('.git/', ''));
    expect(hint).toMatch(/delete|Move|Finish/);
    expect(home.repo('diff', 'HEAD', '--name-only')).toBe('');
    fs.unlinkSync(join(home.workspace, name));
    await home.json('retry', id);
  }
  await home.drain();
  await expectMerged(home, id);
});

test.runIf(FULL)('a merge waits for another loop’s, and does not ask the owner to step in', async () => {
  const home = codeHome(CHANGE, MERGE);
  const id = await approved(home);
  writeFiles(home.workspace, { '.git/index.lock': 'Loop other is landing here.', 'note.txt': '' });
  await home.json('cycle');
  expect(await home.show(id)).toMatchObject({
    why: expect.stringContaining('Loop other is landing'),
    hint: expect.stringMatching(/^It goes again/),
  });
});

test.runIf(FULL)('a ref that has moved over old or empty working files gets no receipt', async () => {
  const home = codeHome(CHANGE, MERGE);
  const id = await approved(home);
  await killedAt(home, 'worktree');
  home.repo('merge', '-q', '--ff-only', `refs/loop/${id}/1`);
  writeFiles(home.workspace, { 'note.txt': '' });
  await home.drain();
  expect(await home.show(id)).toMatchObject({
    status: 'waiting',
    why: expect.stringContaining('note.txt'),
    hint: expect.stringContaining('git restore'),
  });
  home.repo('restore', '--source=HEAD', '--staged', '--worktree', 'note.txt');
  await home.json('retry', id);
  await home.drain();
  await expectMerged(home, id);
});

test.runIf(FULL)(
  'in a submodule’s checkout too, an ignored file is in the way, and a half-done merge is redone',
  async () => {
    const home = codeHome(CHANGE, { workspace: { ...MERGE.workspace, path: '../outer/lib' } });
    const outer = writeFiles(join(home.root, 'outer'), { 'a.txt': 'a\n' });
    const lib = join(outer, 'lib');
    git(outer, 'init', '-q');
    git(outer, '-c', 'protocol.file.allow=always', 'submodule', '-q', 'add', home.workspace, 'lib');
    const id = await approved(home);
    writeFiles(outer, { '.git/modules/lib/info/exclude': 'file.txt\n', 'lib/new/deep/file.txt': 'mine\n' });
    await home.drain();
    expect((await home.show(id)).why).toContain(`untracked files in ${lib}: new/deep/file.txt`);
    fs.rmSync(join(lib, 'new'), { recursive: true });
    await home.json('retry', id);
    await killedAt(home, 'update-ref');
    await home.drain();
    await expectMerged(home, id, lib);
  },
);

test.runIf(FULL)(
  'a merge that git refuses changes no file, and one that is undone loses no skip-worktree file',
  async () => {
    const home = codeHome(`${FIX_NOTE}; echo more | tee -a other.txt a.cfg b.cfg`, MERGE);
    commitAll(writeFiles(home.workspace, { 'a.cfg': 'a\n', 'b.cfg': 'b\n' }));
    home.repo('update-index', '--skip-worktree', 'a.cfg', 'b.cfg', 'other.txt');
    writeFiles(home.workspace, { 'a.cfg': 'mine\n', 'b.cfg': '' });
    fs.chmodSync(join(home.workspace, 'note.txt'), 0o600);
    const read = (...names) => names.map((name) => fs.readFileSync(join(home.workspace, name), 'utf8'));
    const id = await approved(home);
    await home.drain();
    expect((await home.show(id)).status).toBe('waiting');
    expect(read('a.cfg', 'b.cfg', 'other.txt')).toEqual(['mine\n', '', 'one\n']);
    expect(fs.statSync(join(home.workspace, 'note.txt')).mode & 0o777).toBe(0o600);

    writeFiles(home.workspace, { 'a.cfg': 'a\n', 'b.cfg': 'b\n' });
    home.repo('update-index', '--no-skip-worktree', 'a.cfg', 'b.cfg');
    await home.json('retry', id);
    await killedAt(home, 'update-ref');
    await home.drain();
    expect(read('a.cfg', 'other.txt')).toEqual(['a\n', 'one\n']);
  },
);

test.runIf(FULL).each([
  ['has switched to another branch', 'git switch -qc wip'],
  ['has removed the lock and committed', 'rm .git/index.lock; echo x > x; git add x; git commit -qm mine x'],
])('an interrupted merge is cleared up after the owner %s', async (_, script) => {
  const home = codeHome(CHANGE, MERGE);
  const id = await approved(home);
  await killedAt(home, 'read-tree -m -u', 'git "$@"');
  home.repo('-c', `alias.owner=!${script}`, 'owner');
  await home.drain();
  expect((await home.show(id)).status).toBe('done');
  expect(home.repo('show', 'main:note.txt')).toBe('fixed');
  expect(home.repo('status', '--porcelain')).toBe('');
  expect(locksIn(join(home.workspace, '.git'))).toEqual([]);
});

test.runIf(FULL)('the locks of a commit that the owner is making are left alone after an interruption', async () => {
  const home = codeHome(CHANGE, MERGE);
  await approved(home);
  await killedAt(home, 'update-ref');
  writeFiles(home.workspace, { '.git/HEAD.lock': '', '.git/refs/heads/main.lock': `${'1'.repeat(40)}\n` });
  await home.drain();
  expect(locksIn(join(home.workspace, '.git')).sort()).toEqual(['HEAD.lock', 'refs/heads/main.lock']);
});

const LAYOUTS = {
  'converted line endings': (home) => {
    home.repo('config', 'core.autocrlf', 'true');
    fs.rmSync(join(home.workspace, 'note.txt'));
    home.repo('checkout', '.');
  },
  'a split index': (home) => home.repo('update-index', '--split-index'),
  'a sparse checkout': (home) => home.repo('sparse-checkout', 'set', '--no-cone', '/*', '!/kept/'),
};

test.runIf(FULL).each(Object.keys(LAYOUTS))(
  'an interrupted merge of every kind of change is redone, with %s',
  async (layout) => {
    const swaps = 'rm other.txt; mkdir other.txt; echo a > other.txt/a; rm -r folder; ln -s note.txt folder';
    const home = codeHome(`${FIX_NOTE}; ${swaps}; chmod +x tool; echo b > kept/b`, MERGE);
    commitAll(writeFiles(home.workspace, { 'folder/note.txt': 'x\n', tool: 'x\n', 'kept/b': 'x\n' }));
    LAYOUTS[layout](home);
    const id = await approved(home);
    await killedAt(home, 'update-ref');
    await home.drain();
    expect(await home.show(id)).toMatchObject({ status: 'done', output: { commit: home.repo('rev-parse', 'main') } });
    expect(home.repo('status', '--porcelain')).toBe('');
    expect(fs.existsSync(join(home.workspace, 'kept/b'))).toBe(layout !== 'a sparse checkout');
    expect(locksIn(join(home.workspace, '.git'))).toEqual([]);
  },
);
