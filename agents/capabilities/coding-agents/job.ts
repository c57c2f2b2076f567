/** Lays out an agent's HOME, and describes the command that runs it in the sandbox. */

import { existsSync, lstatSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Confined } from '../../../executors/capabilities/sandbox.ts';
import { isInside } from '../../../executors/shared/paths.ts';
import type { AgentConfig } from '../../../schemas/index.ts';
import { removeTree, writeThrough } from '../../base/disk.ts';
import { absolutePath } from '../../base/paths.ts';
import type { CallContext } from '../context.ts';
import type { Adapter } from './adapter.ts';
import { type AgentProfile, ownersPath } from './profile.ts';
import type { Assignment } from './report.ts';

const BRIEF_FILE = 'brief.md';

export function commandOf(adapter: Adapter, config: AgentConfig, home: string): string[] {
  const [program = '', ...args] = config.command ?? [adapter.program];
  return [program.includes('/') ? absolutePath(program, home) : program, ...args];
}

/** The existing absolute paths that a command names, as arguments of their own or inside a shell line. */
function pathsNamedIn(command: string[]): string[] {
  const words = command.flatMap((argument) => (existsSync(argument) ? [argument] : argument.split(/[\s'";]+/)));
  return words.filter((word) => word.startsWith('/') && existsSync(word));
}

/** Each script that the command names, and its folder, except for a path that would show the whole of a hidden folder. */
function readableScripts(command: string[], hiddenFolders: string[]): string[] {
  const paths = pathsNamedIn(command).flatMap((file) => [file, dirname(realpathSync(file))]);
  return paths.filter((path) => !hiddenFolders.some((hidden) => isInside(hidden, path)));
}

/** What the program must be able to read in order to start. */
export function programFiles(
  { home, env }: Pick<CallContext, 'home' | 'env'>,
  { adapter, config }: AgentProfile,
  workspacePath = home,
): string[] {
  return [
    ...readableScripts(commandOf(adapter, config, home), [homedir(), home, workspacePath]),
    ...(adapter.installPaths ?? []).map((path) => ownersPath(adapter, path, env)),
    ...config.allow_read.map((path) => absolutePath(path, home)),
  ];
}

/** A link on the way could lead to the owner's own files, so the link is removed in place of what it leads to. */
function removeFromHome(home: string, file: string): void {
  let path = home;
  for (const name of file.split('/')) {
    path = join(path, name);
    if (!lstatSync(path, { throwIfNoEntry: false })?.isDirectory()) break;
  }
  removeTree(path);
}

/** Removes the login, the settings and the sessions, since other commands use this HOME before and after the agent. */
export function clearHome({ adapter, login }: AgentProfile, home: string): void {
  const files = [...(adapter.statePaths ?? []), ...(login ? [login.file] : []), BRIEF_FILE];
  for (const file of files) removeFromHome(home, file);
}

/** Writes the brief and the agent's own settings into `home`. `maxUsd` is what has been reserved for the run. */
export function prepareJob(
  context: CallContext,
  profile: AgentProfile,
  task: Assignment,
  { home, maxUsd }: { home: string; maxUsd?: number },
): Confined {
  const { adapter, config, baseUrl, login } = profile;
  const { cwd, brief } = task;
  const briefFile = join(home, BRIEF_FILE);
  const hasLoginFile = login !== undefined && existsSync(login.original);
  const checks = task.checks ?? [];
  const launch = adapter.launch({ ...profile, cwd, home, brief, briefFile, hasLoginFile, checks, maxUsd });
  clearHome(profile, home);
  for (const [name, content] of Object.entries(launch.files ?? {})) writeThrough(join(home, name), content);
  writeThrough(briefFile, brief);

  const apiHosts = baseUrl && URL.canParse(baseUrl) ? [new URL(baseUrl).host] : adapter.hosts;
  const env = { ...launch.env };
  if (baseUrl && adapter.urlVariable) env[adapter.urlVariable] = baseUrl;
  return {
    ...task.environment,
    command: [...commandOf(adapter, config, context.home), ...launch.args, ...config.args],
    cwd,
    write: task.write ? [task.write] : [],
    outbox: dirname(task.reportFile),
    read: [...(task.read ?? []), ...programFiles(context, profile, task.workspace?.path)],
    hosts: [...config.allow_hosts, ...apiHosts],
    env: { ...env, ...profile.env, LOOP_REPORT: task.reportFile },
    workspace: task.workspace,
    home,
  };
}
