/** Reads the rules of a Makefile or a justfile, whose syntax is alike. Whatever may not run, or may fail unseen, is left out. */

import { type Project, readJustfile, readMakefile } from './project.ts';
import { START_FOLDER } from './shell-line.ts';
import type { Script, Scripts } from './test-scripts.ts';

/** It captures the names, a second colon, the prerequisites, and the recipe, in which blank lines and comments may stand. */
const RULE = /^@?([^\s:#=][^:#=\n]*):(?!:?=)(:?)(.*)((?:\n(?:[ \t#].*|$))*)/gm;
const RECIPE_LINE = /^[ \t]+[^\s#].*/gm;
const DEFINITION = /^define\b[\s\S]*?^endef\b/gm;
/** It captures the target that it is for, if any, the name and the value. */
const ASSIGNMENT = /^([^\s:#=][^:#=\n]*: *)?(?:export |override )?(\w+)[ \t]*[:?+]?=(.*)/gm;
const VARIABLE = /(?:\$[({]|\{\{ *)(\w+) *(?:\}\}|[)}])/g;
const BUILT_IN = { MAKE: 'make', CURDIR: START_FOLDER };
/** With these, a line that fails need not fail its recipe. */
const LENIENT_TARGETS = ['.IGNORE', '.ONESHELL'];
const LENIENT_FLAGS = /^.*\bMAKEFLAGS\b.*[ =](-\w*[int]|--ignore-errors)/m;
const SHEBANG = /^\s*#!/;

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

/** The value of each variable that is assigned once, under no condition and for every target. */
function variablesOf(text: string): Map<string, string> {
  const values = new Map(Object.entries(BUILT_IN));
  const reassigned = repeatedIn([...text.matchAll(ASSIGNMENT)].map(([, , name = '']) => name));
  for (const [, target, name = '', value = ''] of withoutConditionals(text).matchAll(ASSIGNMENT)) {
    if (!target && !reassigned.has(name)) values.set(name, value.trim());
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
      const replacesRecipe = !secondColon && lines.length > 0;
      return { name, runsWith: wordsOf(prerequisites), lines: SHEBANG.test(recipe) ? [] : lines, replacesRecipe };
    }),
  );
}

function parseScripts(source: string): Map<string, Script> {
  const joined = source.replaceAll('\r', '').replaceAll('\\\n', ' ').replace(DEFINITION, '');
  const values = variablesOf(joined);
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

/** The runner is `make` or `just`. */
export async function readRules(runner: string, project: Project): Promise<Scripts> {
  const source = await (runner === 'make' ? readMakefile(project) : readJustfile(project));
  const scripts = parseScripts(source);
  const phony = scripts.get('.PHONY')?.runsWith ?? [];
  const exists = (name: string): boolean =>
    project.has(name) || (name.includes('/') && project.files.some((file) => file.startsWith(`${name}/`)));
  // Make takes a target for up to date if a file or a folder has its name.
  const mayBeSkipped = (name: string): boolean => runner === 'make' && !phony.includes(name) && exists(name);
  const isLenient = LENIENT_TARGETS.some((name) => scripts.has(name)) || LENIENT_FLAGS.test(source);
  const trusted = isLenient ? [] : [...scripts].filter(([name]) => !mayBeSkipped(name));
  return { project, byName: new Map(trusted), call: new RegExp(`^${runner} (.+)`) };
}
