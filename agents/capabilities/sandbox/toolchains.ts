/** What must be shown of the user's hidden home folder for the programs on PATH to work. */
import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isInside } from '../../../executors/shared/paths.ts';
import { findProgram, foldersOn } from '../../base/programs.ts';

/** Version managers look for themselves under HOME, and a command's HOME is a new one. */
const MANAGERS = {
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
const MIXED: Record<string, string[]> = {
  '.local': ['bin', 'lib', 'pipx', 'share/pipx', 'share/uv/python', 'share/uv/tools'],
  '.local/share': [],
  '.cargo': ['bin'],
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

/** An installation keeps its libraries beside `bin`, and a package its files beside its entry point. */
function installationOf(folder: string, userHome: string): string[] {
  const packages = /^(.*?\/node_modules)\//.exec(`${folder}/`)?.[1];
  const isToolFolder = /^(bin|shims)$/.test(basename(folder)) && !existsSync(join(folder, '../.env'));
  const root = packages ?? (isToolFolder && dirname(folder) !== userHome ? dirname(folder) : folder);
  const parts = MIXED[root.slice(userHome.length + 1)];
  if (isInside(userHome, root)) return [];
  return parts ? parts.map((part) => join(root, part)) : [root];
}

export function toolchains(userHome: string, outer: NodeJS.ProcessEnv, programs: readonly string[]): Toolchains {
  const env: Record<string, string> = {};
  for (const [name, usual] of Object.entries(MANAGERS)) {
    const root = outer[name] ?? join(userHome, usual);
    if (existsSync(name === 'PYTHONUSERBASE' ? join(root, 'lib') : root)) env[name] = root;
  }
  const found = [...programs, 'node', 'python3'].flatMap((program) => findProgram(program, outer.PATH) ?? []);
  const folders = [
    ...foldersOn(outer.PATH),
    ...Object.values(env),
    ...found.map((file) => dirname(realpathSync(file))),
  ];
  const real = folders.filter((folder) => existsSync(folder)).flatMap((folder) => [folder, realpathSync(folder)]);
  const read = [
    ...real.flatMap((folder) => installationOf(folder, userHome)),
    ...VERSION_FILES.map((name) => join(userHome, name)),
  ];
  return { read, env };
}
