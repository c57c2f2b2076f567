/** The programs that the tests run for real. */
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { shortHash } from '../../agents/base/hashing.ts';

/** From each program to the Debian package that has it. */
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

const isOnPath = (program: string): boolean => spawnSync('sh', ['-c', 'command -v "$0"', program]).status === 0;

function installSystemTools(): void {
  const packages = [
    ...new Set(Object.entries(SYSTEM_TOOLS).flatMap(([program, name]) => (isOnPath(program) ? [] : name))),
  ];
  if (!packages.length) return;
  const sudo = process.getuid?.() === 0 ? '' : 'sudo ';
  const command = `${sudo}sh -c 'apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends ${packages.join(' ')}'`;
  if (sudo && !process.env.CI) {
    console.error(`The tests need some system tools. On Debian or Ubuntu, this installs them:\n\n  ${command}\n`);
    process.exit(1);
  }
  execFileSync('sh', ['-c', command], { stdio: 'inherit' });
}

/** Pinned, and apart from the package's own dependencies. Two of them need their install scripts. */
function installAgents(folder: string): void {
  const [stamp, wanted] = [
    join(folder, 'node_modules/.installed'),
    shortHash(readFileSync(join(folder, 'package-lock.json'))),
  ];
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === wanted) return;
  console.error('Installing the coding agents that the tests run…');
  // `npm ci` refuses a lockfile that leaves out another platform's binaries. This keeps to the lockfile all the same.
  execFileSync('npm', ['install', '--no-save', '--no-audit', '--no-fund', '--loglevel=error', `--prefix=${folder}`], {
    cwd: folder,
    stdio: 'inherit',
  });
  writeFileSync(stamp, wanted);
}

const condaFolder = (root: string): string => join(root, 'node_modules/.temporal');

export const temporalProgram = (root: string): string =>
  isOnPath('temporal') ? 'temporal' : join(condaFolder(root), 'bin/temporal');

function installTemporal(root: string): void {
  if (isOnPath(temporalProgram(root))) return;
  const installer = ['micromamba', 'mamba', 'conda'].find(isOnPath);
  if (!installer) {
    console.error(
      'Without the Temporal CLI, or micromamba to install it with, the tests of remote workers are skipped.',
    );
    return;
  }
  execFileSync(
    installer,
    ['create', '--yes', '--quiet', '--prefix', condaFolder(root), '--channel', 'conda-forge', 'temporalio-cli'],
    { stdio: 'inherit' },
  );
}

export const hasTemporal = (root: string): boolean => isOnPath(temporalProgram(root));

export function installTestTools(root: string): void {
  installTemporal(root);
  installSystemTools();
  installAgents(join(root, 'tests/agent-clis'));
}
