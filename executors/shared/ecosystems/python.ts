/** Projects of uv, Poetry and pip. Each is installed as a link to its source, in a virtual environment of its own. */

import { shellWord } from '../shell-word.ts';
import { type Ecosystem, type Project, readMakefile, type SetUpStep } from './project.ts';
import {
  chooseForTests,
  extrasForTests,
  groupsForTests,
  readPyproject,
  requirementArguments,
  requirementsFiles,
} from './pyproject.ts';
import { type Table, tableAt } from './tables.ts';

/** Within HOME, so that a linter does not find it in the checkout. */
export const VIRTUAL_ENVIRONMENT = '.venv';

const PYTHON_TEST = /(^|\/)(test_[^/]*|[^/]*_test|tests)\.py$/;
const HELPERS_FOLDER = /(^|\/)(\.[^/]*|tools|scripts|docs?|examples?|vendor|third[-_]party|node_modules)\//;
const SETTINGS_FILES = ['pytest.ini', 'pyproject.toml', 'tox.ini', 'setup.cfg'];
/** Its value is a list in TOML, and may go on over indented lines in the other files. */
const TEST_PATHS = /^testpaths *= *(\[[^\]]*|.*(?:\r?\n[ \t]+\S.*)*)/m;
const NAMES_LOCAL_PACKAGE = /^\s*(-e\s*)?(\.|file:)|\bpath\s*=\s*"[^"]*(?<!\.py)"|\bdirectory = /m;

const MAKE_ENVIRONMENT: SetUpStep = {
  command: `python3 -m venv "$HOME/${VIRTUAL_ENVIRONMENT}"`,
  readsOnlyManifests: true,
};

/** A project that declares nothing runs on the machine's own Python. If this fails, the checks may still do without it. */
const PROVIDE_PYTEST: SetUpStep = {
  command: `python3 -c "import pytest" 2>/dev/null || { ${MAKE_ENVIRONMENT.command} && "$HOME/${VIRTUAL_ENVIRONMENT}/bin/pip" install pytest; } || rm -rf "$HOME/${VIRTUAL_ENVIRONMENT}"`,
  readsOnlyManifests: true,
};

/** The tool gets an environment apart, so that its own dependencies are not among the project's. */
function provide(tool: string): SetUpStep {
  const folder = `"$HOME/.local/${tool}"`;
  const install = `python3 -m venv ${folder} && ${folder}/bin/pip install --quiet ${tool}`;
  const link = `mkdir -p "$HOME/.local/bin" && ln -s ${folder}/bin/${tool} "$HOME/.local/bin/"`;
  return { command: `command -v ${tool} || { ${install} && ${link}; }`, readsOnlyManifests: true };
}

const flags = (flag: string, names: string[]): string => names.map((name) => ` ${flag} ${shellWord(name)}`).join('');

/** Its lockfile may be that of a workspace above it. */
const uvLockOf = (project: Project): Project | undefined =>
  project.has('pyproject.toml') ? project.upwards().find((folder) => folder.has('uv.lock')) : undefined;

const usesUv = (project: Project, pyproject: Table): boolean =>
  Boolean(uvLockOf(project)) ||
  Object.keys(tableAt(pyproject, 'tool', 'uv')).some((key) => /^(sources|workspace|dev-dep)/.test(key));

async function setUpWithUv(project: Project, pyproject: Table): Promise<SetUpStep[]> {
  const lock = (await uvLockOf(project)?.read('uv.lock')) ?? '';
  const extras = flags('--extra', await extrasForTests(project, pyproject));
  const groups = flags('--group', groupsForTests(pyproject));
  const members = tableAt(pyproject, 'tool', 'uv').workspace ? ' --all-packages' : '';
  const sync = `uv sync${lock ? ' --frozen' : ''}${members}${extras}${groups}`;
  return [
    provide('uv'),
    { command: `${sync} --no-install-workspace`, readsOnlyManifests: !NAMES_LOCAL_PACKAGE.test(lock) },
    { command: sync },
    { command: 'uv run --no-sync python -c "import pytest" 2>/dev/null || uv pip install pytest' },
  ];
}

