/** A Makefile's or a justfile's target is the project's own word for how it is tested. */

import { type Project, readMakefile } from './project.ts';
import { type Scripts, scriptsReachedFrom } from './test-scripts.ts';

const CHECK_RULE = /^check[ \t]*:(.*)((?:\r?\n\t.*)*)/m;
const TEST_TARGET = /(^|\s)tests?(\s|$)/;
const TEST_RUNNER = /\b(pytest|unittest|gotestsum|ginkgo|nextest)\b|(\b(go|cargo|make|mvnw?|gradlew?)|[)}]) test\b/;

/** These three fit a Makefile and a justfile alike. A rule's text is its prerequisites and its recipe. */
const RULE = /^@?([\w./-]+)[^:\n]*:(?!:?=)(.*(?:\n[ \t].*)*)/gm;
const ASSIGNMENT = /^(\w+)[ \t]*[:?+]?=(.*)/gm;
const VARIABLE = /(?:\$[({]|\{\{ *)(\w+) *(?:\}\}|[)}])/g;

export interface TestTask {
  command: string;
  /** False for a `check` that may only lint. */
  runsTests: boolean;
  target: string;
  /** The text of the file that defines it. */
  source: string;
}

function checkRunsTests(makefile: string): boolean {
  const [, prerequisites = '', recipe = ''] = CHECK_RULE.exec(makefile) ?? [];
  return TEST_TARGET.test(prerequisites.replace(/#.*/, '')) || TEST_RUNNER.test(recipe);
}

export async function findTestTask(workspace: Project): Promise<TestTask | undefined> {
  const makefile = await readMakefile(workspace);
  // A target named `tests` may only build a program of that name.
  const names = /^\.PHONY:.* tests\b/m.test(makefile) ? ['test', 'check', 'tests'] : ['test', 'check'];
  const target = names.find((name) => new RegExp(`^${name}[ \\t]*:(?!=)`, 'm').test(makefile));
  if (target) {
    return {
      command: `make ${target}`,
      runsTests: target !== 'check' || checkRunsTests(makefile),
      target,
      source: makefile,
    };
  }
  const justfile = await workspace.read('justfile', 'Justfile', '.justfile');
  if (!/^@?test\b.*:(?!=)/m.test(justfile)) return undefined;
  return { command: 'just test', runsTests: true, target: 'test', source: justfile };
}

/** The recipes that the task leads to. A variable is replaced by its value, unless it is inside another's. */
export function recipesOf({ target, source }: TestTask): string {
  const text = source.replaceAll('\r', '').replaceAll('\\\n', ' ');
  const values = new Map<string, string>();
  for (const [, name = '', value] of text.matchAll(ASSIGNMENT))
    values.set(name, `${values.get(name) ?? ''} ${value}`.trim());
  const rules: Scripts = new Map();
  for (const [, name = '', rule = ''] of text.matchAll(RULE)) {
    const filledIn = rule.replace(VARIABLE, (whole, variable) => values.get(variable) ?? whole);
    rules.set(name, `${rules.get(name) ?? ''}\n${filledIn}`);
  }
  return scriptsReachedFrom([target], rules);
}
