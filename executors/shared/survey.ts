/** Looks at a workspace's repository: the commit that work starts from, and how the project is set up and checked. */

import type { Workspace } from '../../schemas/index.ts';
import type { Tools } from '../contract.ts';
import { needsSetup, Setback } from '../contract.ts';
import { pathsIn } from './bytes.ts';
import { repositoryOf } from './checkout.ts';
import type { Project } from './project.ts';
import { detectChecks, detectSetup } from './project.ts';

type SurveyTools = Pick<Tools<'git'>, 'git'>;

interface StartingPoint {
  /** The commit. */
  base: string;
  /** The branch or other name that it was found by. */
  name: string;
  /** The branch that work lands on, if there is one. */
  target: string | null;
}

export interface Survey extends StartingPoint {
  setup: string[];
  checks: string[];
}

export const isRemote = ({ settings }: Workspace): boolean =>
  settings.land === 'push' || settings.land === 'pull-request';

export async function commitOf(folder: string, name: string, { git }: SurveyTools): Promise<string | undefined> {
  const { ok, stdout } = await git.attempt(folder, [
    'rev-parse',
    '--verify',
    '--quiet',
    '--end-of-options',
    `${name}^{commit}`,
  ]);
  return ok ? stdout.trim() : undefined;
}

export async function startingPoint(workspace: Workspace, tools: SurveyTools): Promise<StartingPoint> {
  const { path, settings } = workspace;
  await repositoryOf(workspace, tools);
  const target =
    settings.target ?? ((await tools.git.attempt(path, ['branch', '--show-current'])).stdout.trim() || null);
  if (!target && settings.land !== 'branch')
    throw new Setback(
      needsSetup(`${path} has no branch checked out to land on.`, 'Set the workspace’s target in config/loops.yaml.'),
    );
  const name = (settings.land === 'branch' && settings.base) || target || 'HEAD';
  const references = [
    name === target ? `refs/heads/${name}` : name,
    ...(isRemote(workspace) ? [`refs/remotes/${settings.remote}/${name}`] : []),
  ];
  for (const reference of references) {
    const base = await commitOf(path, reference, tools);
    if (base) return { base, target, name };
  }
  throw new Setback(
    needsSetup(`There is no commit at ${name} in ${path}.`, 'Commit there, or correct the workspace’s base or target.'),
  );
}

async function projectAt({ path }: Workspace, commit: string, { git }: SurveyTools): Promise<Project> {
  const files = pathsIn(await git.runForBytes(path, ['ls-tree', '-r', '--name-only', '-z', commit]));
  const names = new Set(files.map((file) => file.split('/')[0]));
  if (files.some((file) => /(^|\/)(test_[^/]*|[^/]*_test)\.py$/.test(file))) names.add('python tests');
  return {
    has: (name) => names.has(name),
    read: async (name) => (names.has(name) ? git.run(path, ['cat-file', 'blob', `${commit}:./${name}`]) : ''),
  };
}

/** What an attempt would start from, run first, and be checked by. */
export async function survey(workspace: Workspace, asked: string[], tools: SurveyTools): Promise<Survey> {
  const start = await startingPoint(workspace, tools);
  const project = await projectAt(workspace, start.base, tools);
  const { setup = await detectSetup(project), checks = await detectChecks(project) } = workspace.settings;
  return { ...start, setup, checks: asked.length ? asked : checks };
}
