/** Projects of npm, pnpm and Yarn. */

import { posix } from 'node:path';
import { globMatcher } from '../globs.ts';
import { parsePackageJson } from './package-json.ts';
import type { Ecosystem, Project, SetUpStep } from './project.ts';
import { readYaml } from './tables.ts';
import { buildsThroughTaskGraph } from './task-graph.ts';
import { findTestRuns, type Script, type Scripts, testsProject } from './test-scripts.ts';

const PINNED_MANAGER = /^(npm|pnpm|yarn)@(\d[\w.-]*)/;
const LOCKFILES = ['pnpm-lock.yaml', 'yarn.lock', 'package-lock.json', 'npm-shrinkwrap.json'];
/** The last major version of pnpm that writes each major version of its lockfile. */
const PNPM_BY_LOCKFILE: Record<string, string> = { 5: '7', 6: '8' };
const INSTALL_SCRIPTS = ['preinstall', 'install', 'postinstall', 'prepublish', 'prepare'];
const ONLY_GIT_HOOKS = /^(npx )?(husky|simple-git-hooks|lefthook)( install)?( \|\| (true|exit 0))?$/;
const COPIES_LOCAL_FILES = /"(file|patch|portal):|patchedDependencies|inject/;
const TEST_FILE = /(^|\/)(tests?|spec|__tests__)(\/.*)?\.[cm]?[jt]sx?$|\.(test|spec)\.[cm]?[jt]sx?$/;
/** A package manager takes one script's name, and passes any further words to that script. */
const CALLS_SCRIPTS = /^(?:(?:npm run|(?:pnpm|yarn)(?: run)?)(?= \S+$)|run-[sp]|npm-run-all) (.+)/;
const TEST_PROGRAMS = ['npm', 'pnpm', 'yarn', 'jest', 'vitest', 'mocha', 'ava', 'tap', 'node'];
const MOST_FILES_SEARCHED = 200;

interface Manager {
  name: string;
  /** Makes the program available, in the version that the project needs. */
  provide?: string;
  install: string;
  /** The script runs in each package of a monorepo that has it. */
  testEach: string;
}

const manifestOf = async (project: Project) => parsePackageJson(await project.read('package.json'));

const installGlobally = (spec: string): string => `npm install --global --prefix "$HOME/.local" ${spec}`;
const unlessInstalled = (program: string, spec: string): string => `command -v ${program} || ${installGlobally(spec)}`;

async function isMonorepo(project: Project): Promise<boolean> {
  return (
    Boolean((await manifestOf(project)).workspaces) || /^packages:/m.test(await project.read('pnpm-workspace.yaml'))
  );
}

/** A package of a monorepo is installed from the monorepo's top. */
async function installRootOf(project: Project): Promise<Project> {
  if (LOCKFILES.some((name) => project.has(name))) return project;
  for (const folder of project.upwards()) {
    if (await isMonorepo(folder)) return folder;
  }
  return project;
}

async function pnpmFor(root: Project, pinned: string | undefined): Promise<Manager> {
  const lockfileVersion = /^lockfileVersion: '?(\d+)/.exec(await root.read('pnpm-lock.yaml'))?.[1] ?? '';
  const version = pinned ?? PNPM_BY_LOCKFILE[lockfileVersion];
  return {
    name: 'pnpm',
    provide: version ? installGlobally(`pnpm@${version}`) : unlessInstalled('pnpm', 'pnpm@10'),
    install: root.has('pnpm-lock.yaml') ? 'pnpm install --frozen-lockfile' : 'pnpm install --no-lockfile',
    testEach: 'pnpm --recursive --if-present run test',
  };
}

