/** Detects how a project is set up and tested, from the files that it has committed. */

import { cargo, go, gradle, maven } from './compiled.ts';
import { node } from './node.ts';
import { type Ecosystem, Project, readMakefile, type SetUpStep } from './project.ts';
import { hasMainPythonTests, python } from './python.ts';

const ECOSYSTEMS = [node, go, cargo, maven, gradle, python];

/** A project in one of these is not what the repository is for. */
const SIDE_FOLDER =
  /(^|\/)(\.[^/]*|docs?|documentation|website|site|examples?|samples?|demos?|bench\w*|fuzz|vendor|third[-_]party|node_modules|tests?|testdata|fixtures|templates?|tools|scripts|e2e)\//;
const DEEPEST_PART = 2;

/** One ecosystem's project, in the workspace's folder or below it. */
interface Part {
  ecosystem: Ecosystem;
  project: Project;
}

const MARKERS = new Set(ECOSYSTEMS.flatMap(({ markers }) => markers));

/** With its final slash. */
const folderOf = (file: string): string => file.slice(0, file.lastIndexOf('/') + 1);

const isMarker = (file: string): boolean => MARKERS.has(file.slice(folderOf(file).length));

const partsAt = (project: Project): Part[] =>
  ECOSYSTEMS.filter(({ markers }) => markers.some((name) => project.has(name))).map((ecosystem) => ({
    ecosystem,
    project,
  }));

async function checksOf(parts: Part[], workspace: Project): Promise<string[]> {
  const checks: string[] = [];
  for (const { ecosystem, project } of parts) {
    for (const check of await ecosystem.checks(project)) checks.push(workspace.runIn(project, check));
  }
  return checks;
}

/** The outermost projects in the folders below, as in a repository with a `backend` and a `frontend`. */
function partsBelow(workspace: Project): Part[] {
  const isNearTop = (folder: string): boolean => folder !== '' && folder.split('/').length - 1 <= DEEPEST_PART;
  const folders = workspace.files.filter(isMarker).map(folderOf).filter(isNearTop);
  const main = [...new Set(folders)].filter((folder) => !SIDE_FOLDER.test(folder));
  const outermost = main.filter((folder) => !main.some((other) => other !== folder && folder.startsWith(other)));
  return outermost.flatMap((folder) => partsAt(new Project(workspace.tree, workspace.prefix + folder)));
}

/** The folders below are looked at only if the workspace's own has nothing to test. */
async function partsOf(workspace: Project): Promise<Part[]> {
  const own = partsAt(workspace);
  const withoutPython = own.filter(({ ecosystem }) => ecosystem !== python);
  // Projects in other languages often have Python for their scripts or their documentation.
  if (!hasMainPythonTests(workspace) && (await checksOf(withoutPython, workspace)).length) return withoutPython;
  if ((await checksOf(own, workspace)).length) return own;
  const tested: Part[] = [];
  for (const part of partsBelow(workspace)) {
    if ((await checksOf([part], workspace)).length) tested.push(part);
  }
  return [...own, ...tested];
}

/** The project's own word for how it is tested. */
async function taskRunnersCheck(workspace: Project): Promise<string | undefined> {
  const makefile = await readMakefile(workspace);
  // A target named `tests` may only build a program of that name.
  const names = /^\.PHONY:.* tests\b/m.test(makefile) ? ['test', 'check', 'tests'] : ['test', 'check'];
  const target = names.find((name) => new RegExp(`^${name}[ \\t]*:(?!=)`, 'm').test(makefile));
  if (target) return `make ${target}`;
  const justfile = await workspace.read('justfile', 'Justfile', '.justfile');
  return /^@?test\b.*:(?!=)/m.test(justfile) ? 'just test' : undefined;
}

export async function detectChecks(workspace: Project): Promise<string[]> {
  const parts = await partsOf(workspace);
  const isScript = ({ ecosystem, project }: Part): boolean => ecosystem === node && project === workspace;
  const scripts = await checksOf(parts.filter(isScript), workspace);
  const others = await checksOf(
    parts.filter((part) => !isScript(part)),
    workspace,
  );
  if (scripts.length && !others.length) return scripts;
  const task = await taskRunnersCheck(workspace);
  // Python's tests need no manifest.
  const ofLanguages = others.length ? others : await python.checks(workspace);
  if (!task) return [...scripts, ...ofLanguages];
  // `check` is as often a linter's target.
  const recipe = /^check[ \t]*:.*(\r?\n\t.*)*/m.exec(await readMakefile(workspace))?.[0] ?? '';
  const mayRunNoTests = task === 'make check' && !/test/i.test(recipe);
  return [...scripts, task, ...(mayRunNoTests ? ofLanguages : [])];
}

export async function detectSetup(workspace: Project): Promise<SetUpStep[]> {
  const steps = new Map<string, SetUpStep>();
  for (const { ecosystem, project } of await partsOf(workspace)) {
    for (const step of await ecosystem.setup(project)) {
      const command = workspace.runIn(project, step.command);
      steps.set(command, { ...step, command });
    }
  }
  return [...steps.values()];
}

/** Those of the nearest folder, from this one upwards, that has a project with tests. */
async function testedPartsAbove(prefix: string, { tree }: Project): Promise<Part[]> {
  for (const folder of new Project(tree, prefix).upwards()) {
    const parts = partsAt(folder);
    if ((await checksOf(parts, folder)).length) return parts;
  }
  return [];
}

/** The checks of each project that has one of these files, and that the workspace's detected checks do not test. */
export async function detectOtherChecks(workspace: Project, paths: string[]): Promise<string[]> {
  const covered = await partsOf(workspace);
  const hasTaskRunner = (await detectChecks(workspace)).some((check) => /^(make|just) /.test(check));
  function isCovered({ ecosystem, project: { prefix } }: Part): boolean {
    if (workspace.prefix.startsWith(prefix)) return true;
    if (!prefix.startsWith(workspace.prefix)) return false;
    if (hasTaskRunner || SIDE_FOLDER.test(prefix.slice(workspace.prefix.length))) return true;
    // The other ecosystems test the packages inside a project with it, and Go does not.
    const includes = (outer: string): boolean => (ecosystem === go ? prefix === outer : prefix.startsWith(outer));
    return covered.some((part) => part.ecosystem === ecosystem && includes(part.project.prefix));
  }
  const withMarkers = workspace.tree.files.filter(isMarker).map(folderOf);
  const deepestFirst = [...new Set(withMarkers)].sort((a, b) => b.length - a.length);
  const folders = new Set(paths.flatMap((path) => deepestFirst.find((folder) => path.startsWith(folder)) ?? []));
  const checks: string[] = [];
  for (const folder of folders) {
    const parts = await testedPartsAbove(folder, workspace);
    checks.push(
      ...(await checksOf(
        parts.filter((part) => !isCovered(part)),
        workspace,
      )),
    );
  }
  return [...new Set(checks)];
}
