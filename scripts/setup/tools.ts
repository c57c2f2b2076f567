/** Installs the programs that the tests run for real. */
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findProgram, shortHash } from '../../agents/api/basics.ts';
import { ROOT } from '../build/files.ts';

/** From each program to the Debian packages that provide it. */
const SYSTEM_TOOLS: Record<string, string> = {
  git: 'git',
  script: 'bsdutils',
  'systemd-analyze': 'systemd',
  python3: 'python3',
  pytest: 'python3-pytest',
  bwrap: 'bubblewrap',
  socat: 'socat',
  rg: 'ripgrep',
  gh: 'gh',
  make: 'make',
  cc: 'build-essential',
  curl: 'curl',
  openssl: 'openssl',
  chromium: 'chromium',
  'xvfb-run': 'xvfb xauth',
};

const AGENTS_FOLDER = join(ROOT, 'tests/agent-clis');
const TEMPORAL_FOLDER = join(ROOT, 'node_modules/.temporal');

const isOnPath = (program: string): boolean => findProgram(program, process.env.PATH) !== undefined;

/** Only as root or in CI. Otherwise it prints the command and exits. */
function installSystemTools(): void {
  const packages = Object.entries(SYSTEM_TOOLS)
    .filter(([program]) => !isOnPath(program))
    .map(([, names]) => names);
  if (!packages.length) return;
  const isRoot = process.getuid?.() === 0;
  const install = `DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends ${packages.join(' ')}`;
  const command = `${isRoot ? '' : 'sudo '}sh -c 'apt-get update && ${install}'`;
  if (!isRoot && !process.env.CI) {
    console.error(`The tests need some system tools. On Debian or Ubuntu, this installs them:\n\n  ${command}\n`);
    process.exit(1);
  }
  execFileSync('sh', ['-c', command], { stdio: 'inherit' });
}

/** They are pinned, and kept apart from the package's own dependencies. Two of them need their install scripts. */
function installAgents(): void {
  const stamp = join(AGENTS_FOLDER, 'node_modules/.installed');
  const lockHash = shortHash(readFileSync(join(AGENTS_FOLDER, 'package-lock.json')));
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === lockHash) return;
  console.error('Installing the coding agents that the tests run…');
  // `npm ci` refuses a lockfile that lacks other platforms' binaries. `npm install` also uses the locked versions.
  const args = ['install', '--no-save', '--no-audit', '--no-fund', '--loglevel=error', `--prefix=${AGENTS_FOLDER}`];
  execFileSync('npm', args, { cwd: AGENTS_FOLDER, stdio: 'inherit' });
  writeFileSync(stamp, lockHash);
}

/** The Temporal CLI's absolute path, so that it can be started with any PATH. */
export const findTemporal = (): string | undefined =>
  findProgram('temporal', process.env.PATH) ?? findProgram(join(TEMPORAL_FOLDER, 'bin/temporal'));

export function requireTemporal(): string {
  const program = findTemporal();
  if (program) return program;
  throw new Error(
    'The Temporal CLI is not installed. `npm test` installs it if micromamba, mamba or conda is on PATH.',
  );
}

function installTemporal(): void {
  if (findTemporal()) return;
  const installer = ['micromamba', 'mamba', 'conda'].find(isOnPath);
  if (!installer) {
    const outcome = process.env.CI ? 'will fail' : 'are skipped';
    console.error(
      `Without the Temporal CLI, or micromamba to install it with, the tests of remote workers ${outcome}.`,
    );
    return;
  }
  console.error('Installing the Temporal CLI…');
  const args = ['create', '--yes', '--quiet', '--prefix', TEMPORAL_FOLDER, '--channel', 'conda-forge'];
  execFileSync(installer, [...args, 'temporalio-cli'], { stdio: 'inherit' });
}

export function installTestTools(): void {
  installTemporal();
  installSystemTools();
  installAgents();
}
