/** How a project is set up and tested, from the files at its top. */

export interface Project {
  has(name: string): boolean;
  read(name: string): Promise<string>;
}

export function packageJson(text: string): Record<string, Record<string, string> | undefined> {
  try {
    return { ...JSON.parse(text) };
  } catch {
    return {};
  }
}

const managerOf = ({ has }: Project): string => (has('pnpm-lock.yaml') ? 'pnpm' : has('yarn.lock') ? 'yarn' : 'npm');

export async function detectChecks(project: Project): Promise<string[]> {
  const { has, read } = project;
  const firstOf = (...names: string[]): Promise<string> => read(names.find(has) ?? '');
  const script = packageJson(await read('package.json')).scripts?.test;
  if (script && !script.includes('no test specified')) return [`${managerOf(project)} test`];
  const target = /^(test|check)\s*:(?!=)/m.exec(await firstOf('GNUmakefile', 'makefile', 'Makefile'))?.[1];
  if (target) return [`make ${target}`];
  if (/^@?test\b.*:(?!=)/m.test(await firstOf('justfile', 'Justfile', '.justfile'))) return ['just test'];
  if (has('go.mod')) return ['go test ./...'];
  if (has('Cargo.toml')) return ['cargo test'];
  return ['pytest.ini', 'conftest.py', 'python tests'].some(has) ? ['python3 -m pytest'] : [];
}

export async function detectSetup(project: Project): Promise<string[]> {
  const { has, read } = project;
  const { dependencies, devDependencies, workspaces } = packageJson(await read('package.json'));
  const needsPackages =
    !has('node_modules') && (workspaces || Object.keys({ ...dependencies, ...devDependencies }).length);
  const manager = managerOf(project);
  const install =
    manager !== 'npm'
      ? `${manager} install --frozen-lockfile`
      : has('package-lock.json')
        ? 'npm ci'
        : 'npm install --no-package-lock';
  return [needsPackages && install, has('go.sum') && 'go mod download', has('Cargo.lock') && 'cargo fetch'].filter(
    (line) => typeof line === 'string',
  );
}
