/** What a commit holds, with the files of its submodules as far as the owner's repository has them. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Git } from '../../capabilities/git.ts';
import { pathsIn, readable } from '../bytes.ts';
import type { Tree } from '../ecosystems/project.ts';
import { type Repository, repositoryOf } from '../repository.ts';

const SUBMODULE_MODE = '160000';

/** The top repository, or a submodule. */
export interface Module {
  /** From the top of the checkout, with a final slash. Empty for the top repository. */
  prefix: string;
  repository: Repository;
  commit: string;
  /** Its own entries, from its own top. */
  paths: string[];
}

export interface Contents {
  /** Each comes before those inside it. */
  modules: [top: Module, ...submodules: Module[]];
  /** Submodules that the owner has not checked out, or whose commit they lack. Their folders are empty. */
  missingSubmodules: string[];
  /** From each file's path to its mode and the id of its content. */
  files: Map<string, string>;
}

async function findSubmodule(parent: Module, path: string, commit: string, git: Git): Promise<Module | undefined> {
  const folder = join(parent.repository.root, path);
  if (!existsSync(join(folder, '.git'))) return undefined;
  const { ok } = await git.attempt(folder, ['cat-file', '-e', `${commit}^{tree}`]);
  if (!ok) return undefined;
  const repository = await repositoryOf({ path: folder }, { git });
  return { prefix: `${parent.prefix}${path}/`, repository, commit, paths: [] };
}

export async function contentsOf(commit: string, repository: Repository, git: Git): Promise<Contents> {
  const top = { prefix: '', repository, commit, paths: [] };
  const contents: Contents = { modules: [top], missingSubmodules: [], files: new Map() };
  for (const module of contents.modules) {
    const listing = await git.runForBytes(module.repository.root, ['ls-tree', '-r', '-z', module.commit]);
    for (const entry of pathsIn(listing)) {
      // Each entry is "MODE TYPE ID\tPATH".
      const tab = entry.indexOf('\t');
      const [mode, , id = ''] = entry.slice(0, tab).split(' ');
      const path = entry.slice(tab + 1);
      module.paths.push(path);
      if (mode !== SUBMODULE_MODE) {
        contents.files.set(module.prefix + path, `${mode} ${id}`);
        continue;
      }
      const submodule = await findSubmodule(module, path, id, git);
      if (submodule) contents.modules.push(submodule);
      else contents.missingSubmodules.push(readable(module.prefix + path));
    }
  }
  return contents;
}

/** The top repository's files, for detecting the project. */
export function treeOf({ modules: [top], files }: Contents, git: Git): Tree {
  const { root } = top.repository;
  const texts = new Map<string, Promise<string>>();
  const readBlob = async (path: string): Promise<string> => {
    const text = await git.run(root, ['cat-file', 'blob', `${top.commit}:${path}`]);
    return text.replace(/^\ufeff/, '');
  };
  return {
    files: top.paths.filter((path) => files.has(path) && path.isWellFormed()),
    read(path) {
      const text = texts.get(path) ?? readBlob(path);
      texts.set(path, text);
      return text;
    },
    async mentions(pattern, paths) {
      if (!paths.length) return false;
      const args = ['--literal-pathspecs', 'grep', '--quiet', '-E', '-e', pattern, top.commit, '--', ...paths];
      return (await git.attempt(root, args)).ok;
    },
  };
}
