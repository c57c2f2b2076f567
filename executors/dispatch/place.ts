import { Checkout, repositoryOf } from '../shared/checkout.ts';
import type { Ticket } from '../shared/tracker.ts';
import type { DispatchAction, DispatchTools } from './types.ts';

export interface Place {
  cwd: string;
  read: string[];
}

const pullRef = ({ loop, attempt }: DispatchAction): string => `refs/loop/${loop}/pull-${attempt}`;

/** Brings a pull request's commits into the repository, and says how to see its change. */
export async function fetchPull(
  action: DispatchAction,
  { number, pull }: Ticket,
  { git, forge }: DispatchTools,
): Promise<string> {
  const { workspace } = action;
  if (!pull || !workspace) return '';
  const { base } = await forge.api<{ base: { ref: string } }>(workspace.path, pull.path);
  const [head, target] = [pullRef(action), `refs/loop/${action.loop}/target`];
  const refs = [`+refs/pull/${number}/head:${head}`, `+refs/heads/${base.ref}:${target}`];
  await git.fetch(workspace.path, workspace.settings.remote, refs);
  const patch = await git.run(workspace.path, ['diff', '--no-ext-diff', '--no-textconv', `${target}...${head}`]);
  return `The folder holds the pull request’s files. This is its change:\n\n${patch.slice(0, 100_000)}`;
}

/** Where the agent looks and its answer is checked: the pull request that was fetched, or else the workspace itself. */
export async function placeOf(action: DispatchAction, tools: DispatchTools): Promise<Place> {
  const { workspace } = action;
  if (!workspace) return { cwd: tools.scratch.folder(), read: [] };
  const pull = await tools.git.attempt(workspace.path, ['rev-parse', '--verify', '--quiet', pullRef(action)]);
  if (!pull.ok) return { cwd: workspace.path, read: [] };
  const checkout = await Checkout.of(pull.stdout.trim(), await repositoryOf(workspace, tools), workspace, tools);
  return { cwd: checkout.cwd, read: [checkout.folder, checkout.repository.objects] };
}
