// Plain JavaScript, because it runs before anything is installed. It installs the packages that a task needs, and
// starts the task.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const ROOT = join(import.meta.dirname, '../..');

/** Holds the hash of the lockfile that node_modules was installed from. */
const STAMP = join(ROOT, 'node_modules/.installed');

/**
 * A set of packages. `flags` make `npm ci` install it, and `marker` is a package that no smaller set has.
 * @typedef {{ flags: string[], marker: string }} PackageSet
 */

/** The dependencies, and the tools that build the program. */
const TO_RUN = { flags: ['--omit=dev', '--include-workspace-root', '--workspace=fileloop-build'], marker: 'tsx' };
/** Adds the tools that build the type declarations. */
const TO_PACK = { flags: ['--omit=dev'], marker: 'typescript' };
/** Adds the devDependencies: the test runner, the linter and Temporal. */
const TO_DEVELOP = { flags: ['--include=dev'], marker: 'vitest' };

/** A global install or a dry run passes its settings on to `prepare`, and so to `npm ci`. These flags undo them. */
const LOCAL_INSTALL = ['--global=false', '--location=project', `--prefix=${ROOT}`, '--dry-run=false'];

/**
 * Exits if the program fails.
 * @param {string} program
 * @param {string[]} args
 * @param {import('node:child_process').StdioOptions} stdio
 * @returns {void}
 */
function run(program, args, stdio = 'inherit') {
  const { status, error } = spawnSync(program, args, { cwd: ROOT, stdio });
  if (error) console.error(`Could not run ${program}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

/**
 * @param {PackageSet} packages
 * @returns {boolean}
 */
const isPresent = ({ marker }) => existsSync(join(ROOT, 'node_modules', marker));

/**
 * npm writes a lockfile of its own into node_modules, as the last step of an install.
 * @returns {boolean}
 */
function isInstallNewerThanLock() {
  const installed = statSync(join(ROOT, 'node_modules/.package-lock.json'), { throwIfNoEntry: false });
  return installed !== undefined && installed.mtimeMs >= statSync(join(ROOT, 'package-lock.json')).mtimeMs;
}

/**
 * What the task needs, or a larger set that is there already, so that a reinstall never takes packages away.
 * @param {string} task
 * @returns {PackageSet}
 */
function choosePackages(task) {
  if (isPresent(TO_DEVELOP)) return TO_DEVELOP;
  if (task === 'prepare' || task === 'build') return TO_PACK;
  if (task !== 'start') return TO_DEVELOP;
  return isPresent(TO_PACK) ? TO_PACK : TO_RUN;
}

/**
 * @param {string} task
 * @returns {void}
 */
function installPackages(task) {
  const packages = choosePackages(task);
  const lockHash = createHash('sha256')
    .update(readFileSync(join(ROOT, 'package-lock.json')))
    .digest('hex');
  const matchesLock = existsSync(STAMP) && readFileSync(STAMP, 'utf8') === lockHash;
  if (matchesLock && isPresent(packages)) return;
  // npm runs `prepare` at the end of its own install, but also to pack or to install globally, which install nothing here.
  const installedByNpm = task === 'prepare' && isPresent(packages) && isInstallNewerThanLock();
  if (!installedByNpm) {
    console.error('Installing dependencies…');
    const flags = ['--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error', ...LOCAL_INSTALL];
    run('npm', ['ci', ...flags, ...packages.flags], ['ignore', process.stderr, process.stderr]);
  }
  writeFileSync(STAMP, lockHash);
}

const [task = '', ...args] = process.argv.slice(2);
installPackages(task);
if (task === 'test:quick') {
  run(process.execPath, ['node_modules/vitest/vitest.mjs', 'run', '--project=quick', ...args]);
} else if (task !== 'install') {
  run(process.execPath, ['--import', 'tsx', 'scripts/setup/main.ts', task, ...args]);
}
