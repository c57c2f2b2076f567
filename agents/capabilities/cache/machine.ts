/** Sums up what set-up and checks depend on outside their workspace, so that nothing cached outlasts a change to it. */

import { statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { tolerating } from '../../../executors/shared/system-errors.ts';
import type { Workspace } from '../../../schemas/index.ts';
import { ifReadable, namesIn } from '../../base/disk.ts';
import { digestOf } from '../../base/hashing.ts';
import { absolutePath, PACKAGE } from '../../base/paths.ts';
import { findProgram, foldersOn } from '../../base/programs.ts';
import type { CallContext } from '../context.ts';
import { ownersRegistries } from '../sandbox/owners-settings.ts';
import { inheritedVariables } from '../sandbox/variables.ts';

const TOOLS = 'node npm pnpm yarn python3 uv poetry go cargo java mvn gradle make cc'.split(' ');

/** A version manager's shim stays the same when the version that it starts does not. */
const VERSION_CHOICES = [
  '.pyenv/version',
  '.rustup/settings.toml',
  '.rustup/update-hashes',
  '.tool-versions',
  '.config/mise/config.toml',
  '.volta/tools/user/platform.json',
];

/** It is written again whenever a system library is installed. */
const SYSTEM_LIBRARIES = '/etc/ld.so.cache';

function stampOf(path: string): string {
  const stats = ifReadable(() => statSync(path));
  return `${path} ${stats?.size} ${stats?.mtimeMs}`;
}

export function digestOfMachine(context: Pick<CallContext, 'config' | 'env'>, workspace: Workspace): string {
  const { config, env } = context;
  const path = workspace.settings.env.PATH ?? env.PATH;
  const programs = foldersOn(path).map((folder) => tolerating(['EACCES'], () => namesIn(folder).join()));
  const files = [
    ...TOOLS.flatMap((tool) => findProgram(tool, path) ?? []),
    ...VERSION_CHOICES.map((name) => join(homedir(), name)),
    ...workspace.settings.allow_read.map((allowed) => absolutePath(allowed, workspace.path)),
    SYSTEM_LIBRARIES,
    join(PACKAGE, 'dist/hooks'),
  ];
  const { variables, files: settings } = ownersRegistries(context, workspace.path);
  return digestOf([
    programs,
    files.map(stampOf),
    inheritedVariables(env),
    variables,
    settings,
    config.policies.sandbox,
  ]);
}