async function yarnFor(root: Project, pinned: string | undefined): Promise<Manager> {
  const isClassic = pinned ? pinned.startsWith('1.') : !/^__metadata:/m.test(await root.read('yarn.lock'));
  if (isClassic) {
    const provide = pinned ? installGlobally(`yarn@${pinned}`) : unlessInstalled('yarn', 'yarn@1');
    // Its own command for this fails on a package that has no such script.
    const testEach = 'npm test --workspaces --if-present';
    return { name: 'yarn', provide, install: 'yarn install --frozen-lockfile', testEach };
  }
  // Any Yarn hands over to a copy that the project has committed.
  const hasOwnCopy = /^yarnPath:/m.test(await root.read('.yarnrc.yml'));
  return {
    name: 'yarn',
    provide: installGlobally(hasOwnCopy ? 'yarn@1' : `@yarnpkg/cli-dist@${pinned ?? 4}`),
    install: root.has('yarn.lock') ? 'yarn install --immutable' : 'yarn install',
    testEach: 'yarn workspaces foreach --all run test',
  };
}

async function managerOf(root: Project): Promise<Manager> {
  const [, named, pinned] = PINNED_MANAGER.exec(String((await manifestOf(root)).packageManager)) ?? [];
  const hasPnpmFiles = root.has('pnpm-lock.yaml') || root.has('pnpm-workspace.yaml');
  if (named ? named === 'pnpm' : hasPnpmFiles) return pnpmFor(root, pinned);
  if (named ? named === 'yarn' : root.has('yarn.lock')) return yarnFor(root, pinned);
  const isLocked = root.has('package-lock.json') || root.has('npm-shrinkwrap.json');
  const install = isLocked ? 'npm ci' : 'npm install --no-package-lock';
  return { name: 'npm', install, testEach: 'npm test --workspaces --if-present' };
}

/** The text of the project's own manifest, and in a monorepo those of its packages. */
async function manifestsOf(project: Project): Promise<Map<string, string>> {
  const isManifest = (file: string): boolean => /^([^/]+\/){0,3}package\.json$/.test(file);
  const names = (await isMonorepo(project)) ? project.files.filter(isManifest) : ['package.json'];
  const manifests = new Map<string, string>();
  for (const name of names) manifests.set(name, await project.read(name));
  return manifests;
}

function ownInstallScripts(manifest: string): string[] {
  const { scripts = {} } = parsePackageJson(manifest);
  return INSTALL_SCRIPTS.filter((name) => scripts[name] && !ONLY_GIT_HOOKS.test(scripts[name]));
}

async function installSteps(root: Project, { name, install }: Manager): Promise<SetUpStep[]> {
  const manifests = await manifestsOf(root);
  const texts = [...manifests.values(), await root.read('pnpm-workspace.yaml')];
  const copiesFiles = texts.some((text) => COPIES_LOCAL_FILES.test(text));
  const builds = root.has('binding.gyp') || texts.some((text) => ownInstallScripts(text).length > 0);
  if (name !== 'npm' || !builds) return [{ command: install, readsOnlyManifests: !copiesFiles && !builds }];
  // The project's own scripts run apart, so that a change to its source does not have the packages installed again.
  const prepares = ownInstallScripts(manifests.get('package.json') ?? '').filter((script) => script.startsWith('prep'));
  return [
    { command: `${install} --ignore-scripts`, readsOnlyManifests: !copiesFiles },
    { command: 'npm rebuild' },
    ...prepares.map((script) => ({ command: `npm run ${script}` })),
  ];
}

async function setup(project: Project): Promise<SetUpStep[]> {
  const root = await installRootOf(project);
  const manager = await managerOf(root);
  const { dependencies, devDependencies } = await manifestOf(root);
  const hasPackages = Object.keys({ ...dependencies, ...devDependencies }).length > 0 || (await isMonorepo(root));
  // Yarn's later versions run no script until they have installed, even if there is nothing to install.
  const mustInstall = (hasPackages && !root.has('node_modules')) || manager.install.includes('--immutable');
  const steps = mustInstall ? await installSteps(root, manager) : [];
  const provision = manager.provide ? [{ command: manager.provide, readsOnlyManifests: true }] : [];
  return [...provision, ...steps.map((step) => ({ ...step, command: project.runIn(root, step.command) }))];
}

