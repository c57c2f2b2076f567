/** Runs git on state/'s own repository, whatever encloses it and whatever the user's configuration says. */
import { execFile } from 'node:child_process';
import { existsSync, lstatSync, readFileSync, rmSync } from 'node:fs';
import { uptime } from 'node:os';
import { join } from 'node:path';
import { ifPresent } from '../base/disk.ts';
import { LoopError, systemCode } from '../base/errors.ts';
import { MINUTE, SECOND } from '../base/time.ts';

const SETTINGS = [
  'user.name=fileloop',
  'user.email=fileloop@localhost',
  'core.hooksPath=/dev/null',
  'core.fsmonitor=false',
  'core.excludesFile=/dev/null',
  'core.attributesFile=/dev/null',
  'core.quotePath=false',
  'core.fsync=all',
  'core.fsyncMethod=batch',
  'commit.gpgSign=false',
  'maintenance.auto=false',
  'gc.autoDetach=false',
].flatMap((setting) => ['-c', setting]);

/** Git could not be started, or was stopped, so it has given no opinion of the repository. */
export class GitDidNotRun extends LoopError {}

export interface GitCall {
  input?: string;
  timeoutMs?: number;
  /** Exit codes besides 0 that are no failure. */
  accept?: number[];
  env?: Record<string, string>;
  onSpawn?(pid: number): void;
}

export async function runStateGit(state: string, args: string[], call: GitCall = {}): Promise<string> {
  const { input, timeoutMs = 20_000, accept = [], onSpawn } = call;
  const env = {
    PATH: process.env.PATH,
    LC_ALL: 'C',
    GIT_DIR: join(state, '.git'),
    GIT_WORK_TREE: state,
    GIT_CONFIG_GLOBAL: '/dev/null',
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_OPTIONAL_LOCKS: '0',
    ...call.env,
  };
  return new Promise((resolve, reject) => {
    const options = { cwd: state, env, timeout: timeoutMs, maxBuffer: 256 * 2 ** 20 };
    const child = execFile('git', [...SETTINGS, ...args], options, (error, stdout, stderr) => {
      if (!error || accept.includes(Number(error.code))) return resolve(stdout);
      const hint = 'Run `git -C state status` in the home to see more.';
      if (systemCode(error) === 'ENOENT') return reject(new GitDidNotRun('git', 'git is not on PATH.', 'Install git.'));
      if (typeof error.code !== 'number') {
        const cause = error.killed ? 'it took too long' : error.message;
        return reject(new GitDidNotRun('git', `git ${args[0]} failed: ${cause}`, hint));
      }
      reject(new LoopError('git', `git ${args[0]} failed: ${stderr.trim().split('\n')[0]}`, hint));
    });
    child.stdin?.on('error', () => {}).end(input);
    if (child.pid) onSpawn?.(child.pid);
  });
}

export const readGitFile = (state: string, name: string): string =>
  ifPresent(() => readFileSync(join(state, '.git', name), 'utf8')) ?? '';

export const branchOf = (state: string): string | undefined => /^ref: (\S+)/.exec(readGitFile(state, 'HEAD'))?.[1];

/** Read without starting git, which an idle cycle cannot afford. Empty before the first commit. */
export function headCommit(state: string): string {
  const branch = branchOf(state);
  const direct = readGitFile(state, branch ?? 'HEAD').trim();
  if (direct || !branch) return direct;
  return (
    readGitFile(state, 'packed-refs')
      .split('\n')
      .find((line) => line.endsWith(` ${branch}`))
      ?.split(' ')[0] ?? ''
  );
}

export const hasRepository = (state: string): boolean =>
  ['HEAD', 'objects', 'refs'].every((name) => existsSync(join(state, '.git', name)));

/** No git command of the owner's, and no editor that one has opened, is likely to hold a lock for longer. */
const LONGEST_LOCK_MS = 30 * MINUTE;

/** Removes the locks that are from before this boot, or very old. With `ours`, a killed process of ours left them all. */
export function removeStaleLocks(state: string, ours: boolean): void {
  const oldest = Date.now() - Math.min(uptime() * SECOND, LONGEST_LOCK_MS);
  for (const name of ['index', 'HEAD', 'config', 'packed-refs', branchOf(state)]) {
    const lock = join(state, '.git', `${name}.lock`);
    const stats = lstatSync(lock, { throwIfNoEntry: false });
    if (stats && (ours || stats.mtimeMs < oldest)) rmSync(lock, { force: true });
  }
}
