/** Finds the projects that a workspace holds. */

import { cargo, go, gradle, maven } from './compiled.ts';
import { node } from './node.ts';
import { isBrokenWithTests } from './package-json.ts';
import { type Ecosystem, Project } from './project.ts';
import { hasMainPythonTests, python } from './python.ts';

const ECOSYSTEMS = [node, go, cargo, maven, gradle, python];

/** A project in one of these is not what the repository is for. */
export const SIDE_FOLDER =
  /(^|\/)(\.[^/]*|docs?|documentation|website|site|examples?|samples?|demos?|bench\w*|fuzz|vendor|third[-_]party|node_modules|tests?|testdata|fixtures|templates?|tools|scripts|e2e)\//;
const DEEPEST_PART = 2;

/** One ecosystem's project, in the workspace's folder or below it. */
export interface Part {
  ecosystem: Ecosystem;
  project: Project;
}

const MARKERS = new Set(ECOSYSTEMS.flatMap(({ markers }) => markers));

/** With its final slash. */
export const folderOf = (file: string): string => file.slice(0, file.lastIndexOf('/') + 1);

export const isMarker = (file: string): boolean => MARKERS.has(file.slice(folderOf(file).length));

export const partsAt = (project: Project): Part[] =>
  ECOSYSTEMS.filter(({ markers }) => markers.some((name) => project.has(name))).map((ecosystem) => ({
    ecosystem,
    project,
  }));

export async function checksOf(parts: Part[], workspace: Project): Promise<string[]> {
  const checks: string[] = [];
  for (const { ecosystem, project } of parts) {
    for (const check of await ecosystem.checks(project)) checks.push(workspace.runIn(project, check));
  }
  return checks;
}

/** A package whose manifest cannot be read has no checks, though it has tests. */
export const isBrokenPackage = async ({ ecosystem, project }: Part): Promise<boolean> =>
  ecosystem === node && isBrokenWithTests(await project.read('package.json'));

/** The outermost projects in the folders below, as in a repository with a `backend` and a `frontend`. */
function partsBelow(workspace: Project): Part[] {
  const isNearTop = (folder: string): boolean => folder !== '' && folder.split('/').length - 1 <= DEEPEST_PART;
  const folders = workspace.files.filter(isMarker).map(folderOf).filter(isNearTop);
  const main = [...new Set(folders)].filter((folder) => !SIDE_FOLDER.test(folder));
  const outermost = main.filter((folder) => !main.some((other) => other !== folder && folder.startsWith(other)));
  return outermost.flatMap((folder) => partsAt(new Project(workspace.tree, workspace.prefix + folder)));
}

/** The folders below are looked at only if the workspace's own has nothing to test. */
export async function partsOf(workspace: Project): Promise<Part[]> {
  const own = partsAt(workspace);
  const withoutPython = own.filter(({ ecosystem }) => ecosystem !== python);
  // Projects in other languages often have Python for their scripts or their documentation.
  const isPythonAside = !(await hasMainPythonTests(workspace));
  if (isPythonAside && (await checksOf(withoutPython, workspace)).length) return withoutPython;
  if ((await checksOf(own, workspace)).length) return own;
  const tested: Part[] = [];
  for (const part of partsBelow(workspace)) {
    if ((await checksOf([part], workspace)).length) tested.push(part);
  }
  return [...own, ...tested];
}
