/** The programs that the tests run for real. */
import { execFileSync, spawnSync } from 'node:child_process';

/** From each program to the Debian package that has it. */
const SYSTEM_TOOLS: Record<string, string> = {
  git: 'git',
  script: 'bsdutils',
  'systemd-analyze': 'systemd',
  python3: 'python3',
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

export function installTestTools(_root: string): void {
  installSystemTools();
}
