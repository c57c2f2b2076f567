/**
 * Deletes refs from the owner's repository. For that, git takes locks that all branches share, and an interruption can
 * leave them behind. So a marker file that lists the refs is written first, by which a later process knows the locks.
 */
import { rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Git } from '../capabilities/git.ts';
import { flushPaths, lstatOrNull, pathsUnder, readOrNull } from './disk.ts';
import { type Refs, waitForLocks } from './refs.ts';

/** git refuses to rewrite packed-refs while its draft, packed-refs.new, exists. The draft must go before its lock. */
const SHARED_LOCKS = ['packed-refs.new', 'packed-refs.lock'];

/** During a rebase or a bisection, these name the branches that git will return to or move, one to a line. */
const BRANCH_LISTS = ['rebase-merge/head-name', 'rebase-merge/update-refs', 'rebase-apply/head-name', 'BISECT_START'];

/** A lock that was taken later than this after the marker was written is someone else's. */
const LONGEST_REMOVAL_MS = 60_000;

const MARKER_PREFIX = 'loop-removing-';

export function loopsWithUnfinishedRemoval({ commonDir }: Refs): string[] {
  const names = pathsUnder(commonDir).map((path) => basename(path));
  return names.filter((name) => name.startsWith(MARKER_PREFIX)).map((name) => name.slice(MARKER_PREFIX.length));
}

export class RefRemoval {
  private constructor(
    private readonly repository: Refs,
    private readonly marker: string,
    private readonly git: Git,
  ) {}

  /** Clears up after any interrupted removal of this loop's refs. Only one process at a time may remove them. */
  static async open(repository: Refs, loop: string, git: Git): Promise<RefRemoval> {
    const marker = join(repository.commonDir, `${MARKER_PREFIX}${loop}`);
    const removal = new RefRemoval(repository, marker, git);
    await removal.recover();
    return removal;
  }

  /** Leaves them all if git refuses, as it does if one is locked. */
  async removeRefs(refs: string[]): Promise<void> {
    writeFileSync(this.marker, refs.join('\n'));
    flushPaths(this.repository.commonDir, [this.marker]);
    const input = refs.map((ref) => `delete ${ref}\n`).join('');
    const { interrupted } = await this.git.attempt(this.repository.folder, ['update-ref', '--no-deref', '--stdin'], {
      input,
    });
    if (interrupted) await this.recover();
    else this.finish(refs);
  }

  /**
   * Leaves it if the owner is working on it. `git branch -D` is not used, since it rewrites the config file without
   * flushing it, and a power cut can then leave that file damaged.
   */
  async removeBranch(branch: string): Promise<void> {
    if (!(await this.isInUse(branch))) await this.removeRefs([`refs/heads/${branch}`]);
  }

  /** Whether any worktree has it checked out, or is rebasing or bisecting it. */
  private async isInUse(branch: string): Promise<boolean> {
    const ref = `refs/heads/${branch}`;
    const worktree = await this.git.attempt(this.repository.folder, ['for-each-ref', '--format=%(worktreepath)', ref]);
    if (!worktree.ok || worktree.stdout.trim()) return true;
    const files = this.repository.allGitDirs().flatMap((folder) => BRANCH_LISTS.map((name) => join(folder, name)));
    const names = files.flatMap((file) => readOrNull(file)?.toString().split('\n') ?? []);
    return names.includes(ref) || names.includes(branch);
  }

  /** git does not flush the release of its locks. */
  private finish(refs: string[]): void {
    const { commonDir } = this.repository;
    this.repository.flushRefs(refs);
    rmSync(this.marker, { force: true });
    flushPaths(commonDir, []);
  }

  private async recover(): Promise<void> {
    const begunAt = lstatOrNull(this.marker)?.mtimeMs;
    if (begunAt === undefined) return;
    const refs =
      readOrNull(this.marker)
        ?.toString()
        .match(/^refs\/.+/gm) ?? [];
    const locks = this.pathsOf([...SHARED_LOCKS, ...refs.map((ref) => `${ref}.lock`)]);
    for (const lock of await waitForLocks(locks)) {
      const takenAt = lstatOrNull(lock)?.mtimeMs ?? 0;
      const isOurs = takenAt >= begunAt && takenAt < begunAt + LONGEST_REMOVAL_MS;
      if (isOurs) rmSync(lock, { force: true });
    }
    this.finish(refs);
  }

  private pathsOf(names: string[]): string[] {
    return names.map((name) => join(this.repository.commonDir, name));
  }
}
