import { existsSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { foldersOn } from '../../../agents/base/programs.ts';
import { createGit } from '../../../agents/capabilities/git.ts';
import { uploadLfsObjects } from '../../../executors/code/lfs-upload.ts';
import { onGitHub } from '../../support/github.js';
import { FULL, git, scratch, writeFiles } from '../../support/home.js';
import { codeHome, commitAll, FIX_NOTE } from '../../support/projects.js';
import { atEachWrite, sampledTest } from '../../support/sampling.js';
import { serve } from '../../support/server.js';

const slowTest = test.runIf(FULL);
const FILTER = {
  clean: 'git-lfs clean -- %f',
  smudge: 'git-lfs smudge -- %f',
  process: 'git-lfs filter-process',
  required: 'true',
};

/** Its agent changes one file in LFS and adds another. */
function lfsHome(land) {
  const script = `${FIX_NOTE}; printf new > logo.bin; printf added > icon.bin`;
  const home = codeHome(script, { workspace: { land, target: 'main' } });
  for (const [key, value] of Object.entries(FILTER)) home.repo('config', `filter.lfs.${key}`, value);
  const files = { '.gitattributes': '*.bin filter=lfs diff=lfs merge=lfs -text\n', 'logo.bin': 'old' };
  home.base = commitAll(writeFiles(home.workspace, files));
  return home;
}

function addRemote(home) {
  const remote = join(home.root, 'remote.git');
  git(home.root, 'init', '-q', '--bare', '-b', 'main', remote);
  home.repo('remote', 'add', 'origin', `file://${remote}`);
  home.repo('lfs', 'push', 'origin', 'main');
  home.repo('push', '-q', 'origin', 'main');
  return remote;
}

async function approved(home) {
  const { id } = await home.exits(3, 'run', 'fix the bug');
  await home.json('approve', id);
  return id;
}

const picturesIn = (folder) => ['logo.bin', 'icon.bin'].map((name) => readFileSync(join(folder, name), 'utf8'));

function cloneOf(remote) {
  const clone = scratch();
  const settings = Object.entries(FILTER).flatMap(([key, value]) => ['-c', `filter.lfs.${key}=${value}`]);
  git(clone, 'clone', '-q', ...settings, `file://${remote}`, '.');
  return clone;
}

const picturesInClone = (remote) => picturesIn(cloneOf(remote));

/** A PATH with every program of the present one but git-lfs. */
function pathWithoutLfs() {
  const bin = scratch();
  const linked = new Set(['git-lfs']);
  for (const folder of foldersOn(process.env.PATH).filter((each) => existsSync(each))) {
    for (const name of readdirSync(folder).filter((each) => !linked.has(each))) {
      symlinkSync(join(folder, name), join(bin, name));
      linked.add(name);
    }
  }
  return bin;
}

sampledTest('a push delivers the files, and not only their pointers', async () => {
  const home = lfsHome('push');
  const remote = addRemote(home);
  const id = await approved(home);
  await home.drain();
  expect((await home.show(id)).status).toBe('done');
  expect(git(remote, 'show', 'main:logo.bin')).toContain('oid sha256:');
  expect(picturesInClone(remote)).toEqual(['new', 'added']);
});

slowTest.each(['push', 'merge'])(
  'without git-lfs a %s waits and says so, and then delivers real files',
  async (land) => {
    const home = lfsHome(land);
    const remote = addRemote(home);
    const id = await approved(home);
    await home.start(['cycle', '--until-idle'], { env: { PATH: pathWithoutLfs() } });
    expect(await home.show(id)).toMatchObject({
      status: 'waiting',
      why: expect.stringContaining('git-lfs is not on PATH'),
    });
    expect([git(remote, 'rev-parse', 'main'), home.repo('rev-parse', 'main')]).toEqual([home.base, home.base]);
    await home.json('retry', id);
    await home.drain();
    expect(await home.show(id)).toMatchObject({ status: 'done', attempts: 1 });
    expect(land === 'push' ? picturesInClone(remote) : picturesIn(home.workspace)).toEqual(['new', 'added']);
    expect(home.repo('status', '--porcelain')).toBe('');
  },
);

slowTest('while the LFS server refuses, no branch is pushed and no pull request is opened', async () => {
  const home = lfsHome('pull-request');
  const github = await onGitHub(home);
  const uploads = [];
  let isFull = true;
  const server = await serve((request, response) => {
    if (request.method === 'PUT') {
      uploads.push({ content: String(request.body), branches: git(github.remote, 'branch', '--list', 'loop/*') });
      return response.end();
    }
    if (!request.url.endsWith('/batch')) return response.json({}, 404);
    if (isFull) return response.json({ message: 'This repository is over its data quota.' }, 422);
    const actions = { upload: { href: `${server.url}/upload` } };
    return response.json({ objects: JSON.parse(request.body).objects.map((object) => ({ ...object, actions })) });
  });
  home.repo('config', 'lfs.url', server.url);
  home.repo('fetch', '-q', 'origin');
  const id = await approved(home);
  await home.drain();
  expect(await home.show(id)).toMatchObject({ status: 'waiting', why: expect.stringContaining('data quota') });
  expect([github.pulls, git(github.remote, 'branch', '--list', 'loop/*')]).toEqual([[], '']);
  isFull = false;
  await home.json('retry', id);
  await home.drain();
  expect([(await home.show(id)).status, github.pulls.length]).toEqual(['done', 1]);
  expect(uploads.map(({ content, branches }) => content + branches).sort()).toEqual(['added', 'new']);
});

slowTest(
  'killed at any write of a push, the files arrive once the loop is done',
  async () => {
    const home = lfsHome('push');
    const remote = addRemote(home);
    const id = await approved(home);
    function reset() {
      git(remote, 'update-ref', 'refs/heads/main', home.base);
      rmSync(join(remote, 'lfs'), { recursive: true, force: true });
    }
    await atEachWrite(home, ['cycle'], { every: 5, reset }, async (run) => {
      await run();
      if (git(remote, 'rev-parse', 'main') !== home.base) expect(picturesInClone(remote)).toEqual(['new', 'added']);
      await home.drain();
      expect([(await home.show(id)).status, ...picturesInClone(remote)]).toEqual(['done', 'new', 'added']);
    });
  },
  1_800_000,
);

slowTest('a push does not need the files that others have pushed since, and that this clone lacks', async () => {
  const home = lfsHome('push');
  const remote = addRemote(home);
  const id = await approved(home);
  const theirs = cloneOf(remote);
  for (const content of ['first', 'second']) commitAll(writeFiles(theirs, { 'theirs.bin': content }));
  git(theirs, 'push', '-q', 'origin', 'main');
  await home.drain();
  expect(await home.show(id)).toMatchObject({ status: 'done' });
  expect(picturesInClone(remote)).toEqual(['new', 'added']);
});

slowTest('a change may bring back a file that only the remote has', async () => {
  const home = lfsHome('push');
  await onGitHub(home);
  // The server has every object, and so asks for none.
  const server = await serve(({ url, body }, response) =>
    url.endsWith('/batch') ? response.json({ objects: JSON.parse(body).objects }) : response.json({}, 404),
  );
  home.repo('config', 'lfs.url', server.url);
  const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${'a'.repeat(64)}\nsize 5\n`;
  const commit = commitAll(writeFiles(home.workspace, { 'old.bin': pointer }));
  expect(await uploadLfsObjects(home.workspace, 'origin', { base: home.base, commit }, createGit(home.env))).toBeNull();
  expect(server.requests.map(({ body }) => String(body)).join()).toContain('a'.repeat(64));
});
