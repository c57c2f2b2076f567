/** Reads the rules of a Makefile or a justfile, whose syntax is alike. Whatever may not run, or may fail unseen, is left out. */

import { foldersOf } from '../commit-folders.ts';
import { type Project, readJustfile, readMakefile } from './project.ts';
import { folderAt } from './shell-line.ts';
import type { TestTask } from './task-runners.ts';
import type { Script, Scripts } from './test-scripts.ts';

/** It captures the names, a second colon, the prerequisites, and the recipe, in which blank lines and comments may stand. */
const RULE = /^@?([^\s:#=][^:#=\n]*):(?!:?=)(:?)(.*)((?:\n(?:[ \t#].*|$))*)/gm;
const RECIPE_LINE = /^[ \t]+[^\s#].*/gm;
const DEFINITION = /^define\b[\s\S]*?^endef\b/gm;
/** It captures the target that it is for, if any, the name, the operator and the value. */
const ASSIGNMENT = /^([^\s:#=][^:#=\n]*: *)?(?:export |override )?(\w+)[ \t]*([:?+]?=)(.*)/gm;
const VARIABLE = /(?:\$[({]|\{\{ *)(\w+) *(?:\}\}|[)}])/g;
/** With these, a line that fails need not fail its recipe. */
const LENIENT_TARGETS = ['.IGNORE', '.ONESHELL'];
/** With these, recipes are not run, or not where they seem to be, or their failure is ignored. */
const UNUSUAL_SETTINGS =
  /\bMAKEFLAGS\b.*[ =](-\w*[int]|--ignore-errors|--dry-run|--just-print)|^(set |\[.*)(working-directory|no-cd)/m;
const SHEBANG = /^\s*#!/;

/** Each captures the names that a command calls. The words after just's first may be that recipe's arguments. */
export const CALLS_RULES = { make: /^make (.+)/, just: /^just (\S+)$/ };

function withoutConditionals(text: string): string {
  const kept: string[] = [];
  let depth = 0;
  for (const line of text.split('\n')) {
    if (/^ *ifn?(def|eq)\b/.test(line)) depth++;
    if (depth === 0) kept.push(line);
    if (/^ *endif\b/.test(line)) depth--;
  }
  return kept.join('\n');
}

function repeatedIn(names: string[]): Set<string> {
  const seen = new Set<string>();
  const repeated = new Set<string>();
  for (const name of names) (seen.has(name) ? repeated : seen).add(name);
  return repeated;
}

/** The value of each variable that is assigned once, under no condition and for every target. `?=` yields to a caller's. */
function variablesOf(text: string, project: Project): Map<string, string> {
  const values = new Map(Object.entries({ MAKE: 'make', CURDIR: folderAt(project.prefix) }));
  const reassigned = repeatedIn([...text.matchAll(ASSIGNMENT)].map(([, , name = '']) => name));
  for (const [, target, name = '', operator, value = ''] of withoutConditionals(text).matchAll(ASSIGNMENT)) {
    if (!target && operator !== '?=' && !reassigned.has(name)) values.set(name, value.trim());
  }
  return values;
}

const wordsOf = (text: string): string[] => text.replace(/[#;].*/, '').match(/\S+/g) ?? [];

/** A rule with two colons adds its recipe to the others of its name. With one, it replaces them. */
interface Rule extends Script {
  name: string;
  replacesRecipe: boolean;
}

function rulesIn(text: string): Rule[] {
  return [...text.matchAll(RULE)].flatMap(([, names = '', secondColon, prerequisites = '', recipe = '']) =>
    wordsOf(names).map((name) => {
      const lines = recipe.replaceAll('$@', name).match(RECIPE_LINE) ?? [];
      const replacesRecipe = !secondColon && (lines.length > 0 || recipe.includes('\n\t#'));
      // A line such as `test: SUITE = web` sets a variable, and names no prerequisite.
      const runsWith = /^[^#;"'(]*=/.test(prerequisites) ? [] : wordsOf(prerequisites);
      return { name, runsWith, lines: SHEBANG.test(recipe) ? [] : lines, replacesRecipe };
    }),
  );
}

function parseScripts(source: string, project: Project): Map<string, Script> {
  const joined = source.replaceAll('\r', '').replaceAll('\\\n', ' ').replace(DEFINITION, '');
  const values = variablesOf(joined, project);
  const text = joined.replace(VARIABLE, (whole, name) => values.get(name) ?? whole);
  const withRecipes = rulesIn(text).filter(({ replacesRecipe }) => replacesRecipe);
  const redefined = repeatedIn(withRecipes.map(({ name }) => name));
  const scripts = new Map<string, Script>();
  for (const rule of rulesIn(withoutConditionals(text))) {
    const { runsWith = [], lines = [] } = scripts.get(rule.name) ?? {};
    scripts.set(rule.name, {
      runsWith: runsWith.concat(rule.runsWith),
      lines: redefined.has(rule.name) ? [] : lines.concat(rule.lines),
    });
  }
  return scripts;
}

export async function readRules(runner: TestTask['runner'], project: Project): Promise<Scripts> {
  const source = await (runner === 'make' ? readMakefile(project) : readJustfile(project));
  const scripts = parseScripts(source, project);
  const phony = scripts.get('.PHONY')?.runsWith ?? [];
  const folders = foldersOf(project.files);
  const exists = (name: string): boolean => project.has(name) || folders.has(name);
  // Make takes a target for up to date if a file or a folder has its name.
  const mayBeSkipped = (name: string): boolean => runner === 'make' && !phony.includes(name) && exists(name);
  const isUnusual = LENIENT_TARGETS.some((name) => scripts.has(name)) || UNUSUAL_SETTINGS.test(source);
  const trusted = isUnusual ? [] : [...scripts].filter(([name]) => !mayBeSkipped(name));
  return { project, byName: new Map(trusted), call: CALLS_RULES[runner] };
}
