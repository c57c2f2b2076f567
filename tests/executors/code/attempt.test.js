import { chmodSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FULL, MINUTE, writeFiles } from '../../support/home.js';
import { codeHome, commitAll, FIX_NOTE, NOTE_CHECK, scripted } from '../../support/projects.js';
import { sampledTest } from '../../support/sampling.js';

const detailsOf = ({ checks }) => checks.map(({ detail }) => detail).join('\n');

test('a fix lands as a branch, and a dirty checkout is warned of and left alone', async () => {
  const home = codeHome(`cat > brief.txt; ${FIX_NOTE}`);
  writeFiles(home.workspace, { 'other.txt': 'mine\n' });
  const { id, notes } = await home.json('enqueue', 'Fix the note, please');
  expect(notes).toEqual([
    expect.stringContaining(home.base.slice(0, 10)),
    expect.stringContaining(NOTE_CHECK),
    expect.stringContaining('uncommitted'),
  ]);
  await home.json('cycle');

  const { status, output, diff, calls } = await home.json('show', id, '--diff');
  expect([status, output.branch, output.files]).toEqual([
    'done',
    `loop/${id}-fix-the-note-please`,
    ['brief.txt', 'note.txt'],
  ]);
  expect(home.repo('rev-parse', output.branch)).toBe(output.commit);
  expect(home.repo('show', `${output.commit}:brief.txt`)).toMatch(/Fix the note, please[\s\S]*grep -q fixed/);
  expect(diff).toContain('-broken\n+fixed');
  expect(calls).toMatchObject([{ name: 'worker', cost: 'unpriced' }]);
  expect([home.repo('status', '--porcelain'), home.repo('rev-parse', 'HEAD')]).toEqual(['M other.txt', home.base]);
  await home.expectSound();
});

sampledTest('the verdict says when a fix is unproven, proven by a new test, or unchecked', async () => {
  expect(detailsOf(await codeHome(FIX_NOTE).fix('--check', 'true'))).toContain('no test fails without this change');
  const proven = codeHome(`${FIX_NOTE}; mkdir tests; echo 'grep -q fixed note.txt' > tests/new.sh`);
  expect(detailsOf(await proven.fix('--check', 'cat tests/*.sh | sh'))).toContain(
    'The base’s code fails the new tests in tests/new.sh',
  );
  const unchecked = codeHome(FIX_NOTE, { workspace: { checks: undefined } });
  const { id, waiting_for } = await unchecked.fix();
  expect(waiting_for).toBe('approval');
  await unchecked.json('approve', id);
  expect((await unchecked.drain()).steps).toMatchObject([{ status: 'done' }]);
});

test.runIf(FULL)('a new test that never ends on the base proves the fix', { timeout: 5 * MINUTE }, async () => {
  const endless = 'until grep -q fixed note.txt; do sleep 1; done';
  const home = codeHome(`${FIX_NOTE}; mkdir tests; echo '${endless}' > tests/new.sh`);
  const loop = await home.fix('--check', 'cat tests/*.sh | sh');
  expect([loop.status, loop.grade]).toEqual(['done', 'tested']);
  expect(detailsOf(loop)).toMatch(/With the new tests in tests\/new.sh, the base’s code had not ended after \d+ s/);
});

sampledTest('--repeat reports both sides', async () => {
  const flaky = 'grep -q fixed note.txt || { echo >> "$HOME/runs"; test $(wc -l < "$HOME/runs") != 2; }';
  expect(detailsOf(await codeHome(FIX_NOTE).fix('--check', flaky, '--repeat', '3'))).toContain(
    'base failed 1 of 3, now 0 of 3',
  );
});

test('a secret in the diff blocks at once, and a protected path or a rule holds for review', async () => {
  const leaking = codeHome(
    `${FIX_NOTE}; echo ghp_$(printf 'a1%.0s' $(seq 18)) > key.txt; echo 'key.txt -diff' > .gitattributes`,
    { policies: { retries: {} } },
  );
  expect(await leaking.fix()).toMatchObject({
    status: 'failed',
    attempts: 1,
    why: expect.stringContaining('key.txt holds a GitHub token'),
  });
  const rules = [{ when: { changed: '*.txt' }, then: 'review', why: 'prose' }];
  const { approval } = await codeHome(FIX_NOTE, { workspace: { protect: ['note.txt'] }, policies: { rules } }).fix();
  expect(approval.reasons).toEqual([
    expect.stringContaining('only with its changes to note.txt'),
    'It changes the protected note.txt.',
    'Held by policy: prose (note.txt)',
  ]);
});

sampledTest('failed work is kept, and a note or a follow-up goes on from it', async () => {
  const home = codeHome(`if grep -q 'the other half'; then ${FIX_NOTE}; else date +%N >> half.txt; fi`);
  const { id, hint } = await home.fix();
  expect(hint).toContain(`refs/loop/${id}/1`);
  await home.json('retry', id, '--note', 'do the other half');
  await home.drain();
  expect((await home.show(id)).output.files).toEqual(['half.txt', 'note.txt']);
  const next = await home.json('run', 'one more line', '--follow', id);
  expect(home.repo('show', `${next.output.commit}:half.txt`).split('\n')).toHaveLength(2);
});

