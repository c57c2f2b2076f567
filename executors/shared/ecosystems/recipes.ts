/** Reads the rules of a Makefile or a justfile, whose syntax is alike. Conditions, functions and patterns are not followed. */

import type { Script, Scripts } from './test-scripts.ts';

/** It captures the names, the prerequisites, and the recipe, in which blank lines and comments may stand. */
const RULE = /^@?([^\s:#=][^:#=\n]*):(?!:?=):?(.*)((?:\n(?:[ \t#].*|$))*)/gm;
const ASSIGNMENT = /^(?:export )?(\w+)[ \t]*[:?+]?=(.*)/gm;
const VARIABLE = /(?:\$[({]|\{\{ *)(\w+) *(?:\}\}|[)}])/g;
const CALLS_RULES = /^(?:make|just) (.+)/;
const BUILT_IN = { MAKE: 'make', CURDIR: '.' };

/** A variable that is assigned twice may have either value, and so is left as it is. */
function fillInVariables(text: string): string {
  const values = new Map<string, string | undefined>(Object.entries(BUILT_IN));
  for (const [, name = '', value = ''] of text.matchAll(ASSIGNMENT)) {
    values.set(name, values.has(name) ? undefined : value.trim());
  }
  return text.replace(VARIABLE, (whole, name) => values.get(name) ?? whole);
}

const wordsOf = (text: string): string[] => text.replace(/[#;].*/, '').match(/\S+/g) ?? [];

export function readRules(source: string): Scripts {
  const text = fillInVariables(source.replaceAll('\r', '').replaceAll('\\\n', ' '));
  const rules = new Map<string, Script>();
  for (const [, names = '', prerequisites = '', recipe = ''] of text.matchAll(RULE)) {
    for (const name of wordsOf(names)) {
      const rule = rules.get(name) ?? { prerequisites: [], lines: [] };
      rule.prerequisites.push(...wordsOf(prerequisites));
      rule.lines.push(...recipe.replaceAll('$@', name).split('\n'));
      rules.set(name, rule);
    }
  }
  return { byName: rules, call: CALLS_RULES };
}
