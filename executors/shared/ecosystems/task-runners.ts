/** A Makefile's or a justfile's target is the project's own word for how it is tested. */

import { type Project, readJustfile, readMakefile } from './project.ts';

const CHECK_RULE = /^check[ \t]*:(.*)((?:\r?\n\t.*)*)/m;
const TEST_TARGET = /(^|\s)tests?(\s|$)/;
const TEST_RUNNER = /\b(pytest|unittest|gotestsum|ginkgo|nextest)\b|(\b(go|cargo|make|mvnw?|gradlew?)|[)}]) test\b/;

export interface TestTask {
  runner: 'make' | 'just';
  target: string;
  /** False for a `check` that may only lint. */
  runsTests: boolean;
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
  if (target) return { runner: 'make', target, runsTests: target !== 'check' || checkRunsTests(makefile) };
  const justfile = await readJustfile(workspace);
  if (!/^@?test\b.*:(?!=)/m.test(justfile)) return undefined;
  return { runner: 'just', target: 'test', runsTests: true };
}