sampledTest('`run --follow` first runs the code task that it has to wait for', async () => {
  const home = codeHome(`${FIX_NOTE}; date +%N >> runs.txt`);
  const first = await home.enqueue('fix the note', '--workspace', 'app');
  const { stdout } = await home.loop('run', 'one more line', '--follow', first, '--json');
  expect((await home.show(first)).status).toBe('done');
  expect(JSON.parse(stdout).attempts).toBeGreaterThan(0);
});

sampledTest('of two workspaces in one folder, a task lands as the one that it names says', async () => {
  const home = codeHome(FIX_NOTE);
  const app = { path: home.workspace, checks: [NOTE_CHECK] };
  home.configure({ loops: { workspaces: { trunk: { ...app, land: 'merge' }, app } } });
  expect(await home.fix('--workspace', 'app')).toMatchObject({
    status: 'done',
    output: { branch: expect.stringMatching(/^loop\//) },
  });
  expect(home.repo('rev-parse', 'HEAD')).toBe(home.base);
});

test('a failed check is in the next attempt’s brief', async () => {
  const home = codeHome(`if grep -q 'did not count'; then ${FIX_NOTE}; else echo wrong > note.txt; fi`, {
    policies: { retries: { backoff: '0s' } },
  });
  expect(await home.fix()).toMatchObject({ status: 'done', attempts: 2 });
});

test('work that cannot be committed is kept as files', async () => {
  const home = codeHome(FIX_NOTE);
  writeFileSync(join(home.workspace, '.git/refs/loop'), `${home.base}\n`);
  const { failure } = await home.fix();
  expect(readFileSync(join(/kept in (\S+)\./.exec(failure.hint)[1], 'note.txt'), 'utf8')).toBe('fixed\n');
});

test('set-up, copied files and variables make a checkout ready, and stay out of the commit', async () => {
  const workspace = {
    base: 'old',
    setup: ['cp local.cfg made.cfg'],
    copy: ['local.cfg'],
    env: { MODE: 'test' },
    checks: ['test -f made.cfg -a $MODE = test && grep -q fixed note.txt'],
  };
  const home = codeHome(FIX_NOTE, { workspace });
  home.repo('branch', 'old');
  writeFiles(home.workspace, { 'new.txt': '' });
  commitAll(home.workspace);
  writeFiles(home.workspace, { 'local.cfg': 'x' });
  expect((await home.fix()).output).toMatchObject({ files: ['note.txt'], base: home.base });
});

sampledTest('a toolchain under a version manager works, and a denied path waits for set-up and is named', async () => {
  const home = codeHome(FIX_NOTE);
  writeFiles(home.env.HOME, {
    '.tools/v1/bin/lint': '#!/bin/sh\ncat "$(dirname "$0")/../lib/rules"\n',
    '.tools/v1/lib/rules': '',
    'data/set.txt': '',
  });
  chmodSync(join(home.env.HOME, '.tools/v1/bin/lint'), 0o755);
  home.env.PATH = `${home.env.HOME}/.tools/v1/bin:${home.env.PATH}`;
  const app = { path: '../work', require: 'unproven', checks: ['lint', `cat ${home.env.HOME}/data/set.txt`] };
  home.configure({ loops: { workspaces: { app } } });

  const denied = `reading ${home.env.HOME}/data/set.txt (add it to allow_read)`;
  expect((await home.exits(1, 'check', 'app')).commands).toMatchObject([{ exit_code: 0 }, { denied: [denied] }]);
  expect(await home.fix()).toMatchObject({
    waiting_for: 'setup',
    attempts: 0,
    calls: [],
    why: expect.stringContaining(denied),
  });
  home.configure({ loops: { workspaces: { app: { ...app, allow_read: ['~/data'] } } } });
  expect((await home.drain()).steps.at(-1).status).toBe('done');
});

test('with no agent, or no sandbox, a loop waits and says what to do', async () => {
  const home = codeHome(FIX_NOTE, { agents: { agents: {} } });
  const { id, hint } = await home.fix();
  expect(hint).toContain('loop init --agent');
  const bin = writeFiles(join(home.root, 'bin'), { bwrap: '#!/bin/sh\necho no namespaces >&2; exit 1' });
  chmodSync(join(bin, 'bwrap'), 0o755);
  home.env.PATH = `${bin}:${home.env.PATH}`;
  home.configure({ agents: { agents: { worker: scripted(FIX_NOTE) } } });
  await home.drain();
  expect(await home.show(id)).toMatchObject({ waiting_for: 'setup', why: expect.stringContaining('no namespaces') });
  home.configure({ policies: { sandbox: { mode: 'off' } } });
  expect((await home.drain()).steps.at(-1).status).toBe('done');
  expect(existsSync(join(home.workspace, '.git/worktrees'))).toBe(false);
});
