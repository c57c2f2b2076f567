/** The sandbox hides the user's home folder. This finds the parts of it that the programs on PATH need to read. */
import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isInside } from '../../../executors/shared/paths.ts';
import { findProgram, foldersOn } from '../../base/programs.ts';

/** Each finds its files under HOME unless its variable is set, and a sandboxed command has a new, empty HOME. */
const VERSION_MANAGERS = {
  PYENV_ROOT: '.pyenv',
  RBENV_ROOT: '.rbenv',
  NODENV_ROOT: '.nodenv',
  RUSTUP_HOME: '.rustup',
  VOLTA_HOME: '.volta',
  ASDF_DATA_DIR: '.asdf',
  MISE_DATA_DIR: '.local/share/mise',
  PYTHONUSERBASE: '.local',
};

/** These hold logins or unrelated data beside their programs, so only named parts of them are shown. */
const PARTLY_SHOWN: Record<string, string[]> = {
  '.local': ['bin', 'lib', 'pipx', 'share/pipx', 'share/uv/python', 'share/uv/tools', 'share/pypoetry'],
  '.local/share': [],
  '.cargo': ['bin'],
  // GOPATH also holds the source of every module that its owner has used.
  go: ['bin'],
  '.docker': ['bin'],
  '.config': [],
  '.claude': ['local'],
  '.codex': ['bin', 'packages'],
  '.hermes': ['hermes-agent'],
};

const VERSION_FILES = ['.tool-versions', '.config/mise/config.toml'];

export interface Toolchains {
  read: string[];
  env: Record<string, string>;
}

/**
 * What must be readable for the programs in `folder` to run: the node_modules that it is in, or the parent of a `bin`,
 * which holds the libraries. It is never the whole home folder.
 */
function installationOf(folder: string, userHome: string): string[] {
  const nodeModules = /^(.*?\/node_modules)\//.exec(`${folder}/`)?.[1];
  const isToolFolder = /^(bin|shims)$/.test(basename(folder)) && !existsSync(join(folder, '../.env'));
  const root = nodeModules ?? (isToolFolder && dirname(folder) !== userHome ? dirname(folder) : folder);
  const parts = PARTLY_SHOWN[root.slice(userHome.length + 1)];
  if (isInside(userHome, root)) return [];
  return parts ? parts.map((part) => join(root, part)) : [root];
}

export function toolchains(userHome: string, hostEnv: NodeJS.ProcessEnv, programs: readonly string[]): Toolchains {
  const env: Record<string, string> = {};
  for (const [name, usual] of Object.entries(VERSION_MANAGERS)) {
    const root = hostEnv[name] ?? join(userHome, usual);
    if (existsSync(name === 'PYTHONUSERBASE' ? join(root, 'lib') : root)) env[name] = root;
  }
  const found = [...programs, 'node', 'python3'].flatMap((program) => findProgram(program, hostEnv.PATH) ?? []);
  const folders = [
    ...foldersOn(hostEnv.PATH),
    ...Object.values(env),
    ...found.map((file) => dirname(realpathSync(file))),
  ];
  const existingFolders = folders
    .filter((folder) => existsSync(folder))
    .flatMap((folder) => [folder, realpathSync(folder)]);
  const read = [
    ...existingFolders.flatMap((folder) => installationOf(folder, userHome)),
    ...VERSION_FILES.map((name) => join(userHome, name)),
  ];
  return { read, env };
}
