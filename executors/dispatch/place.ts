/** The folder in which an agent looks, and in which its answer is checked. */
import { some } from '../shared/check.ts';
import { checkOutForReading } from '../shared/checkout/index.ts';
import type { Ticket } from '../shared/tracker.ts';
import type { DispatchAction, DispatchTools } from './types.ts';

const MAX_PATCH_LENGTH = 100_000;
const MAX_FILES_NAMED = 200;

export interface Place {
  cwd: string;
  /** Other folders that the sandbox must let a command read. */
  read: string[];
  /** For a pull request, its target, so that its author cannot instruct the agent that reviews it. */
  instructionsCommit?: string;
}

/** `execute` fetches a pull request to this ref, and `verify` finds it there, in whichever process it runs. */
const pullRefOf = ({ loop, attempt }: DispatchAction): string => `refs/loop/${loop}/pull-${attempt}`;

const targetRefOf = ({ loop }: DispatchAction): string => `refs/loop/${loop}/target`;

/** A change that is too long is cut, and the agent is told how to see the rest. `range` is git's name for the change. */
async function showChange(folder: string, range: string, git: DispatchTools['git']): Promise<string> {
  const diff = (...options: string[]): Promise<string> =>
    git.run(folder, ['diff', '--no-ext-diff', '--no-textconv', ...options, range]);
  const patch = await diff();
  if (patch.length <= MAX_PATCH_LENGTH) return patch;
  const start = patch.slice(0, patch.lastIndexOf('\n', MAX_PATCH_LENGTH));
  const files = (await diff('--name-only', '-z')).split('\0').filter(Boolean);
  return `${start}\n\nThat is only the start. \`git diff ${range}\` prints all of it. It changes ${some(files, MAX_FILES_NAMED)}.`;
}

/** Brings a pull request's commits into the repository, and gives its change for the brief. Undefined for an issue. */
export async function fetchPull(
  action: DispatchAction,
  { number, pull }: Ticket,
  { git, forge }: DispatchTools,
): Promise<string | undefined> {
  const { workspace } = action;
  if (!pull || !workspace) return undefined;
  const { base } = await forge.api<{ base: { ref: string } }>(workspace.path, pull.path);
  const head = pullRefOf(action);
  const target = targetRefOf(action);
  const refspecs = [`+refs/pull/${number}/head:${head}`, `+refs/heads/${base.ref}:${target}`];
  await git.fetch(workspace.path, workspace.settings.remote, refspecs);
  // The agent's checkout has the commits, but not these refs.
  const commits = await git.run(workspace.path, ['rev-parse', target, head]);
  const change = await showChange(workspace.path, commits.replace('\n', '...'), git);
  return `The folder holds the pull request’s files. This is its change:\n\n${change}`;
}

/** A new checkout of the pull request that was fetched, or else the workspace itself, or else an empty folder. */
export async function openPlace(action: DispatchAction, tools: DispatchTools): Promise<Place> {
  const { workspace } = action;
  if (!workspace) return { cwd: tools.scratch.folder(), read: [] };
  const pull = await tools.git.attempt(workspace.path, ['rev-parse', '--verify', '--quiet', pullRefOf(action)]);
  if (!pull.ok) return { cwd: workspace.path, read: [] };
  const checkout = await checkOutForReading(pull.stdout.trim(), workspace, tools);
  return { cwd: checkout.cwd, read: [checkout.folder, ...checkout.readable], instructionsCommit: targetRefOf(action) };
}
