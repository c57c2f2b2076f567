/** A Makefile's or a justfile's target is the project's own word for how it is tested. */

import { type Project, readMakefile } from './project.ts';

const CHECK_RULE = /^check[ \t]*:(.*)((?:\r?\n\t.*)*)/m;
const TEST_TARGET = /(^|\s)tests?(\s|$)/;
const TEST_RUNNER = /\b(pytest|unittest|gotestsum|ginkgo|nextest)\b|(\b(go|cargo|make|mvnw?|gradlew?)|[)}]) test\b/;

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
