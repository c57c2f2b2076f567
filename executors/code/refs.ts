/** Moves a repository's refs so that, after a power cut at any moment, each names objects that are on disk. */
import { realpathSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Git } from '../capabilities/git.ts';
import { tolerating } from '../shared/system-errors.ts';
import { flushNewest, flushPaths, lstatOrNull, pathsUnder, readOrNull } from './disk.ts';

const LOCK_POLLS = 20;
const LOCK_POLL_MS = 50;

/** Gives a running git a second to let go of its locks, and returns those that it has held all that time. */
export async function lingering(locks: string[]): Promise<string[]> {
  let held = locks.map((path) => ({ path, inode: lstatOrNull(path)?.ino })).filter(({ inode }) => inode !== undefined);
  for (let poll = 0; held.length && poll < LOCK_POLLS; poll++) {
    await sleep(LOCK_POLL_MS);
    held = held.filter(({ path, inode }) => lstatOrNull(path)?.ino === inode);
  }
  return held.map(({ path }) => path);
}

export class Refs {
  private constructor(
    readonly folder: string,
    /** Holds this worktree's HEAD and index. */
    readonly gitDir: string,
    /** Holds the objects and the refs, which all worktrees share. */
    private readonly commonDir: string,
    private readonly git: Git,
  ) {}

  static async of(folder: string, git: Git): Promise<Refs> {
    const output = await git.run(folder, ['rev-parse', '--absolute-git-dir', '--git-common-dir']);
    const [gitDir = '', commonDir = ''] = output.split('\n');
    return new Refs(folder, gitDir, realpathSync(resolve(realpathSync(folder), commonDir)), git);
  }

  /** Of every worktree. */
  allGitDirs(): string[] {
    return [this.commonDir, ...pathsUnder(join(this.commonDir, 'worktrees'))];
  }

  /** Empty if there is no such ref. */
  async tipOf(ref: string): Promise<string> {
    const { stdout } = await this.git.attempt(this.folder, ['rev-parse', '--verify', '--quiet', ref]);
    return stdout.trim();
  }

  /** The owner's git does not flush what it writes, and a commit of ours may stand on one that they have just made. */
  flushObjects(): void {
    flushNewest(join(this.commonDir, 'objects'));
    flushNewest(join(this.commonDir, 'lfs/objects'));
  }

  /** Puts a ref that something else has moved on disk, objects first. */
  flush(ref: string): void {
    this.flushObjects();
    this.flushRef(ref);
  }

  /** With `from`, it rejects unless the ref is at that commit; an empty one means that the ref must not exist. */
  async move(ref: string, commit: string, guard?: { from: string; reason: string }): Promise<void> {
    const args = guard ? ['-m', guard.reason, ref, commit, guard.from] : [ref, commit];
    this.flushObjects();
    await this.git.run(this.folder, ['update-ref', ...args]);
    this.flushRef(ref);
  }

  /** For a ref under refs/loop/, which only the holder of that loop writes: any lock on it was left by a crash. */
  unlockOwn(ref: string): void {
    tolerating(['ENOTDIR'], () => rmSync(join(this.commonDir, `${ref}.lock`), { force: true }));
  }

  /** Removes the locks that an interrupted move of `ref` to `commit` has left. Call it only after an interruption. */
  async unlockAfterInterruption(ref: string, commit: string): Promise<void> {
    const refLock = join(this.commonDir, `${ref}.lock`);
    // git also locks HEAD, to write its log, if HEAD stands for the ref.
    const isHead = readOrNull(join(this.gitDir, 'HEAD'))?.toString() === `ref: ${ref}\n`;
    const locks = await lingering(isHead ? [refLock, join(this.gitDir, 'HEAD.lock')] : [refLock]);
    const mayBeOurs = (lock: string): boolean => ['', commit].includes(readOrNull(lock)?.toString().trim() ?? '');
    if (!locks.every(mayBeOurs)) return;
    for (const lock of locks) rmSync(lock, { force: true });
  }

  private flushRef(ref: string): void {
    const shared = [ref, `logs/${ref}`, 'packed-refs'].map((name) => join(this.commonDir, name));
    flushPaths(this.commonDir, [...shared, join(this.gitDir, 'logs/HEAD')]);
    flushNewest(join(this.commonDir, 'reftable'));
  }
}
