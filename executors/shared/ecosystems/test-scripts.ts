/**
 * Finds, in the text of a project's scripts, the folders whose tests they run. Only the plain ways of saying so are
 * recognised, because a folder that is missed holds a change for review, and one found wrongly lets it through untested.
 */

import { posix } from 'node:path';
import { globMatcher } from '../globs.ts';
import { type Command, commandsOf, START_FOLDER } from './shell-line.ts';

/** A package's script, or a rule of a Makefile or justfile. */
export interface Script {
  /** The names of the scripts that always run before or after it. */
  runsWith: string[];
  /** Each is run by a shell of its own. */
  lines: string[];
}

export interface Scripts {
  byName: Map<string, Script>;
  /** Matches a command that runs others of these scripts, and captures its arguments. */
  call: RegExp;
}

export interface TestRun {
  program: string;
  /** Relative to the project. */
  path: string;
  /** The path was given to the runner, and may be a part of a project. Otherwise the runner starts there. */
  isArgument: boolean;
}

const TASK_RUNNERS = ['make', 'just'];
const TAKES_PATHS = /^(?:pytest|jest|vitest(?: run)?|mocha|ava|tap|node --test)( .*|$)/;
const TESTS_ITS_FOLDER =
  /^(npm|pnpm|yarn|make|just|go|cargo|mvnw?|gradlew?)( run| -[Bsq])* (test([:-](unit|ci|all))?|verify)( (?!.*--no-run)|$)|^(ginkgo|gotestsum|unittest)( |$)|^tox$/;
const FLAG_WITH_NO_VALUE = /^-[qvx]+$|^--.*=/;

/** The words after an option may be its values, such as folders to leave out. */
function operandsOf(text: string): string[] {
  const words = text.split(' ').filter((word) => word && !FLAG_WITH_NO_VALUE.test(word));
  const firstOption = words.findIndex((word) => word.startsWith('-'));
  return firstOption < 0 ? words : words.slice(0, firstOption);
}

/** `npm-run-all` takes patterns such as `test:*`, in which a colon is what a slash is in a path. */
function namesLike(pattern: string, names: string[]): string[] {
  const asPath = (name: string): string => name.replaceAll(':', '/');
  const matches = globMatcher([asPath(pattern)]);
  return names.filter((name) => matches(asPath(name)));
}

function scriptsCalledBy({ text, folder }: Command, { byName, call }: Scripts): string[] {
  if (folder !== START_FOLDER) return [];
  const names = operandsOf(call.exec(text)?.[1] ?? '');
  return names.flatMap((name) => (name.includes('*') ? namesLike(name, [...byName.keys()]) : name));
}

function testRunsOf({ text, folder }: Command): TestRun[] {
  const rest = TAKES_PATHS.exec(text)?.[1];
  if (rest === undefined && !TESTS_ITS_FOLDER.test(text)) return [];
  const [program = ''] = text.split(' ');
  const pathOf = (name: string): string => posix.relative(START_FOLDER, posix.resolve(folder, name));
  const operands = operandsOf(rest ?? '');
  if (!operands.length) return [{ program, path: pathOf('.'), isArgument: false }];
  return operands.map((operand) => ({ program, path: pathOf(operand), isArgument: true }));
}

/** The test commands of the script with this name, and of each one that it leads to. */
export function findTestRuns(start: string, scripts: Scripts): TestRun[] {
  const reached = new Set([start]);
  const commands: Command[][] = [];
  for (const name of reached) {
    const { runsWith = [], lines = [] } = scripts.byName.get(name) ?? {};
    const own = lines.flatMap(commandsOf);
    const called = own.flatMap((command) => scriptsCalledBy(command, scripts));
    for (const next of [...runsWith, ...called]) reached.add(next);
    commands.push(own);
  }
  return commands.flat().flatMap(testRunsOf);
}

/** Whether one of the runs is of this folder's tests, by one of these programs or by the folder's own Makefile or justfile. */
export function testsFolder(runs: TestRun[], folder: string, programs: string[]): boolean {
  const fitting = runs.filter(({ program }) => programs.includes(program) || TASK_RUNNERS.includes(program));
  return fitting.some(({ path, isArgument }) => path === folder || (isArgument && path.startsWith(`${folder}/`)));
}
