/**
 * Finds, in the text of a project's scripts, the folders whose tests they run. Only the plain ways of saying so are
 * recognised, because a folder that is missed holds a change for review, and one found wrongly lets it through untested.
 */

import { posix } from 'node:path';
import { globMatcher } from '../globs.ts';

/** A package's script, or a rule of a Makefile or justfile. */
export interface Script {
  /** The names of the scripts that always run with it. */
  prerequisites: string[];
  /** Each is run by a shell of its own. */
  lines: string[];
}

export interface Scripts {
  byName: Map<string, Script>;
  /** Matches a command that runs others of these scripts, and captures their names. */
  call: RegExp;
}

export interface TestRun {
  /** Relative to the project. */
  path: string;
  /** The path was given to the runner, and may be a part of a project. Otherwise the runner starts there. */
  isArgument: boolean;
}

/** With any of these, a command may not run, or its failure may be lost. Make ignores that of a line with a dash. */
const MAY_HIDE_FAILURE = /[;|]|^@?-/;
/** Variables, a wrapper or a path before a program's name. */
const BEFORE_PROGRAM = /^@?(\w+=\S* )*(npx |(uv|poetry) run |\S*python3? -m )?(\S*\/)?/;
const FOLDER_OPTION = / (?:-C|--prefix|--cwd|--dir|--directory)[ =](\S+)/;
const TAKES_PATHS = /^(?:pytest|jest|vitest|mocha|ava|tap|node --test)( .*|$)/;
const TESTS_ITS_FOLDER =
  /^(npm|pnpm|yarn|make|just|go|cargo|mvnw?|gradlew?)( run| -\S+)* (tests?([:-]\S+)?|nextest|verify)( |$)|^(tox|nox|ginkgo|gotestsum|unittest)( |$)/;
const ONLY_LINTS = /\btests?[:-](types?|typecheck|lint|format|style)\b/;

interface Command {
  /** From the program's name on, and without the option that gives its folder. */
  text: string;
  folder: string;
}

/** The commands of a line that joins them by `&&` alone. */
function commandsOf(line: string): Command[] {
  const code = line.replace(/(^|\s)#.*|["']/g, '').replace(/\s+/g, ' ');
  if (MAY_HIDE_FAILURE.test(code.trim())) return [];
  const commands: Command[] = [];
  const outerFolders: string[] = [];
  let folder = '.';
  for (const part of code.split('&&').map((each) => each.trim())) {
    if (/^@?\(/.test(part)) outerFolders.push(folder);
    const endsSubshell = part.endsWith(')') && !/\$\([^)]*\)$/.test(part);
    const inner = part.slice(0, endsSubshell ? -1 : undefined).replace(/^@?\( ?/, '');
    const text = inner.trim().replace(BEFORE_PROGRAM, '');
    if (text.startsWith('cd ')) folder = posix.join(folder, text.slice('cd '.length), '.');
    const named = FOLDER_OPTION.exec(text)?.[1] ?? '';
    commands.push({ text: text.replace(FOLDER_OPTION, ''), folder: posix.join(folder, named, '.') });
    if (endsSubshell) folder = outerFolders.pop() ?? folder;
  }
  return commands;
}

/** `npm-run-all` takes patterns such as `test:*`, in which a colon is what a slash is in a path. */
function namesLike(pattern: string, names: string[]): string[] {
  const asPath = (name: string): string => name.replaceAll(':', '/');
  const matches = globMatcher([asPath(pattern)]);
  return names.filter((name) => matches(asPath(name)));
}

function scriptsCalledBy({ text, folder }: Command, { byName, call }: Scripts): string[] {
  const words = folder === '.' ? (call.exec(text)?.[1]?.split(' ') ?? []) : [];
  return words.flatMap((word) => (word.includes('*') ? namesLike(word, [...byName.keys()]) : word));
}

function testRunsOf({ text, folder }: Command): TestRun[] {
  const ofFolder = { path: folder, isArgument: false };
  const rest = TAKES_PATHS.exec(text)?.[1];
  if (rest === undefined) return TESTS_ITS_FOLDER.test(text) && !ONLY_LINTS.test(text) ? [ofFolder] : [];
  // The words after a long option may be its values, such as folders to leave out.
  const paths = rest.replace(/ --[^=\s]+ .*/, '').match(/(?<= )[^-\s]\S*/g) ?? [];
  return [ofFolder, ...paths.map((path) => ({ path: posix.join(folder, path), isArgument: true }))];
}

/** The test commands of the script with this name, and of each one that it leads to. */
export function findTestRuns(start: string, scripts: Scripts): TestRun[] {
  const runs: TestRun[] = [];
  const reached = new Set([start]);
  for (const name of reached) {
    const { prerequisites = [], lines = [] } = scripts.byName.get(name) ?? {};
    const commands = lines.flatMap(commandsOf);
    const called = commands.flatMap((command) => scriptsCalledBy(command, scripts));
    for (const next of [...prerequisites, ...called]) reached.add(next);
    runs.push(...commands.flatMap(testRunsOf));
  }
  return runs;
}

export const testsFolder = (runs: TestRun[], folder: string): boolean =>
  runs.some(({ path, isArgument }) => path === folder || (isArgument && path.startsWith(`${folder}/`)));
