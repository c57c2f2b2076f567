/** The one way that git is started. No hook, monitor or background maintenance runs, and nothing is signed unasked. */
import type { ProgramOptions, ProgramResult } from './programs.ts';
import { runProgram } from './programs.ts';

const SETTINGS = [
  'core.hooksPath=/dev/null',
  'core.fsmonitor=false',
  'core.quotePath=false',
  'commit.gpgSign=false',
  'maintenance.auto=false',
];

/** Its messages are matched in English, and reading must not take the index's lock. */
const VARIABLES = { LC_ALL: 'C', GIT_OPTIONAL_LOCKS: '0' };

export interface RunGitOptions extends ProgramOptions {
  /** More of git's configuration, each as `key=value`. */
  settings?: string[];
}

export function runGit(args: string[], { settings = [], env, ...options }: RunGitOptions): Promise<ProgramResult> {
  const flags = [...SETTINGS, ...settings].flatMap((setting) => ['-c', setting]);
  return runProgram('git', [...flags, ...args], { ...options, env: { ...env, ...VARIABLES } });
}
