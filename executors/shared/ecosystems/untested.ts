/** Finds the projects that a change touches, and whose tests the detected checks leave out. */

import { detectTesting } from './index.ts';
import { checksOf, folderOf, isBrokenPackage, isMarker, type Part, partsAt, SIDE_FOLDER } from './parts.ts';
import { Project } from './project.ts';
import { python } from './python.ts';
import { readRules } from './recipes.ts';
import { findTestRuns, testsProject } from './test-scripts.ts';

/** The commands that would test the parts, once any broken package.json is mended. */
async function testsOf(parts: Part[], from: Project): Promise<string[]> {
  const commands = await checksOf(parts, from);
  for (const part of parts) {
    if (await isBrokenPackage(part)) commands.push(from.runIn(part.project, 'npm test'));
  }
  return commands;
}

/** Those of the nearest folder, from this one upwards, that has a project with tests. A side folder is passed over. */
async function testedPartsAbove(prefix: string, workspace: Project): Promise<Part[]> {
  for (const folder of new Project(workspace.tree, prefix).upwards()) {
    const isInside = folder.prefix.startsWith(workspace.prefix);
    if (isInside && SIDE_FOLDER.test(folder.prefix.slice(workspace.prefix.length))) continue;
    const parts = partsAt(folder);
    if ((await testsOf(parts, folder)).length) return parts;
  }
  return [];
}

async function partsTouched(workspace: Project, paths: string[]): Promise<Part[]> {
  const withMarkers = workspace.tree.files.filter(isMarker).map(folderOf);
  const deepestFirst = [...new Set(withMarkers)].sort((a, b) => b.length - a.length);
  const folders = new Set(paths.flatMap((path) => deepestFirst.find((folder) => path.startsWith(folder)) ?? []));
  const parts: Part[] = [];
  for (const folder of folders) parts.push(...(await testedPartsAbove(folder, workspace)));
  // Python often shares its folder with another language, whose files are no concern of its tests.
  const touchesPython = ({ prefix }: Project): boolean =>
    paths.some((path) => path.startsWith(prefix) && path.endsWith('.py'));
  const isShared = (project: Project): boolean => partsAt(project).length > 1;
  return parts.filter(({ ecosystem, project }) => ecosystem !== python || !isShared(project) || touchesPython(project));
}

async function isTestedWith(outer: Part, { ecosystem, project }: Part): Promise<boolean> {
  if (outer.ecosystem !== ecosystem || !project.prefix.startsWith(outer.project.prefix)) return false;
  return project.prefix === outer.project.prefix || ecosystem.alsoTests(outer.project, project);
}

/** The checks of each project that has one of these files, and that the workspace's detected checks do not test. */
export async function detectOtherChecks(workspace: Project, paths: string[]): Promise<string[]> {
  const { parts: tested, task } = await detectTesting(workspace);
  const runs = task ? await findTestRuns([task.target], await readRules(task.runner, workspace)) : [];

  async function isTested(part: Part): Promise<boolean> {
    const { prefix } = part.project;
    // A project above the workspace is the one that it is a package of.
    if (!prefix.startsWith(workspace.prefix)) return workspace.prefix.startsWith(prefix);
    const folder = workspace.pathTo(part.project);
    // The task is the project's own word for how its top folder is tested.
    if (folder ? testsProject(runs, part.project, part.ecosystem) : task?.runsTests) return true;
    const answers = await Promise.all(tested.map((outer) => isTestedWith(outer, part)));
    return answers.includes(true);
  }

  const untested: Part[] = [];
  for (const part of await partsTouched(workspace, paths)) {
    if (!(await isTested(part))) untested.push(part);
  }
  return [...new Set(await testsOf(untested, workspace))];
}
