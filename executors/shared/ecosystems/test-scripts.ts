/**
 * Finds, in the text of a project's scripts, the folders whose tests they run. Only the plain ways of saying so are
 * recognised, because a folder that is missed holds a change for review, and one found wrongly lets it through untested.
 */

import { posix } from 'node:path';
import { globMatcher } from '../globs.ts';
import { type Ecosystem, Project } from './project.ts';
import { CALLS_RULES, readRules } from './recipes.ts';
import { type Command, commandsOf, folderAt, prefixOf } from './shell-line.ts';

/** A package's script, or a rule of a Makefile or justfile. */
export interface Script {
  /** The names of the scripts that always run before or after it. */
  runsWith: string[];
  /** Each is run by a shell of its own. */
  lines: string[];
}

export interface Scripts {
  /** The folder that they start in. */
  project: Project;
  byName: Map<string, Script>;
  /** Matches a command that runs others of these scripts, and captures their names. */
  call: RegExp;
}

interface TestRun {
  program: string;
  /** From the top of the repository, with a final slash. */
  path: string;
  /** The path was given to the runner, and may be a part of a project. Otherwise the runner starts there. */
  isArgument: boolean;
}

const TAKES_PATHS = /^(?:pytest|jest|vitest(?! bench\b| list\b)(?: run)?|mocha|ava|tap|node --test)( .*|$)/;
const TESTS_ITS_FOLDER = [
  /^(npm|pnpm|yarn)( run)? test([:-](unit|ci|all|coverage))?$/,
  /^(go|cargo|mvnw?|gradlew?) test$/,
  /^(mvnw? verify|cargo nextest run|ginkgo|gotestsum|unittest|unittest discover|tox)$/,
];
/** An option, an assignment or a word that the shell expands may change what a command does. */
const IS_NOT_A_NAME = /^[-~]|[=$`]/;

/** Undefined unless every word is a plain name or path. */
function operandsOf(text: string | undefined): string[] | undefined {
  const words = text?.split(' ').filter(Boolean);
  return words?.some((word) => IS_NOT_A_NAME.test(word)) ? undefined : words;
}

/** `npm-run-all` takes patterns such as `test:*`, in which a colon is what a slash is in a path. */
function namesLike(pattern: string, names: string[]): string[] {
  const asPath = (name: string): string => name.replaceAll(':', '/');
  const matches = globMatcher([asPath(pattern)]);
  return names.filter((name) => matches(asPath(name)));
}

function scriptsCalledBy({ text, folder }: Command, { project, byName, call }: Scripts): string[] {
  if (folder !== folderAt(project.prefix)) return [];
  const names = operandsOf(call.exec(text)?.[1]) ?? [];
  return names.flatMap((name) => (name.includes('*') ? namesLike(name, [...byName.keys()]) : name));
}

/** The commands of the scripts with these names, and of each one that they lead to. */
function commandsReachedFrom(names: string[], scripts: Scripts): Command[] {
  const reached = new Set(names);
  const commands: Command[][] = [];
  for (const name of reached) {
    const { runsWith = [], lines = [] } = scripts.byName.get(name) ?? {};
    const own = lines.flatMap((line) => commandsOf(line, folderAt(scripts.project.prefix)));
    const called = own.flatMap((command) => scriptsCalledBy(command, scripts));
    for (const next of [...runsWith, ...called]) reached.add(next);
    commands.push(own);
  }
  return commands.flat();
}

function testRunsOf({ text, folder }: Command): TestRun[] {
  const operands = TESTS_ITS_FOLDER.some((pattern) => pattern.test(text))
    ? []
    : operandsOf(TAKES_PATHS.exec(text)?.[1]);
  if (!operands) return [];
  const [program = ''] = text.split(' ');
  if (!operands.length) return [{ program, path: prefixOf(folder), isArgument: false }];
  return operands.map((name) => ({ program, path: prefixOf(posix.resolve(folder, name)), isArgument: true }));
}

/** Follows a call into the Makefile or justfile of a folder below. Calls upwards could go round for ever. */
async function testRunsBelow({ text, folder }: Command, project: Project): Promise<TestRun[]> {
  const runner = text.startsWith('just ') ? 'just' : 'make';
  const targets = operandsOf(CALLS_RULES[runner].exec(text)?.[1]);
  if (!targets || !folder.startsWith(`${folderAt(project.prefix)}/`)) return [];
  return findTestRuns(targets, await readRules(runner, new Project(project.tree, prefixOf(folder))));
}

/** The test commands that running the scripts with these names leads to. */
export async function findTestRuns(names: string[], scripts: Scripts): Promise<TestRun[]> {
  const runs: TestRun[][] = [];
  for (const command of commandsReachedFrom(names, scripts)) {
    runs.push(testRunsOf(command), await testRunsBelow(command, scripts.project));
  }
  return runs.flat();
}

/** Whether one of the runs is of this project's tests, and not of a project inside it. */
export function testsProject(runs: TestRun[], project: Project, { testPrograms, markers }: Ecosystem): boolean {
  const manifests = project.files.filter((file) => file.includes('/') && markers.includes(posix.basename(file)));
  const innerPrefixes = manifests.map((file) => `${project.prefix}${posix.dirname(file)}/`);
  const isOwn = (path: string): boolean =>
    path.startsWith(project.prefix) && !innerPrefixes.some((prefix) => path.startsWith(prefix));
  const fitting = runs.filter(({ program }) => testPrograms.includes(program));
  return fitting.some(({ path, isArgument }) => (isArgument ? isOwn(path) : path === project.prefix));
}
