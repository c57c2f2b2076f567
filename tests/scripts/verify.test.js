import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect } from 'vitest';
import { CLI, git, ROOT, until } from '../support/home.js';
import { commitAll } from '../support/projects.js';
import { sampledTest } from '../support/sampling.js';
import { appends, checkNamed, FIT_SUM, FIX_SUM, reports, testOf, testSome, verdictHome } from '../support/verdicts.js';

/** Commits what the script does to main on a new branch, and leaves that checked out. */
function commitOn(home, branch, script, message = 'fix sum') {
  home.repo('checkout', '-q', '-b', branch, 'main');
  execFileSync('sh', ['-c', script], { cwd: home.workspace });
  return commitAll(home.workspace, message);
}

sampledTest('it passes, fails or holds a branch, with no home and nothing left behind', async () => {
  const home = verdictHome('');
  rmSync(home.dir, { recursive: true });
  const commit = commitOn(home, 'good', FIX_SUM);
  commitOn(home, 'weak', "sed -i 's/, 5)/, -1)/' test/sum.test.js");
  commitOn(home, 'bad', "sed -i 's/a - b/a * b/' src/sum.js");
  const refs = home.repo('for-each-ref');
  const check = ['--check', 'node --test'];

  const good = await home.exits(0, 'verify', 'good', ...check);
  expect(good).toMatchObject({ outcome: 'pass', grade: 'tested', base: home.base, commit, request: 'fix sum' });
  expect(await home.exits(1, 'verify', ...check)).toMatchObject({ outcome: 'fail', grade: 'unproven' });
  const weak = await home.loop('verify', 'weak', ...check);
  expect([weak.code, weak.stdout]).toEqual([3, expect.stringMatching(/^Needs review, unproven.*Held because.*-1/s)]);
  expect([existsSync(home.dir), home.repo('for-each-ref'), home.repo('status', '--porcelain')]).toEqual([
    false,
    refs,
    '',
  ]);
});

