/** Looks at a workspace's repository: the commit that work starts from, and how the project is set up and checked. */

import type { Workspace } from '../../schemas/index.ts';
import { needsSetup, Setback, type Tools } from '../contract.ts';
import { type Contents, contentsOf, treeOf } from './checkout/contents.ts';
import { detectChecks, detectSetup } from './ecosystems/index.ts';
import { Project, type SetUpStep } from './ecosystems/project.ts';
import { repositoryOf } from './repository.ts';

type SurveyTools = Pick<Tools<'git'>, 'git'>;

interface StartingPoint {
  /** The id of the commit that work starts from. */
  base: string;
  /** The branch or other name that it was found by. */
  name: string;
  /** The branch that work lands on, if there is one. */
  target: string | null;
}

interface Survey extends StartingPoint {
  setup: string[];
  checks: string[];
  missingSubmodules: string[];
}

export const isRemote = ({ settings }: Workspace): boolean =>
  settings.land === 'push' || settings.land === 'pull-request';

/** Undefined if the name is not that of a commit. */
export async function resolveCommit(folder: string, name: string, { git }: SurveyTools): Promise<string | undefined> {
  const { ok, stdout } = await git.attempt(folder, [
    'rev-parse',
    '--verify',
    '--quiet',
    '--end-of-options',
    `${name}^{commit}`,
  ]);
  return ok ? stdout.trim() : undefined;
}

/** Null if HEAD is detached. */
async function readCurrentBranch(folder: string, { git }: SurveyTools): Promise<string | null> {
  const { stdout } = await git.attempt(folder, ['branch', '--show-current']);
  return stdout.trim() || null;
}

/** The configured target, or else the branch that is checked out. Only `land: branch` can do without one. */
async function findTarget({ path, settings }: Workspace, tools: SurveyTools): Promise<string | null> {
  const target = settings.target ?? (await readCurrentBranch(path, tools));
  if (target || settings.land === 'branch') return target;
  const hint = 'Set the workspace’s target in config/loops.yaml.';
  throw new Setback(needsSetup(`${path} has no branch checked out to land on.`, hint));
}

export async function findStartingPoint(workspace: Workspace, tools: SurveyTools): Promise<StartingPoint> {
  const { path, settings } = workspace;
  // This throws a clearer `Setback` than those below if the folder is not in a repository.
  await repositoryOf(workspace, tools);
  const target = await findTarget(workspace, tools);
  const configuredBase = settings.land === 'branch' ? settings.base : undefined;
  const name = configuredBase || target || 'HEAD';
  const candidates = [name === target ? `refs/heads/${name}` : name];
  if (isRemote(workspace)) candidates.push(`refs/remotes/${settings.remote}/${name}`);
  for (const candidate of candidates) {
    const base = await resolveCommit(path, candidate, tools);
    if (base) return { base, target, name };
  }
  const hint = 'Commit there, or correct the request’s base, or the workspace’s base or target.';
  throw new Setback(needsSetup(`There is no commit at ${name} in ${path}.`, hint));
}

export const projectOf = (contents: Contents, { git }: SurveyTools): Project =>
  new Project(treeOf(contents, git), contents.modules[0].repository.prefix);

/** The workspace's own commands, or else those that are detected. */
export async function setUpStepsOf({ settings }: Workspace, project: Project): Promise<SetUpStep[]> {
  const detected = await detectSetup(project);
  return settings.setup?.map((command) => detected.find((step) => step.command === command) ?? { command }) ?? detected;
}

/** The set-up and checks for work on this commit. The request overrides the settings, which override detection. */
export async function readChecks(
  workspace: Workspace,
  commit: string,
  requestedChecks: string[],
  tools: SurveyTools,
): Promise<Omit<Survey, keyof StartingPoint>> {
  const contents = await contentsOf(commit, await repositoryOf(workspace, tools), tools.git);
  const project = projectOf(contents, tools);
  const setup = (await setUpStepsOf(workspace, project)).map(({ command }) => command);
  const checks = requestedChecks.length
    ? requestedChecks
    : (workspace.settings.checks ?? (await detectChecks(project)));
  return { setup, checks, missingSubmodules: contents.missingSubmodules };
}

/** The commit, set-up and checks for an attempt. */
export async function survey(workspace: Workspace, requestedChecks: string[], tools: SurveyTools): Promise<Survey> {
  const start = await findStartingPoint(workspace, tools);
  return { ...start, ...(await readChecks(workspace, start.base, requestedChecks, tools)) };
}