/** The folder that a package's entry point is in, if that is not committed. */
function builtFolderOf(project: Project, manifestName: string, text: string): string | undefined {
  const { main, module, exports, bin } = parsePackageJson(text);
  const entries = JSON.stringify([main, module, exports, bin]).matchAll(/"(?:\.\/)?([\w-]+)\/[^"]*\.[cm]?js"/g);
  const folder = posix.dirname(manifestName);
  const isCommitted = (name: string): boolean =>
    project.files.some((file) => file.startsWith(`${posix.join(folder, name)}/`) && /\.[cm]?js$/.test(file));
  return [...entries].map(([, name = '']) => name).find((name) => !isCommitted(name));
}

/** Whether the tests load files that only the `build` script makes. */
async function needsBuild(project: Project): Promise<boolean> {
  const { scripts = {}, name } = await manifestOf(project);
  const others = [scripts.pretest, scripts.test, scripts.prepare, scripts.postinstall];
  if (!scripts.build || /\b(build|compile)\b/.test(others.join(' '))) return false;
  if (await buildsThroughTaskGraph(project, scripts.test)) return false;
  const manifests = [...(await manifestsOf(project))];
  const [built] = manifests.flatMap(([file, text]) => builtFolderOf(project, file, text) ?? []);
  if (!built) return false;
  // A monorepo's packages load each other by name.
  if (await isMonorepo(project)) return true;
  const tests = project.files.filter((file) => TEST_FILE.test(file)).slice(0, MOST_FILES_SEARCHED);
  const ownName = String(name).replace(/[^\w@/-]/g, '.');
  const loadsBuilt = `\\./${built}/|(from |require\\(|import\\()['"](\\.\\.?/?(\\.\\./?)*|${ownName}(/[^'"]*)?)['"]`;
  const paths = tests.map((file) => project.prefix + file);
  return Boolean(scripts.test?.includes(`${built}/`)) || project.tree.mentions(loadsBuilt, paths);
}

/** `npm init` writes a test script that only prints that there is none. */
const hasTestScript = (manifest: string): boolean =>
  !(parsePackageJson(manifest).scripts?.test ?? 'no test specified').includes('no test specified');

async function checks(project: Project): Promise<string[]> {
  const { name, testEach } = await managerOf(await installRootOf(project));
  const hasOwn = hasTestScript(await project.read('package.json'));
  if (!hasOwn && ![...(await manifestsOf(project)).values()].some(hasTestScript)) return [];
  const test = hasOwn ? `${name} test` : testEach;
  return [(await needsBuild(project)) ? `${name} run build && ${test}` : test];
}

/** The globs of a monorepo's packages. */
async function packageGlobsOf(project: Project): Promise<string[]> {
  const { workspaces } = await manifestOf(project);
  const ofLerna = parsePackageJson(await project.read('lerna.json')).packages;
  const ofPnpm = (await readYaml(project, 'pnpm-workspace.yaml')).packages;
  const globs = [workspaces?.packages ?? workspaces, ofLerna, ofPnpm].flat();
  return globs.filter((glob) => typeof glob === 'string');
}

async function scriptsOf(project: Project): Promise<Scripts> {
  const byName = new Map<string, Script>();
  for (const [name, line] of Object.entries((await manifestOf(project)).scripts ?? {})) {
    byName.set(name, { runsWith: [`pre${name}`, `post${name}`], lines: [String(line)] });
  }
  return { project, byName, call: CALLS_SCRIPTS };
}

/** A monorepo's script is taken to test its packages. Any other script has to run tests in the folder. */
async function alsoTests(outer: Project, inner: Project): Promise<boolean> {
  if (testsProject(await findTestRuns(['test'], await scriptsOf(outer)), inner, node)) return true;
  const folder = outer.pathTo(inner);
  const globs = await packageGlobsOf(outer);
  const matches = (glob: string): boolean => globMatcher([posix.join(glob, 'package.json')])(`${folder}/package.json`);
  const exclusions = globs.filter((glob) => glob.startsWith('!'));
  const inclusions = globs.filter((glob) => !glob.startsWith('!'));
  return inclusions.some(matches) && !exclusions.some((glob) => matches(glob.slice(1)));
}

export const node: Ecosystem = { markers: ['package.json'], testPrograms: TEST_PROGRAMS, setup, checks, alsoTests };
