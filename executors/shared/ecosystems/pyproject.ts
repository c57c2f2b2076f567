/** What a Python project declares that its tests need. */

import { shellWord } from '../shell-word.ts';
import type { Project } from './project.ts';
import { readToml, type Table, tableAt } from './tables.ts';
import { extrasOfWorkflows } from './workflow-extras.ts';

const FOR_TESTS = /(^|[-_./])(tests?|testing|unit|pytest)($|[-_./])/i;
const FOR_DEVELOPMENT = /(^|[-_./])(dev|develop|development)($|[-_./])/i;
const REQUIREMENTS_FILE =
  /^([\w.-]*requirements[\w.-]*|(requirements|reqs)\/[\w.-]+|tests?\/[\w.-]*requirements[\w.-]*)\.txt$/;

export const readPyproject = (project: Project): Promise<Table> => readToml(project, 'pyproject.toml');

/** Of the names of extras, groups or files, those for tests. Without any, those for development, which hold much else. */
export function chooseForTests(names: string[]): string[] {
  const forTests = names.filter((name) => FOR_TESTS.test(name));
  const plainest = forTests.filter(
    (name) => !/integration|e2e|type|typing|mypy|lint|doc|min|lowest|py2|cuda|gpu/i.test(name),
  );
  return plainest.length ? plainest : names.filter((name) => FOR_DEVELOPMENT.test(name));
}

/** A setting of an INI file whose value goes on in indented lines, as those lines. */
function linesOfSetting(text: string, section: string, key: string): string[] {
  const body = text.split(/^(?=\[)/m).find((part) => part.startsWith(`[${section}]`)) ?? '';
  const value = new RegExp(`^${key}[ \\t]*=(.*(?:\\r?\\n(?:[ \\t].*)?)*)`, 'm').exec(body)?.[1] ?? '';
  const lines = value.split('\n').map((line) => line.replace(/(^|\s)#.*/, '').trim());
  return lines.filter(Boolean);
}

/** The names of the extras that setup.py or setup.cfg declares, as far as their text shows. */
async function extrasOfSetuptools(project: Project): Promise<string[]> {
  const script = /extras_require[\s\S]*/i.exec(await project.read('setup.py'))?.[0] ?? '';
  const section =
    /\[options\.extras_require\][\s\S]*?(?=^\[|$(?![\s\S]))/m.exec(await project.read('setup.cfg'))?.[0] ?? '';
  const names = [...script.matchAll(/['"]([\w-]+)['"]\s*(?::|\]\s*=)/g), ...section.matchAll(/^([\w-]+)\s*=/gm)];
  return names.map(([, name = '']) => name);
}

export async function extrasForTests(project: Project, pyproject: Table): Promise<string[]> {
  const declared = [
    ...Object.keys(tableAt(pyproject, 'project', 'optional-dependencies')),
    ...Object.keys(tableAt(pyproject, 'tool', 'poetry', 'extras')),
    ...(await extrasOfSetuptools(project)),
  ];
  const wantedByTox = linesOfSetting(await project.read('tox.ini'), 'testenv', 'extras').flatMap((line) =>
    line.split(/, */),
  );
  const wanted = [...chooseForTests(declared), ...wantedByTox, ...(await extrasOfWorkflows(project, declared))];
  return [...new Set(wanted.filter((name) => declared.includes(name)))];
}

export const groupsForTests = (pyproject: Table): string[] =>
  chooseForTests(Object.keys(tableAt(pyproject, 'dependency-groups')));

function requirementsOfGroups(pyproject: Table): string[] {
  const names = new Set(groupsForTests(pyproject));
  const requirements: string[] = [];
  for (const name of names) {
    for (const item of Object.values(tableAt(pyproject, 'dependency-groups', name))) {
      if (typeof item === 'string') requirements.push(item);
      else names.add(String(tableAt(item)['include-group']));
    }
  }
  return requirements;
}

/** Those that tox or Hatch would install in every test environment. */
async function requirementsOfRunners(project: Project, pyproject: Table): Promise<string[]> {
  const lines = linesOfSetting(await project.read('tox.ini'), 'testenv', 'deps');
  const ofTox = lines.filter((line) => !/[{}:]|^[-.]/.test(line));
  const environments = tableAt(pyproject, 'tool', 'hatch', 'envs');
  const ofHatch = chooseForTests(Object.keys(environments)).flatMap((name) => [
    ...Object.values(tableAt(environments, name, 'dependencies')),
    ...Object.values(tableAt(environments, name, 'extra-dependencies')),
  ]);
  return [
    ...ofTox,
    ...ofHatch.map(String),
    ...Object.values(tableAt(pyproject, 'tool', 'tox', 'env_run_base', 'deps')).map(String),
  ];
}

export function requirementsFiles(project: Project): string[] {
  const files = project.files.filter((file) => REQUIREMENTS_FILE.test(file));
  return [...files.filter((file) => file === 'requirements.txt'), ...chooseForTests(files)];
}

const canonicalName = (requirement: string): string =>
  (/^[\w.-]+/.exec(requirement)?.[0] ?? '').toLowerCase().replace(/[-_.]+/g, '-');

/** pip's arguments for all that is declared, apart from the project itself: an index may have a release of that. */
export async function requirementArguments(project: Project, pyproject: Table, extras: string[]): Promise<string[]> {
  const metadata = tableAt(pyproject, 'project');
  const lists = [
    tableAt(metadata, 'dependencies'),
    ...extras.map((name) => tableAt(metadata, 'optional-dependencies', name)),
  ];
  const requirements = [
    ...lists.flatMap((list) => Object.values(list).map(String)),
    ...requirementsOfGroups(pyproject),
    ...(await requirementsOfRunners(project, pyproject)),
  ];
  const isOther = (requirement: string): boolean =>
    /^\w[^{}]*$/.test(requirement) && canonicalName(requirement) !== canonicalName(String(metadata.name));
  const files = requirementsFiles(project).map((file) => `-r ${shellWord(file)}`);
  return [...new Set(['pytest', ...requirements.filter(isOther)].map(shellWord)), ...files];
}