testSome(1, {
  async 'a branch is compared with where it left the base, and a commit on the main branch with its parent'() {
    const home = verdictHome('');
    commitOn(home, 'good', FIX_SUM);
    home.repo('checkout', '-q', 'main');
    writeFileSync(join(home.workspace, '.envrc'), 'x');
    commitAll(home.workspace, 'chore: add settings');
    expect(await home.exits(0, 'verify', 'good', '--base', 'main')).toMatchObject({ base: home.base });
    const onMain = await home.start(['verify', '--json'], { cwd: join(home.workspace, 'src') });
    expect(JSON.parse(onMain.stdout)).toMatchObject({ outcome: 'review', base: home.base, workspace: 'app' });
  },

  async 'unpushed commits on the main branch are verified together, and what was left out is said'() {
    const home = verdictHome('');
    home.repo('update-ref', 'refs/remotes/origin/main', home.base);
    for (const name of ['.envrc', 'README.md']) {
      writeFileSync(join(home.workspace, name), 'x');
      commitAll(home.workspace, 'chore: more');
    }
    writeFileSync(join(home.workspace, 'README.md'), 'y');
    const { base, notes } = await home.exits(3, 'verify', '--check', 'true', '--home', join(home.root, 'typo'));
    expect([base, ...notes]).toEqual([
      home.base,
      expect.stringContaining('no home'),
      expect.stringContaining('uncommitted'),
    ]);
  },

  async 'a linked worktree has its workspace’s settings, and its own HEAD'() {
    const home = verdictHome('', { workspace: { require: 'confirmed' } });
    const commit = commitOn(home, 'good', FIX_SUM);
    home.repo('checkout', '-q', 'main');
    home.repo('worktree', 'add', '-q', '../linked', 'good');
    const { stdout } = await home.start(['verify', '--json'], { cwd: join(home.root, 'linked/src') });
    const verdict = JSON.parse(stdout);
    expect(verdict).toMatchObject({ outcome: 'review', workspace: 'app', commit });
    expect(checkNamed(verdict, 'grade').detail).toContain('roles.challenger');
  },

  async 'Ctrl-C gives no verdict’s exit code'() {
    const home = verdictHome('');
    commitOn(home, 'good', FIX_SUM);
    const running = home.start(['verify', '--check', 'touch started; sleep 60']);
    await until(() => spawnSync('find', [home.env.TMPDIR, '-name', 'started']).stdout.length > 0);
    running.child.kill('SIGINT');
    expect((await running).code).toBe(130);
  },

  async 'the request decides whether a test is needed'() {
    const home = verdictHome('', { isGreen: true });
    commitOn(home, 'more', "sed -i 's/a \\* 2/a + a/' src/sum.js", 'Simplify twice');
    expect(await home.exits(0, 'verify')).toMatchObject({ grade: 'unproven' });
    expect(checkNamed(await home.exits(3, 'verify', '--request', 'fix twice'), 'proof').outcome).toBe('review');
  },

  async 'bad input is refused with its cause'() {
    const home = verdictHome('');
    commitOn(home, 'good', FIX_SUM);
    const refusals = [
      [['nowhere'], 'no commit at nowhere'],
      [['good', '--base', 'nowhere'], 'no commit at nowhere'],
      [['main', '--base', 'good'], 'no change to verify'],
      [['main'], 'no parent'],
      [['--check', 'node --test', 'main'], 'main names a commit'],
      [['--base', ''], '--base is empty'],
      [['--workspace', home.env.HOME], 'not in a git repository'],
    ];
    for (const [args, cause] of refusals) expect((await home.error(2, 'verify', ...args)).message).toContain(cause);
    home.repo('branch', '-m', 'main', 'trunk');
    expect((await home.error(2, 'verify')).hint).toContain('--base');
  },

  async 'a challenger is asked and paid for from the home’s budget, unless models are turned off'() {
    const objection = { claim: 'sum(1, 1) is not 2', command: 'node test/ones.test.js' };
    const challenger =
      appends('test/ones.test.js', testOf('ones', 'm.sum(1, 1) === 2')) + reports({ objections: [objection] });
    const policies = { budget: { per_loop_usd: 2, per_day_usd: 2 } };
    const home = verdictHome('', { challenger, policies, agent: { billing: 'metered' } });
    commitOn(home, 'fitted', FIT_SUM, 'Fix sum (#12)');
    expect(await home.exits(0, 'verify', '--no-model')).toMatchObject({ grade: 'tested', cost_usd: 0 });

    const { evidence, cost_usd } = await home.exits(3, 'verify');
    expect([evidence[0].name, cost_usd]).toEqual(['test/ones.test.js', 2]);
    expect(readFileSync(evidence[0].path, 'utf8')).toContain('sum(1, 1)');
    expect(await home.json('cost')).toMatchObject({ challenger: { usd: 2 } });
    expect(checkNamed(await home.exits(0, 'verify'), 'challenger').detail).toContain('budget');
    expect(await home.json('list', '--all')).toEqual([]);
    await home.expectSound();
  },

  async 'the manual’s hook refuses to push a branch that fails, and no other'() {
    const home = verdictHome('');
    const [, hook] = /```sh \.git\/hooks\/pre-push\n(.*?)```/s.exec(
      readFileSync(join(ROOT, 'docs/verdicts.md'), 'utf8'),
    );
    writeFileSync(join(home.workspace, '.git/hooks/pre-push'), hook, { mode: 0o755 });
    const bin = join(home.root, 'bin');
    mkdirSync(bin);
    symlinkSync(CLI, join(bin, 'loop'));
    git(home.root, 'init', '-q', '--bare', 'remote');
    commitOn(home, 'good', FIX_SUM);
    commitOn(home, 'bad', "sed -i 's/a - b/a * b/' src/sum.js");
    const env = { ...home.env, PATH: bin + delimiter + home.env.PATH };
    const push = (ref) => spawnSync('git', ['push', '../remote', ref], { cwd: home.workspace, env }).status;
    expect(['good', 'bad', 'good:other', '+bad:other', ':good'].map(push)).toEqual([0, 1, 0, 1, 0]);
    home.repo('checkout', '-q', 'good');
    home.repo('commit', '-q', '--allow-empty', '-m', 'ci: run again');
    expect(push('good:other')).toBe(0);
  },
});
