/** Detects how a project is set up and tested, from the files in its top folder. */

export interface Project {
  /** Whether the top folder has a file or folder of this name. */
  has(name: string): boolean;
  /** Empty if there is no such file. */
  read(name: string): Promise<string>;
  /** Whether a file at any depth is named like one of pytest's. */
  hasPythonTests: boolean;
}

/** Empty if the text is not valid JSON. */
export function parsePackageJson(text: string): Record<string, Record<string, string> | undefined> {
  try {
    return { ...JSON.parse(text) };
  } catch {
    return {};
  }
}

function detectPackageManager({ has }: Project): string {
  if (has('pnpm-lock.yaml')) return 'pnpm';
  if (has('yarn.lock')) return 'yarn';
  return 'npm';
}

/** Reads the first of these files that exists. Empty if none does. */
async function readFirst({ has, read }: Project, names: string[]): Promise<string> {
  const name = names.find(has);
  return name ? read(name) : '';
}

export async function detectChecks(project: Project): Promise<string[]> {
  const { has, read } = project;
  const testScript = parsePackageJson(await read('package.json')).scripts?.test;
  // `npm init` writes a test script that only prints these words.
  if (testScript && !testScript.includes('no test specified')) return [`${detectPackageManager(project)} test`];

  const makefile = await readFirst(project, ['GNUmakefile', 'makefile', 'Makefile']);
  const target = /^(test|check)\s*:(?!=)/m.exec(makefile)?.[1];
  if (target) return [`make ${target}`];

  const justfile = await readFirst(project, ['justfile', 'Justfile', '.justfile']);
  if (/^@?test\b.*:(?!=)/m.test(justfile)) return ['just test'];

  if (has('go.mod')) return ['go test ./...'];
  if (has('Cargo.toml')) return ['cargo test'];
  if (has('pytest.ini') || has('conftest.py') || project.hasPythonTests) return ['python3 -m pytest'];
  return [];
}

async function needsNodePackages({ has, read }: Project): Promise<boolean> {
  if (has('node_modules')) return false;
  const { dependencies, devDependencies, workspaces } = parsePackageJson(await read('package.json'));
  return Boolean(workspaces) || Object.keys({ ...dependencies, ...devDependencies }).length > 0;
}

function chooseInstallCommand(project: Project): string {
  const manager = detectPackageManager(project);
  if (manager !== 'npm') return `${manager} install --frozen-lockfile`;
  return project.has('package-lock.json') ? 'npm ci' : 'npm install --no-package-lock';
}

export async function detectSetup(project: Project): Promise<string[]> {
  const commands: string[] = [];
  if (await needsNodePackages(project)) commands.push(chooseInstallCommand(project));
  if (project.has('go.sum')) commands.push('go mod download');
  if (project.has('Cargo.lock')) commands.push('cargo fetch');
  return commands;
}
