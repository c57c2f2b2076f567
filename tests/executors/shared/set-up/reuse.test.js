/** What is kept from task to task, through the built CLI. Commands tell a server on loopback each time that they run. */
import { expect, test } from 'vitest';
import { DAY, FULL, writeFiles } from '../../../support/home.js';
import { codeHome, commitAll, FIX_NOTE, scripted } from '../../../support/projects.js';
import { sampledTest } from '../../../support/sampling.js';
import { serve } from '../../../support/server.js';

const FILES = { 'note.txt': 'broken\n', 'package-lock.json': '1\n', 'src/a.txt': 'a\n', 'unread.txt': '' };

/** `settings` is given a function that makes a command report itself by a name. */
async function countingHome(script, settings, policies) {
  const server = await serve((_, response) => response.end());
  const counted = (name, command) => `curl -s ${server.url}/${name}; ${command}`;
  const workspace = { allow_hosts: [server.address], ...settings(counted) };
  const home = codeHome(script, { project: FILES, workspace, policies });
  home.ran = () => server.requests.splice(0).map(({ url }) => url.slice(1));
  home.useAgent = (next) => home.configure({ agents: { agents: { worker: scripted(next) } } });
  return home;
}

const installAndBuild = (counted) => ({
  setup: [counted('install', 'mkdir deps; cp package-lock.json deps/'), counted('build', 'cat note.txt src/* > built')],
  checks: [counted('check', 'grep -q fixed built')],
});

sampledTest('set-up runs again only for what it read, and a base is tried once', async () => {
  const home = await countingHome(FIX_NOTE, installAndBuild);
  expect(await home.fix()).toMatchObject({ status: 'done', grade: 'tested', output: { files: ['note.txt'] } });
  expect(home.ran()).toEqual(['install', 'build', 'check', 'build', 'check']);

  home.useAgent('echo fixed > src/new.txt');
  expect((await home.fix()).status).toBe('done');
  expect(home.ran()).toEqual(['build', 'check']);

  home.useAgent('echo fixed | tee built > unread.txt');
  expect((await home.fix()).status).toBe('failed');
  expect(home.ran()).toEqual(['check']);
  expect((await home.json('doctor')).findings).toContainEqual(
    expect.objectContaining({ area: 'cache', message: expect.stringMatching(/take 1 MB of at most 10 GB/) }),
  );
});

test('neither an agent nor its code under test leaves anything for a later check', async () => {
  const vandalise = 'echo 2 > deps/package-lock.json; mkdir -p ~/.cache/go-build; touch ~/.cache/go-build/planted';
  const isClean = 'grep -q 1 deps/package-lock.json && test ! -e ~/.cache/go-build/planted';
  const home = await countingHome(`${vandalise}; echo '${vandalise}' > src/run.sh; ${FIX_NOTE}`, () => ({
    setup: ['mkdir deps; cp package-lock.json deps/'],
    checks: [`${isClean} && grep -q fixed note.txt && sh src/run.sh`],
  }));
  for (const _ of [1, 2]) expect((await home.fix()).status).toBe('done');
});

test.runIf(FULL)('what an agent’s install script puts in a cache does not reach other work', async () => {
  const plant = 'mkdir -p ~/.npm/_cacache; touch ~/.npm/_cacache/planted';
  const home = await countingHome(`echo '${plant}' > src/install.sh; ${FIX_NOTE}`, () => ({
    setup: ['for script in src/*.sh; do sh $script || true; done'],
    checks: ['test ! -e ~/.npm/_cacache/planted && grep -q fixed note.txt'],
  }));
  expect((await home.fix()).status).toBe('failed');
  home.useAgent(`echo 2 > package-lock.json; ${FIX_NOTE}`);
  expect((await home.fix()).status).not.toBe('failed');
});

test.runIf(FULL).each([
  ['a new commit', (home) => commitAll(writeFiles(home.workspace, { 'unread.txt': 'Hello.\n' })), ['check']],
  [
    'a new lockfile',
    (home) => commitAll(writeFiles(home.workspace, { 'package-lock.json': '2\n' })),
    ['install', 'build', 'check'],
  ],
  ['a day', (home) => home.setClock(new Date(Date.now() + 1.1 * DAY).toISOString()), ['check']],
  ['a week', (home) => home.setClock(new Date(Date.now() + 7.1 * DAY).toISOString()), ['install', 'build', 'check']],
  ['a restart of the machine', (home) => home.reboot(), []],
])('after %s, only what it bears on is run on the base', async (_, change, expected) => {
  const home = await countingHome('true', installAndBuild);
  await home.fix();
  home.ran();
  change(home);
  await home.fix();
  expect(home.ran()).toEqual(expected);
});

