import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createGit } from '../../../agents/capabilities/git.ts';
import { deserialize } from '../../../agents/store/file-text.ts';
import { describe as describeLanding } from '../../../executors/code/proposal.ts';
import { onGitHub } from '../../support/github.js';
import { FULL, git, writeFiles } from '../../support/home.js';
import { codeHome, commitAll, FIX_NOTE } from '../../support/projects.js';
import { atEachWrite, sampledTest } from '../../support/sampling.js';

async function approved(home, text = 'fix the bug') {
  const { id, waiting_for } = await home.exits(3, 'run', text);
  expect(waiting_for).toBe('approval');
  await home.json('approve', id);
  return id;
}

const merging = (script = FIX_NOTE) => codeHome(script, { workspace: { land: 'merge', target: 'main' } });

sampledTest('a merge waits while the checkout is dirty, then fast-forwards it to the commit that passed', async () => {
  const home = merging();
  const id = await approved(home);
  const { commit } = (await home.show(id)).output;
  home.repo('update-ref', `refs/loop/${id}/1`, home.base);
  writeFiles(home.workspace, { 'other.txt': 'mine\n' });
  await home.drain();
  expect(await home.show(id)).toMatchObject({ status: 'waiting', why: expect.stringContaining('uncommitted changes') });
  home.repo('checkout', '.');
  await home.json('retry', id);
  await home.drain();
  expect([home.repo('rev-parse', 'main'), readFileSync(join(home.workspace, 'note.txt'), 'utf8')]).toEqual([
    commit,
    'fixed\n',
  ]);
  await home.expectSound();
});

sampledTest(
  'when the target moves, the same change is rebased, checked again and lands under the same approval',
  async () => {
    const home = merging();
    const id = await approved(home);
    const moved = commitAll(writeFiles(home.workspace, { 'other.txt': 'two\n' }));
    await home.drain();
    const { status, output, calls } = await home.show(id);
    expect([status, output.base, calls.length, home.repo('rev-parse', 'main')]).toEqual([
      'done',
      moved,
      1,
      output.commit,
    ]);
    await home.expectSound();
  },
);

test('a rebased change that fails its checks does not land', async () => {
  const home = codeHome(FIX_NOTE, {
    workspace: { land: 'merge', checks: ['grep -q fixed note.txt && grep -q one other.txt'] },
  });
  const id = await approved(home);
  const moved = commitAll(writeFiles(home.workspace, { 'other.txt': 'two\n' }));
  await home.drain();
  expect([(await home.show(id)).status, home.repo('rev-parse', 'main')]).toEqual(['failed', moved]);
});

sampledTest(
  'of two loops on one line, the second is made again and needs a new approval; the owner’s files stay',
  async () => {
    const home = merging('echo "fixed $(grep -o "the [a-z]* way")" > note.txt');
    home.repo('checkout', '-qb', 'mine');
    writeFiles(home.workspace, { 'note.txt': 'my edit\n' });
    const ids = [await approved(home, 'fix it the first way'), await approved(home, 'fix it the second way')];
    await home.drain();
    const loops = await Promise.all(ids.map((id) => home.show(id)));
    expect(loops.map(({ status, waiting_for }) => waiting_for ?? status).sort()).toEqual(['approval', 'done']);
    expect(home.repo('rev-parse', 'main')).toBe(loops.find(({ receipt }) => receipt).output.commit);
    expect(readFileSync(join(home.workspace, 'note.txt'), 'utf8')).toBe('my edit\n');
  },
);

test('killed at any write of a landing, it lands once, with no second run and no doubt', async () => {
  const home = merging();
  const id = await approved(home);
  await atEachWrite(home, ['cycle'], { size: 4 }, async (run) => {
    await run();
    await home.drain();
    const { status, attempts, output } = await home.show(id);
    expect([status, attempts, home.repo('rev-list', 'main').split('\n')]).toEqual([
      'done',
      1,
      [output.commit, home.base],
    ]);
    await home.expectSound();
  });
}, 1_800_000);

sampledTest('a push starts from the remote’s target, and follows it if it moves', async () => {
  const home = codeHome(FIX_NOTE, { workspace: { land: 'push' } });
  const { remote } = await onGitHub(home);
  const id = await approved(home);
  const moved = commitAll(writeFiles(home.workspace, { 'other.txt': 'two\n' }));
  home.repo('push', '-q', 'origin', 'main');
  await home.drain();
  expect(git(remote, 'rev-list', 'main').split('\n')).toEqual([(await home.show(id)).output.commit, moved, home.base]);
});

sampledTest(
  '"fix #123" reads the issue through gh, is untrusted, and opens one pull request even if the reply is lost',
  async () => {
    const home = codeHome(`grep -q 'The note is broken' && ${FIX_NOTE}`, { workspace: { land: 'pull-request' } });
    const github = await onGitHub(home, { 'issues/123': { title: 'The note is broken', body: 'Mend it.' } });
    github.dropsReplies = true;
    const id = await approved(home, 'fix #123');
    await home.drain();
    const { status, untrusted, output, receipt } = await home.show(id);
    expect([status, untrusted, receipt.known_by]).toEqual(['done', true, 'reconciling']);
    expect(github.pulls).toMatchObject([{ repository: 'acme/app', head: `acme:${output.branch}`, base: 'main' }]);
    expect(git(github.remote, 'rev-parse', output.branch)).toBe(output.commit);
  },
);

test.runIf(FULL)(
  'from a fork, the branch goes to the fork and one pull request to the repository that the approval names',
  async () => {
    const home = codeHome(FIX_NOTE, { workspace: { land: 'pull-request' } });
    const github = await onGitHub(home, {}, { fork: 'me/app' });
    github.dropsReplies = true;
    const { id } = await home.exits(3, 'run', 'fix the bug');
    expect((await home.loop('show', id)).stdout).toContain('against main of acme/app');
    await home.json('approve', id);
    await home.drain();
    const { status, output, receipt } = await home.show(id);
    expect([status, receipt.known_by]).toEqual(['done', 'reconciling']);
    expect(github.pulls).toMatchObject([{ repository: 'acme/app', head: `me:${output.branch}` }]);
    expect(git(github.remote, 'rev-parse', output.branch)).toBe(output.commit);
  },
);

test.runIf(FULL)('what an earlier release asked approval for is described as it was then', async () => {
  const home = codeHome(FIX_NOTE, { workspace: { land: 'pull-request' } });
  await onGitHub(home, {}, { fork: 'me/app' });
  const { id } = await home.exits(3, 'run', 'fix the bug');
  const read = (kind) => {
    const path = `records/${id}/1.${kind}.json`;
    return deserialize(path, home.read(`state/${path}`));
  };
  const [action, { outcome, effect }] = [read('action'), read('result')];
  // A record has no copy of the workspace's settings.
  action.workspace.settings.land = 'pull-request';
  const { namesPullRepository: _, ...releasedPlan } = action.plan;
  const { pull_repository, ...releasedBinds } = effect.binds;
  const tools = { git: createGit(home.env), artifacts: { save: async () => {} }, secrets: { redact: (text) => text } };
  const { binds } = await describeLanding({ ...action, plan: releasedPlan }, outcome, tools);
  expect([pull_repository, binds]).toEqual(['acme/app', releasedBinds]);
});