async function setUpWithPoetry(project: Project, pyproject: Table): Promise<SetUpStep[]> {
  const poetry = tableAt(pyproject, 'tool', 'poetry');
  const extras = flags('--extras', await extrasForTests(project, pyproject));
  const groups = flags('--with', chooseForTests(Object.keys(tableAt(poetry, 'group'))));
  const readsOnlyManifests = !NAMES_LOCAL_PACKAGE.test(await project.read('pyproject.toml'));
  const steps = [
    provide('poetry'),
    MAKE_ENVIRONMENT,
    { command: `poetry install --no-interaction --no-root${extras}${groups}`, readsOnlyManifests },
    { command: 'python3 -c "import pytest" 2>/dev/null || pip install pytest', readsOnlyManifests },
  ];
  // An application may have no package of its own, and not say so.
  const itself = { command: 'poetry install --no-interaction --only-root || echo "It is used from its folder."' };
  return poetry['package-mode'] === false ? steps : [...steps, itself];
}

async function setUpWithPip(project: Project, pyproject: Table): Promise<SetUpStep[]> {
  const isPackage =
    project.has('setup.py') || Boolean(pyproject['build-system']) || (Boolean(pyproject.project) && project.has('src'));
  const files = requirementsFiles(project);
  const extras = await extrasForTests(project, pyproject);
  const requirements = await requirementArguments(project, pyproject, extras);
  if (!isPackage && requirements.length === 1) return (await checks(project)).length ? [PROVIDE_PYTEST] : [];
  const texts = await Promise.all(files.map((file) => project.read(file)));
  const readsOnlyManifests = !texts.some((text) => NAMES_LOCAL_PACKAGE.test(text));
  const steps = [MAKE_ENVIRONMENT, { command: `pip install ${requirements.join(' ')}`, readsOnlyManifests }];
  // It comes last, so that it replaces any release of the project that another package has brought.
  const itself = { command: `pip install --editable ${shellWord(extras.length ? `.[${extras.join(',')}]` : '.')}` };
  return isPackage ? [...steps, itself] : steps;
}

async function setup(project: Project): Promise<SetUpStep[]> {
  const pyproject = await readPyproject(project);
  if (usesUv(project, pyproject)) return setUpWithUv(project, pyproject);
  const usesPoetry = project.has('poetry.lock') || Boolean(tableAt(pyproject, 'tool').poetry);
  const steps = await (usesPoetry ? setUpWithPoetry(project, pyproject) : setUpWithPip(project, pyproject));
  return /^\t@?uv /m.test(await readMakefile(project)) ? [provide('uv'), ...steps] : steps;
}

async function readSettings(project: Project): Promise<string> {
  const texts = await Promise.all(SETTINGS_FILES.map((name) => project.read(name)));
  return texts.join('\n');
}

const configuresPytest = async (project: Project): Promise<boolean> =>
  project.has('pytest.ini') || project.has('conftest.py') || /^\[(tool[.:])?pytest/m.test(await readSettings(project));

/** Tests in a folder of helpers count only if the project has told pytest of itself. */
export async function hasMainPythonTests(project: Project): Promise<boolean> {
  const tests = project.files.filter((file) => PYTHON_TEST.test(file));
  return tests.some((file) => !HELPERS_FOLDER.test(file)) || (tests.length > 0 && configuresPytest(project));
}

/** pytest looks in every folder, unless `testpaths` names some. */
async function alsoTests(outer: Project, inner: Project): Promise<boolean> {
  const listed = TEST_PATHS.exec(await readSettings(outer))?.[1];
  if (!listed) return true;
  const folders = [...listed.matchAll(/([\w./-]+)[^\s,]*/g)].map(([, beforeWildcard = '']) => beforeWildcard);
  const isWithinInner = (folder: string): boolean => `${folder}/`.startsWith(`${outer.pathTo(inner)}/`);
  return folders.includes('.') || outer.leadsTo(inner, folders) || folders.some(isWithinInner);
}

async function checks(project: Project): Promise<string[]> {
  const namesPytest = await configuresPytest(project);
  if (!namesPytest && !project.files.some((file) => PYTHON_TEST.test(file))) return [];
  const python = usesUv(project, await readPyproject(project)) ? 'uv run --no-sync python' : 'python3';
  if (project.has('manage.py') && !namesPytest) return [`${python} manage.py test`];
  // pytest does not look in a file of this name by itself.
  const onlyFile = project.files
    .filter((file) => PYTHON_TEST.test(file))
    .every((file) => /(^|\/)tests\.py$/.test(file));
  return [`${python} -m pytest${onlyFile && !namesPytest ? ' -o python_files=tests.py' : ''}`];
}

export const python: Ecosystem = {
  markers: [
    'pyproject.toml',
    'setup.py',
    'requirements.txt',
    'requirements-dev.txt',
    'requirements-test.txt',
    'requirements',
  ],
  testPrograms: ['pytest', 'unittest', 'tox'],
  setup,
  checks,
  alsoTests,
};
