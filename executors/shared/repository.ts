/** Where a workspace's repository keeps its parts. */
import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Git } from '../capabilities/git.ts';
import { needsSetup, Setback } from '../contract.ts';

export interface Repository {
  /** The top of the owner's checkout. */
  root: string;
  /** The workspace's path from `root`, with a final slash. Empty if they are the same folder. */
  prefix: string;
  /** The path of git's object folder. */
  objects: string;
  objectFormat: string;
}

function explainRefusal(path: string, stderr: string): Setback {
  const cure = /git config --global --add safe\.directory .*/.exec(stderr)?.[0];
  if (cure) {
    const message = `git will not work in ${path}, because it belongs to another user.`;
    return new Setback(needsSetup(message, `If you trust that user, run \`${cure}\`.`));
  }
  const hint = 'Run `git init` there and commit, or choose another --workspace.';
  return new Setback(needsSetup(`${path} is not in a git repository.`, hint));
}

async function locateRepository(path: string, git: Git): Promise<Repository> {
  const { ok, stdout, stderr } = await git.attempt(path, [
    'rev-parse',
    '--show-toplevel',
    '--show-prefix',
    '--git-path',
    'objects',
    '--show-object-format',
  ]);
  if (!ok) throw explainRefusal(path, stderr);
  const [root = '', prefix = '', objects = '', objectFormat = ''] = stdout.split('\n');
  return { root, prefix, objects: realpathSync(resolve(path, objects)), objectFormat };
}

/** A call has its own `git`, so each call looks once. */
const located = new WeakMap<Git, Map<string, Repository>>();

export async function repositoryOf({ path }: { path: string }, { git }: { git: Git }): Promise<Repository> {
  const known = located.get(git) ?? new Map<string, Repository>();
  located.set(git, known);
  const repository = known.get(path) ?? (await locateRepository(path, git));
  known.set(path, repository);
  return repository;
}
