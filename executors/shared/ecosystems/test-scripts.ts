/** Tells whether a project's test script, or its Makefile's test target, runs the tests in a folder below it. */

import { commandsByLine, wordsOf } from './shell-script.ts';

/** The text of each of a package's scripts, or of a Makefile's rules, by name. */
export type Scripts = Map<string, string>;

const TEST_WORD = /^(\w*test\w*|jest|mocha|ava|tap|tox|nox)(:|$)/;
const CHOOSES_FOLDER = /^[@(\s]*(do )?(cd|pushd|for) /;
const TO_LOOP_VARIABLE = /(cd|pushd) "?\$\$?[{]?\w+[}]?"?$/;
const EXCLUSION = /--[\w-]*(ignore|exclude|deselect)[\w-]*[= ]\S+/gi;

/** `npm-run-all` and `concurrently` name several scripts at once, as in `test:*` and `npm:test:*`. */
function namesScript(word: string, name: string): boolean {
  const pattern = word.replace(/^npm:/, '');
  return pattern.endsWith(':*') ? name.startsWith(pattern.slice(0, -1)) : pattern === name;
}

/** The text of the scripts with these names, and of each one that they name in turn. */
export function scriptsReachedFrom(names: string[], scripts: Scripts): string {
  const reached = new Set(names);
  for (const name of reached) {
    const words = commandsByLine(scripts.get(name) ?? '').flatMap((commands) => commands.flatMap(wordsOf));
    for (const other of scripts.keys()) {
      if (words.some((word) => namesScript(word, other))) reached.add(other);
    }
  }
  return [...reached].map((name) => scripts.get(name) ?? '').join('\n');
}

function lineRunsTestsIn(commands: string[], folder: string): boolean {
  const isInFolder = (word: string): boolean => `${word.replace(/^\.\//, '')}/`.startsWith(`${folder}/`);
  let hasEntered = false;
  for (const command of commands) {
    const words = wordsOf(command.replace(EXCLUSION, ''));
    const namesFolder = words.some(isInFolder);
    if (CHOOSES_FOLDER.test(command)) {
      if (!TO_LOOP_VARIABLE.test(command)) hasEntered = namesFolder;
      continue;
    }
    const isTest = words.some((word) => !isInFolder(word) && TEST_WORD.test(word));
    if (isTest && (namesFolder || hasEntered)) return true;
  }
  return false;
}

/** Whether a command that runs tests is given the folder, or comes after a move into it on the same line. */
export const runsTestsIn = (script: string, folder: string): boolean =>
  commandsByLine(script).some((commands) => lineRunsTestsIn(commands, folder));
