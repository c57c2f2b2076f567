/** Where a project's instruction files are read from: a folder, or a commit. A project's files may be anyone's. */

import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import type { AgentTask } from '../../../executors/capabilities/coding-agents.ts';
import type { Git } from '../../../executors/capabilities/git.ts';
import { isInside } from '../../../executors/shared/paths.ts';
import { ifReadable, readRegular } from '../../base/disk.ts';
import { privatePaths } from '../../base/paths.ts';
import { isSecret } from '../secret-files.ts';

const LARGEST_FILE = 4 * 2 ** 20;

export const MARKDOWN = /\.(md|mdx|mdc|markdown)$/i;

export const isAbsoluteImport = (path: string): boolean => /^[~/]/.test(path);

const LEADS_OUTSIDE = { refusal: 'it leads outside the project, or to a file that may hold a secret' };
const NOT_TEXT = { refusal: 'it is not a regular file of at most 4 MB' };

/** Paths are from the top of the repository. */
export interface InstructionSource {
  /** The path of the folder that the agent works in. Empty at the top. */
  prefix: string;
  /** Undefined if there is no such file. `path` in the result is where any link leads, if that is known. */
  read(path: string): Promise<{ path: string; bytes: Buffer } | { refusal: string } | undefined>;
  /** The files in a folder, at any depth. */
  list(folder: string): Promise<string[]>;
}

/** The owner's home folder may be a repository, of dotfiles, and is never taken for a project. */
function repositoryAround(folder: string): string | undefined {
  for (let path = folder; path !== homedir() && path !== dirname(path); path = dirname(path)) {
    if (existsSync(join(path, '.git'))) return path;
  }
  return undefined;
}

function filesBelow(top: string, folder: string): string[] {
  const entries = ifReadable(() => readdirSync(join(top, folder), { withFileTypes: true })) ?? [];
  return entries.flatMap((entry) => {
    const path = join(folder, entry.name);
    return entry.isDirectory() ? filesBelow(top, path) : [path];
  });
}

export function folderSource({ cwd, write, read = [], workspace }: AgentTask, loopHome: string): InstructionSource {
  const checkout = [write, ...read].find((folder) => folder && isInside(cwd, folder));
  const repository = cwd === workspace?.path ? repositoryAround(cwd) : undefined;
  const givenTop = checkout ?? repository ?? cwd;
  const top = realpathSync(givenTop);
  const shown = realpathSync(checkout ?? cwd);
  const forbidden = [...privatePaths(realpathSync(loopHome)), join(top, '.git')];

  /** Above the folder that the agent can read for itself, only documents are passed on. */
  function mayPassOn(file: string): boolean {
    if (!isInside(file, top) || isSecret(file) || forbidden.some((path) => isInside(file, path))) return false;
    return isInside(file, shown) || MARKDOWN.test(file);
  }

  return {
    prefix: relative(givenTop, cwd),
    async read(path) {
      if (isAbsoluteImport(path)) return LEADS_OUTSIDE;
      const file = ifReadable(() => realpathSync(join(top, path)));
      if (!file) return undefined;
      if (!mayPassOn(file)) return LEADS_OUTSIDE;
      const bytes = ifReadable(() => readRegular(file, LARGEST_FILE));
      return bytes ? { path: relative(top, file), bytes } : NOT_TEXT;
    },
    async list(folder) {
      const real = ifReadable(() => realpathSync(join(top, folder)));
      return real && isInside(real, top) ? filesBelow(top, folder).sort() : [];
    },
  };
}

/** The owner's own instructions, which may import any document of theirs. Its paths are absolute, or start with `~/`. */
export const OWNERS_SOURCE: Pick<InstructionSource, 'read'> = {
  async read(path) {
    const file = ifReadable(() => realpathSync(path.replace(/^~(?=\/)/, homedir())));
    if (!file) return undefined;
    if (isSecret(file)) return { refusal: 'it may hold a secret' };
    const bytes = ifReadable(() => readRegular(file, LARGEST_FILE));
    return bytes ? { path: file, bytes } : NOT_TEXT;
  },
};

export async function commitSource(git: Git, workspacePath: string, commit: string): Promise<InstructionSource> {
  const prefix = await git.run(workspacePath, ['rev-parse', '--show-prefix']);
  return {
    prefix: prefix.replace(/\/$/, ''),
    async read(path) {
      if (path.startsWith('../') || isAbsoluteImport(path)) return LEADS_OUTSIDE;
      const args = ['cat-file', '--batch-check', '--follow-symlinks'];
      const header = await git.run(workspacePath, args, { input: `${commit}:${path}\n` });
      if (header.startsWith('symlink ')) return LEADS_OUTSIDE;
      const [, id, type, size] = /^([\da-f]+) (\w+) (\d+)$/.exec(header) ?? [];
      if (!id) return undefined;
      if (type !== 'blob' || Number(size) > LARGEST_FILE) return NOT_TEXT;
      return { path, bytes: await git.runForBytes(workspacePath, ['cat-file', 'blob', id]) };
    },
    async list(folder) {
      const args = ['--literal-pathspecs', 'ls-tree', '-r', '-z', '--name-only', '--full-tree', commit, '--', folder];
      const names = await git.run(workspacePath, args);
      return names.split('\0').filter(Boolean);
    },
  };
}
