/**
 * Deletes refs from the owner's repository. For that, git takes locks that all branches share, and an interruption can
 * leave them behind. So a marker file that lists the refs is written first, by which a later process knows the locks.
 */
import { rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Git, GitOptions } from '../capabilities/git.ts';
import { flushPaths, lstatOrNull, pathsUnder, readOrNull } from './disk.ts';
import { type Refs, waitForLocks } from './refs.ts';

/** git refuses to rewrite packed-refs while its draft, packed-refs.new, exists. The draft must go before its lock. */
const SHARED_LOCKS = ['packed-refs.new', 'packed-refs.lock', 'config.lock'];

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
  removeRefs(refs: string[]): Promise<void> {
    const input = refs.map((ref) => `delete ${ref}\n`).join('');
    return this.remove(refs, ['update-ref', '--stdin'], { input });
  }

  /** Leaves it if git refuses, as it does if the branch is checked out. */
  removeBranch(branch: string): Promise<void> {
    return this.remove([`refs/heads/${branch}`], ['branch', '-D', branch]);
  }

  private async remove(refs: string[], args: string[], options?: GitOptions): Promise<void> {
    writeFileSync(this.marker, refs.join('\n'));
    flushPaths(this.repository.commonDir, [this.marker]);
    const { interrupted } = await this.git.attempt(this.repository.folder, args, options);
    if (interrupted) await this.recover();
    else this.finish(refs);
  }

  /** git flushes neither the release of its locks nor the config file, which it rewrites when it deletes a branch. */
  private finish(refs: string[]): void {
    const { commonDir } = this.repository;
    this.repository.flushRefs(refs);
    flushPaths(commonDir, this.pathsOf(['config']));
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
