// Plain JavaScript, because it runs before anything is installed. It installs, builds, and hands over to main.ts.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const root = join(import.meta.dirname, '../..');
const tsx = join(root, 'node_modules/tsx/dist/cli.mjs');
const [task, ...rest] = process.argv.slice(2);

/**
 * @param {string} program
 * @param {string[]} args
 * @param {import('node:child_process').SpawnSyncOptions} options
 * @returns {void}
 */
function run(program, args, options = {}) {
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: 'inherit', ...options });
  if (error) console.error(`Could not run ${program}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

/** @returns {void} */
function install() {
  const stamp = join(root, 'node_modules/.installed');
  const wanted = createHash('sha256')
    .update(readFileSync(join(root, 'package-lock.json')))
    .digest('hex');
  // npm runs `prepare` at the end of its own install, except that a global one leaves out the build tools.
  const justInstalled = task === 'prepare' && existsSync(tsx);
  if (!justInstalled && !(existsSync(stamp) && readFileSync(stamp, 'utf8') === wanted)) {
    console.error('Installing dependencies…');
    const here = ['--global=false', '--location=project', `--prefix=${root}`, '--include=dev', '--dry-run=false'];
    run('npm', ['ci', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error', ...here], {
      stdio: ['ignore', 2, 2],
    });
  }
  writeFileSync(stamp, wanted);
}

install();
run(process.execPath, [tsx, 'scripts/build/main.ts']);
if (task !== 'prepare') run(process.execPath, [tsx, 'scripts/setup/main.ts', task ?? '', ...rest]);
