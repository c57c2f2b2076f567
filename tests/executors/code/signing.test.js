import { execFileSync, spawn } from 'node:child_process';
import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { createGit } from '../../../agents/capabilities/git.ts';
import { findGitProblem } from '../../../executors/code/git-problems.ts';
import { FULL, scratch, until, writeFiles } from '../../support/home.js';
import { codeHome, commitAll, FIX_NOTE } from '../../support/projects.js';
import { sampledTest } from '../../support/sampling.js';
import { isSigned, signWithGpg, signWithSsh } from '../../support/signing.js';

const slowTest = test.runIf(FULL);
const problemOf = (home, env) => findGitProblem(home.workspace, home.base, createGit({ ...home.env, ...env }));

function writeProgram(folder, name, script) {
  writeFiles(folder, { [name]: `#!/bin/sh\n${script}\n` });
  chmodSync(join(folder, name), 0o755);
  return join(folder, name);
}

sampledTest('a commit is signed with the owner’s ssh key, and again when it is rebased', async () => {
  const home = codeHome(FIX_NOTE, { workspace: { land: 'merge', target: 'main' } });
  signWithSsh(home);
  const { id, output, summary } = await home.fix();
  expect(isSigned(home, output.commit)).toBe(true);
  expect(summary).toContain(output.commit.slice(0, 10));
  await home.json('approve', id);
  const moved = commitAll(writeFiles(home.workspace, { 'other.txt': 'two\n' }));
  await home.drain();
  const landed = await home.show(id);
  expect([landed.status, landed.calls.length]).toEqual(['done', 1]);
  expect(home.repo('rev-parse', 'main', 'main~1').split('\n')).toEqual([landed.output.commit, moved]);
  expect(isSigned(home, 'main')).toBe(true);
  await home.expectSound();
});

slowTest('with gpg, every commit of a follow-up is signed, and the delivered one that it builds on stays', async () => {
  const home = codeHome(`${FIX_NOTE}; echo more >> other.txt`, { workspace: { require: 'unproven' } });
  const GNUPGHOME = signWithGpg(home);
  const first = await home.fix();
  const second = await home.fix('--follow', first.id);
  const commits = home.repo('rev-list', `${home.base}..${second.output.commit}`).split('\n');
  expect(commits).toEqual([second.output.commit, first.output.commit]);
  expect(commits.map((commit) => isSigned(home, commit, { GNUPGHOME }))).toEqual([true, true]);
});

slowTest('a key that is locked while the agent works costs neither the work nor an attempt', async () => {
  const home = codeHome('');
  home.configure({ policies: { retries: { max_attempts: 1 }, sandbox: { mode: 'off' } } });
  const gate = join(home.root, 'gate');
  const script = `touch ${gate}.reached; until [ -e ${gate} ]; do sleep 0.1; done; ${FIX_NOTE}`;
  home.configure({ agents: { agents: { worker: { kind: 'command', command: ['sh', '-c', script] } } } });
  const key = signWithSsh(home);
  const SSH_AUTH_SOCK = join(scratch(), 'agent');
  home.write('.env', `SSH_AUTH_SOCK=${SSH_AUTH_SOCK}\n`);
  const running = home.fix();
  await until(() => existsSync(`${gate}.reached`));
  execFileSync('ssh-keygen', ['-p', '-P', '', '-N', 'open sesame', '-f', key]);
  writeFiles(home.root, { gate: '' });
  const { id, ...waiting } = await running;
  expect(waiting).toMatchObject({ waiting_for: 'setup', hint: expect.stringContaining('ssh-add') });

  const agent = spawn('ssh-agent', ['-D', '-a', SSH_AUTH_SOCK], { stdio: 'ignore' });
  onTestFinished(() => void agent.kill());
  await until(() => existsSync(SSH_AUTH_SOCK));
  const SSH_ASKPASS = writeProgram(home.root, 'ask', 'echo open sesame');
  const env = { ...home.env, SSH_AUTH_SOCK, SSH_ASKPASS, SSH_ASKPASS_REQUIRE: 'force' };
  execFileSync('ssh-add', [key], { env, stdio: 'ignore' });
  await home.json('retry', id);
  await home.drain();
  const { status, attempts, calls, output } = await home.show(id);
  expect([status, attempts, calls.length, isSigned(home, output.branch)]).toEqual(['done', 1, 1, true]);
  await home.expectSound();
});

test('a key that needs its passphrase is found out beforehand, unless these commits need no signature', async () => {
  const home = codeHome('');
  expect(await problemOf(home)).toBeNull();
  signWithSsh(home, 'open sesame');
  expect(await problemOf(home)).toMatchObject({
    waiting_for: 'setup',
    message: expect.stringContaining('passphrase'),
    hint: expect.stringContaining('git config fileloop.gpgSign false'),
  });
  home.repo('config', 'fileloop.gpgSign', 'false');
  expect(await problemOf(home)).toBeNull();
});

slowTest('gpg is given up on, whether it cannot ask for the passphrase or waits for it', async () => {
  const home = codeHome('');
  const GNUPGHOME = signWithGpg(home, 'open sesame');
  expect(await problemOf(home, { GNUPGHOME })).toMatchObject({ hint: expect.stringContaining('gpg-agent') });

  const pidFile = join(home.root, 'pid');
  home.repo('config', 'gpg.program', writeProgram(home.root, 'dialog', `echo $$ > ${pidFile}; exec sleep 600`));
  expect(await problemOf(home)).toMatchObject({ message: expect.stringContaining('gave no answer') });
  const stateOf = (pid) => execFileSync('sh', ['-c', `ps -o stat= -p ${pid} || true`], { encoding: 'utf8' });
  await until(() => !/^\s*[RS]/.test(stateOf(Number(readFileSync(pidFile)))));
});

test.each([
  ['2.31.8', true],
  ['1.99.0', true],
  ['2.32.0', false],
  ['3.0.0 (Apple Git-200)', false],
])('git %s is too old: %s', async (version, isOld) => {
  const home = codeHome('');
  const script = `case "$*" in *" version") echo "git version ${version}";; *) PATH=${home.env.PATH} exec git "$@";; esac`;
  writeProgram(join(home.root, 'bin'), 'git', script);
  const problem = await problemOf(home, { PATH: join(home.root, 'bin') });
  expect(problem?.message).toEqual(
    isOld ? expect.stringContaining(`2.32 or later, and the one on PATH is ${version}`) : undefined,
  );
});
