/** The extras of a Python project that its own workflows install for its tests. */

import type { Project } from './project.ts';
import { readJobCommands } from './workflows.ts';

const TEST_RUNNER = /\b(pytest|unittest|tox|nox|(make|just|hatch|manage\.py) test)\b/;
const INSTALLS = /\b(install|add)\b/;
/** As uv, Poetry and pip take them: `--extra a`, `--extras "a b"`, `-E a` or `.[a,b]`. */
const NAMED_EXTRAS = /(?:--extras?[ =]|\s-E )(?:["'][\w ,-]+|[\w,-]+)|\.["']?\[[\w ,-]+/g;
const EXCLUDED_EXTRAS = /--no-extra[ =]["']?[\w-]+/g;

const runsTests = (command: string): boolean => TEST_RUNNER.test(command) && !INSTALLS.test(command);

function extrasInstalledBy(command: string, declared: string[]): string[] {
  const wordsOf = (flags: RegExp): string[] => command.match(flags)?.flatMap((flag) => flag.split(/[^\w-]+/)) ?? [];
  const wanted = command.includes('--all-extras') ? declared : wordsOf(NAMED_EXTRAS);
  const excluded = wordsOf(EXCLUDED_EXTRAS);
  return declared.filter((name) => wanted.includes(name) && !excluded.includes(name));
}

/** Of the jobs that run tests, the one that installs least is followed: the others may need a GPU or a server. */
export async function extrasOfWorkflows(project: Project, declared: string[]): Promise<string[]> {
  if (!declared.length) return [];
  const jobs = await readJobCommands(project);
  const lists = jobs
    .filter((commands) => commands.some(runsTests))
    .map((commands) => [...new Set(commands.flatMap((command) => extrasInstalledBy(command, declared)))]);
  return lists.sort((a, b) => a.length - b.length)[0] ?? [];
}
