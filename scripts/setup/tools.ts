/** Installs the programs that the tests run for real. */
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findProgram, shortHash } from '../../agents/api/basics.ts';
import { ROOT } from '../build/files.ts';
import { findConda, installWithConda } from './conda.ts';

/** From each program to the Debian packages that provide it. */
const SYSTEM_TOOLS: Record<string, string> = {
  git: 'git',
  'git-lfs': 'git-lfs',
  'ssh-keygen': 'openssh-client',
  gpg: 'gnupg',
  script: 'bsdutils',
  'systemd-analyze': 'systemd',
  python3: 'python3 python3-venv',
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

/** From each program that macOS lacks to its Homebrew formula. The others are there already, or are for Linux alone. */
const MAC_TOOLS: Record<string, string> = { 'git-lfs': 'git-lfs', gpg: 'gnupg', gh: 'gh', rg: 'ripgrep' };

/** The agents that are written in Python. Each has its pins in tests/agent-clis/NAME.txt. */
const PYTHON_AGENTS = ['aider', 'hermes'];
/** Both of them run on these. */
const PYTHON_VERSIONS = ['3.11', '3.12'];

const AGENTS_FOLDER = join(ROOT, 'tests/agent-clis');
const PYTHON_AGENTS_FOLDER = join(AGENTS_FOLDER, 'node_modules/.python');
const TEMPORAL_FOLDER = join(ROOT, 'node_modules/.temporal');

const isOnPath = (program: string): boolean => findProgram(program, process.env.PATH) !== undefined;

const missingAmong = (tools: Record<string, string>): string[] =>
  Object.entries(tools).flatMap(([program, names]) => (isOnPath(program) ? [] : [names]));

/** Only as root or in CI. Otherwise it prints the command and exits. */
function installSystemTools(): void {
  const isMac = process.platform === 'darwin';
  const packages = missingAmong(isMac ? MAC_TOOLS : SYSTEM_TOOLS).join(' ');
  if (!packages) return;
  const isRoot = process.getuid?.() === 0;
  const install = `DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends ${packages}`;
  const command = isMac ? `brew install ${packages}` : `${isRoot ? '' : 'sudo '}sh -c 'apt-get update && ${install}'`;
  if (!isRoot && !process.env.CI) {
    const where = isMac ? 'With Homebrew' : 'On Debian or Ubuntu';
    console.error(`The tests need some system tools. ${where}, this installs them:\n\n  ${command}\n`);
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

function findPython(): string {
  const names = ['python3', ...PYTHON_VERSIONS.map((version) => `python${version}`)];
  const found = names.find((name) => {
    const { stdout } = spawnSync(name, ['--version'], { encoding: 'utf8' });
    return PYTHON_VERSIONS.some((version) => stdout?.startsWith(`Python ${version}.`));
  });
  if (found) return found;
  console.error(`The full suite runs aider and Hermes, which need Python ${PYTHON_VERSIONS.join(' or ')} on PATH.`);
  process.exit(1);
}

/** The folder that holds an installed Python agent's program. */
export const pythonAgentBin = (name: string): string => join(PYTHON_AGENTS_FOLDER, name, 'bin');

/** Each has an environment of its own, because their pins conflict. */
function installPythonAgent(name: string): void {
  const folder = join(PYTHON_AGENTS_FOLDER, name);
  const pins = join(AGENTS_FOLDER, `${name}.txt`);
  const stamp = join(folder, '.installed');
  // An environment does not work once it has been moved.
  const hash = shortHash(`${folder}\n${readFileSync(pins, 'utf8')}`);
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === hash) return;
  console.error(`Installing ${name}, which the full suite runs…`);
  execFileSync(findPython(), ['-m', 'venv', '--clear', folder], { stdio: 'inherit' });
  const args = ['install', '--quiet', '--disable-pip-version-check', '--no-deps', '--requirement', pins];
  execFileSync(join(pythonAgentBin(name), 'pip'), args, { stdio: 'inherit' });
  writeFileSync(stamp, hash);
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
  const installer = findConda();
  if (!installer) {
    const outcome = process.env.CI ? 'will fail' : 'are skipped';
    console.error(
      `Without the Temporal CLI, or micromamba to install it with, the tests of remote workers ${outcome}.`,
    );
    return;
  }
  console.error('Installing the Temporal CLI…');
  installWithConda(installer, TEMPORAL_FOLDER, ['temporalio-cli']);
}

export function installTestTools({ isFull }: { isFull: boolean }): void {
  installTemporal();
  installSystemTools();
  installAgents();
  for (const name of isFull ? PYTHON_AGENTS : []) installPythonAgent(name);
}
