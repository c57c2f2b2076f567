import { execFile } from 'node:child_process';
import { cpSync, existsSync, readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { FULL, git, Home, QUESTION, ROOT, scratch } from '../support/home.js';
import { commitAll } from '../support/projects.js';
import { sampledTest } from '../support/sampling.js';

/** What `npm test` sets for its own run. The settings that say where packages come from are kept. */
const INHERITED_VARIABLE = /^npm_(?!config_(registry|cache|userconfig))|^LOOP_/i;
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !INHERITED_VARIABLE.test(name)));

const npm = (cwd, ...args) => promisify(execFile)('npm', ['--prefer-offline', '--no-audit', ...args], { cwd, env });

/** `npm start` needs none of these. */
const DEVELOPMENT_PACKAGES = ['vitest', '@biomejs/biome', '@temporalio/client', '@temporalio/worker', 'typescript'];

/** The working files as a fresh repository, with nothing installed or built. */
function freshClone() {
  const clone = scratch();
  const files = git(ROOT, 'ls-files', '--cached', '--others', '--exclude-standard').split('\n');
  for (const file of files) {
    if (existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(clone, file));
  }
  git(clone, 'init', '-q');
  commitAll(clone);
  return clone;
}

function runFirstCommand(clone) {
  const [, question] = /npm start -- "(.*)"/.exec(readFileSync(join(ROOT, 'README.md'), 'utf8'));
  return npm(clone, 'start', '--', question);
}

/** `packed` is what `npm pack` printed when it wrote its tarball to `prefix`. */
function installPacked(prefix, packed) {
  const tarball = packed.stdout.trim().split('\n').at(-1);
  return npm(prefix, 'install', '--global', '--prefix', prefix, `./${tarball}`);
}

async function expectWorksFrom(prefix) {
  const home = new Home();
  home.cli = realpathSync(join(prefix, 'bin/loop'));
  expect((await home.json('run', QUESTION)).summary).toContain('every Tuesday');
  await home.json('new', 'executor', 'count');
  expect((await home.json('try', 'count', 'a b')).output).toEqual({ words: 2 });
  expect((await home.error(2, 'worker', '--address', '127.0.0.1:1')).code).toBe('no_temporal');
}

sampledTest(
  'on a fresh clone, the README’s first command answers from the docs and leaves the checkout clean',
  async () => {
    const clone = freshClone();
    const { stdout, stderr } = await runFirstCommand(clone);
    expect(stdout).toMatch(/\[1\] docs\/failures\.md[\s\S]*· quote 1/);
    expect(stderr).toContain(`export LOOP_HOME=${clone}`);
    expect(git(clone, 'status', '--porcelain')).toBe('');
    expect(git(join(clone, 'state'), 'log', '--format=%s')).toMatch(/^Done/);
    expect(DEVELOPMENT_PACKAGES.filter((name) => existsSync(join(clone, 'node_modules', name)))).toEqual([]);
  },
  600_000,
);

test.runIf(FULL)(
  'it installs from a tarball, packed where `npm start` has installed only what it needs',
  async () => {
    const clone = freshClone();
    await runFirstCommand(clone);
    const prefix = scratch();
    const packed = await npm(clone, 'pack', '--pack-destination', prefix);
    await installPacked(prefix, packed);
    await expectWorksFrom(prefix);
  },
  600_000,
);

test.runIf(FULL)(
  'it installs from a git URL, packed first as the README says',
  async () => {
    const prefix = scratch();
    const packed = await npm(prefix, 'pack', `git+file://${freshClone()}`);
    await installPacked(prefix, packed);
    await expectWorksFrom(prefix);
  },
  600_000,
);