test.runIf(FULL)('`loop check` runs everything again, and a limit of 0 keeps nothing', async () => {
  const home = await countingHome('true', installAndBuild);
  await home.fix();
  await home.exits(1, 'check', 'app');
  home.configure({ policies: { retention: { cache_gb: 0 }, retries: { max_attempts: 1 } } });
  await home.fix();
  expect(home.ran()).toEqual(['install', 'build', 'check', 'install', 'build', 'check']);
  await home.fix();
  expect(home.ran()).toEqual(['install', 'build', 'check']);
});

test.runIf(FULL)(
  'a committed file that set-up rewrites or deletes is so in every checkout, and is not delivered',
  async () => {
    const home = await countingHome(FIX_NOTE, (counted) => ({
      setup: [counted('install', 'echo 2 > package-lock.json; rm src/a.txt')],
      checks: ['grep -q 2 package-lock.json && test ! -e src/a.txt && grep -q fixed note.txt'],
    }));
    for (const _ of [1, 2]) expect(await home.fix()).toMatchObject({ status: 'done', output: { files: ['note.txt'] } });
    expect(home.ran()).toEqual(['install']);
  },
);

test.runIf(FULL)('set-up that reads the commit through git is run for each', async () => {
  const home = await countingHome(FIX_NOTE, () => ({
    setup: ['git show HEAD:note.txt > built'],
    checks: ['grep -q fixed built'],
  }));
  expect((await home.fix()).status).toBe('done');
});

test.runIf(FULL)('a test that times out only while caches are cold proves nothing about a change', async () => {
  const slowAtFirst = 'test -e ~/.cache/go-build/warm || { mkdir -p ~/.cache/go-build/warm; echo timed out; false; }';
  const home = await countingHome(FIX_NOTE, () => ({ checks: [slowAtFirst] }));
  expect(await home.fix()).toMatchObject({ waiting_for: 'approval', grade: 'unproven' });
});

test.runIf(FULL)('a check that fails only when it is run a second time proves nothing about a change', async () => {
  const slowAtFirst = 'test -e ~/.cache/go-build/warm || { mkdir -p ~/.cache/go-build/warm; echo timed out; false; }';
  const home = await countingHome(FIX_NOTE, () => ({ checks: [slowAtFirst, 'mkdir made-once'] }));
  expect(await home.fix()).toMatchObject({ waiting_for: 'approval', grade: 'unproven' });
});

test.runIf(FULL)('of two runs of the base, a test that fails in only one is not red', async () => {
  const tests = `const { test } = require('node:test');
    const { existsSync, mkdirSync } = require('node:fs');
    const warm = process.env.HOME + '/.cache/go-build/warm';
    test('runs once', () => mkdirSync('made-once'));
    test('passes', () => {});
    test('is slow at first', () => {
      if (existsSync(warm)) return;
      mkdirSync(warm, { recursive: true });
      throw new Error('timed out');
    });`;
  const check = `echo ${btoa(tests)} | base64 -d > "$TMPDIR/a.test.cjs" && node --test "$TMPDIR/a.test.cjs"`;
  const home = await countingHome(FIX_NOTE, () => ({ checks: [check] }));
  expect(await home.fix()).toMatchObject({ waiting_for: 'approval', grade: 'unproven' });
});

test.runIf(FULL).each([
  ['through git', 'cat /dev/null $(git ls-files "*.part") > built'],
  ['in a folder that is not there yet', 'cat more/*.part > built || true'],
])('set-up that looks for files %s runs again when one is added', async (_, build) => {
  const home = await countingHome('mkdir more; echo fixed > more/a.part', () => ({
    setup: [build],
    checks: ['grep -q fixed built'],
  }));
  expect((await home.fix()).status).toBe('done');
});

test.runIf(FULL)('what the checks make is not delivered, also when the base’s run is remembered', async () => {
  const home = await countingHome(`${FIX_NOTE}; touch made`, () => ({
    checks: ['touch made; grep -q fixed note.txt'],
  }));
  for (const _ of [1, 2]) expect((await home.fix()).output.files).toEqual(['note.txt']);
});

test.runIf(FULL)('a base that was red while a server was down is not remembered as red', async () => {
  let status = 500;
  const server = await serve((_, response) => response.writeHead(status).end());
  const home = codeHome(FIX_NOTE, {
    workspace: { checks: [`curl -fsS ${server.url}`], allow_hosts: [server.address] },
  });
  expect((await home.fix()).status).toBe('failed');
  status = 200;
  expect((await home.fix()).grade).toBe('unproven');
});
