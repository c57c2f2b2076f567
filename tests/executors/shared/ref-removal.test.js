import * as fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createGit } from '../../../agents/capabilities/git.ts';
import { RefRemoval } from '../../../executors/shared/ref-removal.ts';
import { Refs } from '../../../executors/shared/refs.ts';
import { git, scratch, writeFiles } from '../../support/home.js';
import { Disk, powerTest } from '../../support/power.js';
import { commitAll } from '../../support/projects.js';

const REMOVALS = {
  branch: (removal) => removal.removeBranch('old/work'),
  ref: (removal) => removal.removeRefs(['refs/heads/old/work']),
};
const LOCKS = ['packed-refs.lock', 'packed-refs.new', 'refs/heads/old/work.lock'];

function repositoryIn(parent) {
  const folder = writeFiles(join(parent, 'work'), { 'note.txt': 'note\n' });
  git(folder, 'init', '-q');
  commitAll(folder);
  git(folder, 'branch', 'old/work');
  return folder;
}

function leftOverIn(folder) {
  const names = fs.readdirSync(join(folder, '.git'), { recursive: true });
  return names.filter((name) => /\.lock$|\.new$|removing/.test(name)).sort();
}

const openRemoval = async (folder, loop, tool = createGit()) =>
  RefRemoval.open(await Refs.open(folder, tool), loop, tool);

/** Begins a removal that gets no further than taking git's locks. */
async function interruptRemoval(folder, loop) {
  const attempt = async () => {
    for (const lock of LOCKS) fs.writeFileSync(join(folder, '.git', lock), '');
    throw new Error('interrupted');
  };
  const removal = await openRemoval(folder, loop, { ...createGit(), attempt });
  await expect(REMOVALS.ref(removal)).rejects.toThrow('interrupted');
}

for (const [kind, remove] of Object.entries(REMOVALS)) {
  powerTest(`a ${kind} that was removed stays so after a power cut, and git’s locks do not come back`, async () => {
    const disk = new Disk();
    const folder = repositoryIn(disk.folder);
    git(folder, 'pack-refs', '--all');
    disk.flush();
    await remove(await openRemoval(folder, 'one'));
    await disk.cut();
    expect(leftOverIn(folder)).toEqual([]);
    expect(git(folder, 'branch', '--list', 'old/*')).toBe('');
  });
}

test('the locks of an interrupted removal are cleared by the same loop, and by no other', async () => {
  const folder = repositoryIn(scratch());
  await interruptRemoval(folder, 'one');
  await openRemoval(folder, 'another');
  expect(leftOverIn(folder)).toEqual(expect.arrayContaining(LOCKS));

  const removal = await openRemoval(folder, 'one');
  expect(leftOverIn(folder)).toEqual([]);
  await removal.removeBranch('old/work');
  expect(git(folder, 'branch', '--list', 'old/*')).toBe('');
});

test('a lock from before the interrupted removal, or from long after, is left alone', async () => {
  const folder = repositoryIn(scratch());
  await interruptRemoval(folder, 'one');
  const now = Date.now() / 1000;
  fs.utimesSync(join(folder, '.git/refs/heads/old/work.lock'), now - 3600, now - 3600);
  fs.utimesSync(join(folder, '.git/packed-refs.lock'), now + 3600, now + 3600);
  await openRemoval(folder, 'one');
  expect(leftOverIn(folder)).toEqual(['packed-refs.lock', 'refs/heads/old/work.lock']);
});

test('if git alone is killed, its locks are cleared at once', async () => {
  const folder = repositoryIn(scratch());
  const real = createGit();
  // An alias runs as a child of git, so it can take the locks and then kill git.
  const alias = `alias.die=!cd .git && sleep 0.05 && touch ${LOCKS.join(' ')} && kill -KILL $PPID`;
  const attempt = () => real.attempt(folder, ['-c', alias, 'die']);
  const removal = await openRemoval(folder, 'one', { ...real, attempt });
  await REMOVALS.ref(removal);
  expect(git(folder, 'branch', '--list', 'old/*')).toContain('old/work');
  expect(leftOverIn(folder)).toEqual([]);
});

test('a lock that makes git refuse is someone else’s, and is left alone', async () => {
  const folder = repositoryIn(scratch());
  const real = createGit();
  const attempt = (...args) => {
    fs.writeFileSync(join(folder, '.git/packed-refs.lock'), '');
    return real.attempt(...args);
  };
  const removal = await openRemoval(folder, 'one', { ...real, attempt });
  await REMOVALS.ref(removal);
  expect(leftOverIn(folder)).toEqual(['packed-refs.lock']);
});

test('removing a branch does not rewrite the config file, which git would not flush', async () => {
  const folder = repositoryIn(scratch());
  const inodeOfConfig = () => fs.statSync(join(folder, '.git/config')).ino;
  const before = inodeOfConfig();
  await REMOVALS.branch(await openRemoval(folder, 'one'));
  expect([git(folder, 'branch', '--list', 'old/*'), inodeOfConfig()]).toEqual(['', before]);
});

test.each([
  ['checked out', []],
  ['being rebased', [['-c', 'sequence.editor=echo break >', 'rebase', '-qi', '--root']]],
  [
    'to be moved by the rebase of another',
    [
      ['checkout', '-qb', 'mine'],
      ['-c', 'sequence.editor=echo break >>', 'rebase', '-qi', '--update-refs', '--root'],
    ],
  ],
  [
    'being bisected',
    [
      ['bisect', 'start'],
      ['checkout', '-q', '--detach'],
    ],
  ],
])('a branch that is %s in another worktree is left', async (_, commands) => {
  const folder = repositoryIn(scratch());
  const other = join(folder, '../other');
  git(folder, 'worktree', 'add', '-q', other, 'old/work');
  for (const command of commands) git(other, ...command);
  await REMOVALS.branch(await openRemoval(folder, 'one'));
  expect(git(folder, 'for-each-ref', 'refs/heads/old')).toContain('old/work');
});
