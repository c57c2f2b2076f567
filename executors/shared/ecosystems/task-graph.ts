/** Turborepo and Nx can build a monorepo's packages by themselves, before the tests that depend on them. */

import { parsePackageJson } from './package-json.ts';
import type { Project } from './project.ts';
import { tableAt } from './tables.ts';

const IGNORES_TASK_ORDER = /\bturbo\b.* --(parallel|only)\b/;

/**
 * Whether the script runs a task that has others run before it. Settings that cannot be read, such as those with comments,
 * are trusted to do so: a build of everything can be slow, or need more than the tests do.
 */
export async function buildsThroughTaskGraph(project: Project, testScript = ''): Promise<boolean> {
  // What follows `--` is for the tasks themselves.
  const [command = ''] = testScript.split(' -- ');
  const tool = /\b(turbo|nx)\b/.exec(command)?.[0];
  if (!tool || IGNORES_TASK_ORDER.test(command)) return false;
  const settings = parsePackageJson(await project.read(`${tool}.json`));
  const tasks = settings.tasks ?? settings.pipeline ?? settings.targetDefaults;
  if (!tasks) return true;
  return command.split(/[\s,=]+/).some((word) => Object.keys(tableAt(tasks, word, 'dependsOn')).length > 0);
}
