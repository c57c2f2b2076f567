/** Runs git on state/, apart from the user's own git configuration, and reads the repository's files. */
import { existsSync, lstatSync, readFileSync, rmSync } from 'node:fs';
import { uptime } from 'node:os';
import { join } from 'node:path';
import { systemClock } from '../base/clock.ts';
import { ifPresent } from '../base/disk.ts';
import { LoopError } from '../base/errors.ts';
import { runGit } from '../base/git.ts';
import { MINUTE, SECOND } from '../base/time.ts';

const SETTINGS = [
  'user.name=fileloop',
  'user.email=fileloop@localhost',
  'core.excludesFile=/dev/null',
  'core.attributesFile=/dev/null',
  'core.fsync=all',
  'core.fsyncMethod=batch',
  'gc.autoDetach=false',
];

/** Git could not be started, or was stopped, so the failure says nothing about the repository. */
export class GitDidNotRun extends LoopError {}

export interface GitCall {
  input?: string;
  timeoutMs?: number;
  /** Exit codes besides 0 that are no failure. */
  accept?: number[];
  env?: Record<string, string>;
  onSpawn?(pid: number): void;
}

export type RunGit = (args: string[], call?: GitCall) => Promise<string>;

export async function runStateGit(state: string, args: string[], call: GitCall = {}): Promise<string> {
  const { input, timeoutMs = 20 * SECOND, accept = [], onSpawn } = call;
  const env = {
    PATH: process.env.PATH,
    GIT_DIR: join(state, '.git'),
    GIT_WORK_TREE: state,
    GIT_CONFIG_GLOBAL: '/dev/null',
    GIT_CONFIG_NOSYSTEM: '1',
    // The functions below read refs as files, whatever a later git would choose for a new repository.
    GIT_DEFAULT_REF_FORMAT: 'files',
    GIT_DEFAULT_HASH: 'sha1',
    ...call.env,
  };
  const result = await runGit(args, { cwd: state, env, settings: SETTINGS, input, timeoutMs, onSpawn });
  if (result.ending === 'not found') throw new GitDidNotRun('git', 'git is not on PATH.', 'Install git.');
  if (result.ending === 'exited' && [0, ...accept].includes(result.exitCode)) return result.stdout.toString();

  const cause = result.ending === 'timed out' ? 'it took too long' : result.stderr.trim().split('\n')[0];
  const Failure = result.ending === 'exited' ? LoopError : GitDidNotRun;
  throw new Failure('git', `git ${args[0]} failed: ${cause}`, 'Run `git -C state status` in the home to see more.');
}

export const readGitFile = (state: string, name: string): string =>
  ifPresent(() => readFileSync(join(state, '.git', name), 'utf8')) ?? '';

export const branchOf = (state: string): string | undefined => /^ref: (\S+)/.exec(readGitFile(state, 'HEAD'))?.[1];

/** Read without starting git, which an idle cycle cannot afford. Empty before the first commit. */
export function headCommit(state: string): string {
  const branch = branchOf(state);
  const direct = readGitFile(state, branch ?? 'HEAD').trim();
  if (direct || !branch) return direct;
  const packedRefs = readGitFile(state, 'packed-refs').split('\n');
  const packed = packedRefs.find((line) => line.endsWith(` ${branch}`));
  return packed?.split(' ')[0] ?? '';
}

export const hasRepository = (state: string): boolean =>
  ['HEAD', 'objects', 'refs'].every((name) => existsSync(join(state, '.git', name)));

/** What git leaves in .git while a command of the owner's waits to be continued or aborted. */
const SIGNS_OF_COMMANDS = {
  MERGE_HEAD: 'merge',
  REVERT_HEAD: 'revert',
  CHERRY_PICK_HEAD: 'cherry-pick',
  'rebase-merge': 'rebase',
  'rebase-apply': 'rebase',
};

/** A commit now would record the conflict's markers, and aborting would no longer remove them. */
export function refuseUnfinishedCommand(state: string): void {
  for (const [sign, command] of Object.entries(SIGNS_OF_COMMANDS)) {
    if (!existsSync(join(state, '.git', sign))) continue;
    const remedy = `Finish it, or run \`git -C state ${command} --abort\` in the home.`;
    throw new GitDidNotRun('git', `a git ${command} in state/ is unfinished. ${remedy}`, remedy);
  }
}

/** A clone that the owner made may keep its refs in a reftable, which cannot be read or repaired as files. */
export const usesReftable = (state: string): boolean =>
  /^\s*refstorage\s*=\s*reftable/im.test(readGitFile(state, 'config'));

/** No git command of the owner's, and no editor that one has opened, is likely to hold a lock for longer. */
const LONGEST_LOCK_MS = 30 * MINUTE;

/** Removes git's lock files that are from before this boot, or very old. After our own git was killed, it removes all. */
export function removeStaleLocks(state: string, wasGitKilled: boolean): void {
  if (usesReftable(state)) return;
  // Files are stamped by the machine's own clock. One whose stamp is in the future is not stale.
  const staleBefore = systemClock.now() - Math.min(uptime() * SECOND, LONGEST_LOCK_MS);
  for (const name of ['index', 'HEAD', 'config', 'packed-refs', branchOf(state)]) {
    const lock = join(state, '.git', `${name}.lock`);
    const stats = lstatSync(lock, { throwIfNoEntry: false });
    if (!stats) continue;
    if (wasGitKilled || stats.mtimeMs < staleBefore) rmSync(lock, { force: true });
  }
}
