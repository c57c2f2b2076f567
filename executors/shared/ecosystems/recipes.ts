/** Reads the rules of a Makefile or a justfile, whose syntax is alike. Whatever may not run, or may fail unseen, is left out. */

import type { Project } from './project.ts';
import { START_FOLDER } from './shell-line.ts';
import type { TestTask } from './task-runners.ts';
import type { Script, Scripts } from './test-scripts.ts';

/** It captures the names, the prerequisites, and the recipe, in which blank lines and comments may stand. */
const RULE = /^@?([^\s:#=][^:#=\n]*):(?!:?=):?(.*)((?:\n(?:[ \t#].*|$))*)/gm;
const ASSIGNMENT = /^(?:export )?(\w+)[ \t]*[:?+]?=(.*)/gm;
const VARIABLE = /(?:\$[({]|\{\{ *)(\w+) *(?:\}\}|[)}])/g;
const CALLS_RULES = /^(?:make|just) (.+)/;
const BUILT_IN = { MAKE: 'make', CURDIR: START_FOLDER };
/** With these, a line that fails need not fail its recipe. */
const LENIENT_TARGETS = ['.IGNORE', '.ONESHELL'];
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

/** The value of each variable that is assigned once, and under no condition. */
function variablesOf(text: string): Map<string, string> {
  const values = new Map(Object.entries(BUILT_IN));
  for (const [, name = '', value = ''] of withoutConditionals(text).matchAll(ASSIGNMENT))
    values.set(name, value.trim());
  const assigned = new Set<string>();
  for (const [, name = ''] of text.matchAll(ASSIGNMENT)) {
    if (assigned.has(name)) values.delete(name);
    assigned.add(name);
  }
  return values;
}

const wordsOf = (text: string): string[] => text.replace(/[#;].*/, '').match(/\S+/g) ?? [];

function parseRules(source: string): Map<string, Script> {
  const joined = source.replaceAll('\r', '').replaceAll('\\\n', ' ');
  const values = variablesOf(joined);
  const text = withoutConditionals(joined).replace(VARIABLE, (whole, name) => values.get(name) ?? whole);
  const rules = new Map<string, Script>();
  for (const [, names = '', prerequisites = '', recipe = ''] of text.matchAll(RULE)) {
    const prerequisiteNames = wordsOf(prerequisites);
    for (const name of wordsOf(names)) {
      const { runsWith = [], lines = [] } = rules.get(name) ?? {};
      const own = SHEBANG.test(recipe) ? [] : (recipe.replaceAll('$@', name).match(/^[ \t]+\S.*/gm) ?? []);
      // Of two recipes for one name, only one runs.
      const hasTwoRecipes = lines.length > 0 && own.length > 0;
      rules.set(name, { runsWith: runsWith.concat(prerequisiteNames), lines: hasTwoRecipes ? [] : lines.concat(own) });
    }
  }
  return rules;
}

export function readRules({ command, source }: TestTask, project: Project): Scripts {
  const rules = parseRules(source);
  const phony = rules.get('.PHONY')?.runsWith ?? [];
  // Make takes a target for up to date if a file or a folder has its name.
  const mayBeSkipped = (name: string): boolean =>
    command.startsWith('make ') && project.has(name) && !phony.includes(name);
  const isLenient = LENIENT_TARGETS.some((name) => rules.has(name));
  const trusted = isLenient ? [] : [...rules].filter(([name]) => !mayBeSkipped(name));
  return { byName: new Map(trusted), call: CALLS_RULES };
}
