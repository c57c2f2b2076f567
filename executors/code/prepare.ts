import type { CodeInput, Workspace } from '../../schemas/index.ts';
import { needsSetup, Setback, type Task } from '../contract.ts';
import { pathsIn } from '../shared/bytes.ts';
import { repositoryOf } from '../shared/checkout.ts';
import { detectChecks, detectSetup, type Project } from '../shared/project.ts';
import { type Code, type CodeTools, isRemote, type Plan } from './types.ts';

async function commitOf(folder: string, name: string, { git }: CodeTools): Promise<string | undefined> {
  const { ok, stdout } = await git.attempt(folder, [
    'rev-parse',
    '--verify',
    '--quiet',
    '--end-of-options',
    `${name}^{commit}`,
  ]);
  return ok ? stdout.trim() : undefined;
}

async function startingPoint(
  workspace: Workspace,
  tools: CodeTools,
): Promise<Pick<Plan, 'base' | 'target'> & { name: string }> {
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

async function projectAt({ path }: Workspace, commit: string, { git }: CodeTools): Promise<Project> {
  const files = pathsIn(await git.runForBytes(path, ['ls-tree', '-r', '--name-only', '-z', commit]));
  const names = new Set(files.map((file) => file.split('/')[0]));
  if (files.some((file) => /(^|\/)(test_[^/]*|[^/]*_test)\.py$/.test(file))) names.add('python tests');
  return {
    has: (name) => names.has(name),
    read: async (name) => (names.has(name) ? git.run(path, ['cat-file', 'blob', `${commit}:./${name}`]) : ''),
  };
}

/** What an attempt would start from, run first, and be checked by. */
export async function survey(
  workspace: Workspace,
  asked: string[],
  tools: CodeTools,
): Promise<Omit<Plan, 'from'> & { name: string; checks: string[] }> {
  const start = await startingPoint(workspace, tools);
  const project = await projectAt(workspace, start.base, tools);
  const { setup = await detectSetup(project), checks = await detectChecks(project) } = workspace.settings;
  return { ...start, setup, checks: asked.length ? asked : checks };
}

export async function preview(workspace: Workspace, tools: CodeTools): Promise<string[]> {
  const [{ base, name }, status] = await Promise.all([
    startingPoint(workspace, tools),
    tools.git.attempt(workspace.path, ['status', '--porcelain']),
  ]);
  const warning = status.stdout ? ['Warning: the checkout has uncommitted changes, which the agent will not see.'] : [];
  return [`Its base is ${name}, now at ${base.slice(0, 10)}.`, ...warning];
}

/** A failed attempt is a poor start for the next, unless it only met a limit or the owner has said how to go on. */
async function earlierWork(
  { previous, last_failure, guided }: Task<CodeInput>,
  folder: string,
  tools: CodeTools,
): Promise<Plan['from']> {
  const { commit, base } = previous ?? {};
  const replay = last_failure?.code === 'stale';
  const wanted = replay || guided || last_failure?.code === 'timeout' || last_failure?.code === 'too_large';
  return wanted && typeof commit === 'string' && typeof base === 'string' && (await commitOf(folder, commit, tools))
    ? { commit, base, replay }
    : null;
}

export const prepare: Code['prepare'] = async (task, tools) => {
  const { workspace } = task;
  if (!workspace) return needsSetup('A code task has no workspace.', 'Set default_workspace in config/loops.yaml.');
  const from = await earlierWork(task, workspace.path, tools);
  const obstacle = from?.replay ? tools.sandbox.unavailable() : tools.agents.unavailable(task.agent);
  if (obstacle) return obstacle;
  const { base, target, setup, checks: vetted } = await survey(workspace, task.checks, tools);
  const checks = [...new Set([...vetted, ...(task.suggested_checks ?? [])])];
  const listed =
    checks.map((check) => `- \`${check}\``).join('\n') || 'There are none, so a person will review the change.';
  const brief = tools.prompts.render('code', { brief: task.brief, checks: listed });
  return { kind: 'prepared', brief, checks, plan: { base, target, setup, from, unvetted: !vetted.length } };
};
