/**
 * Deletes refs from the owner's repository. For that, git takes locks that all branches share, and an interruption can
 * leave them behind. So a marker file that lists the refs is written first, by which a later process knows the locks.
 */
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Git } from '../capabilities/git.ts';
import { flushPaths, lstatOrNull, readOrNull } from './disk.ts';
import { Refs, waitForLocks } from './refs.ts';

/** git refuses to rewrite packed-refs while its draft, packed-refs.new, exists. The draft must go before its lock. */
const SHARED_LOCKS = ['packed-refs.new', 'packed-refs.lock', 'config.lock'];

/** A lock that was taken later than this after the marker was written is someone else's. */
const LONGEST_REMOVAL_MS = 60_000;

export class RefRemoval {
  private constructor(
    private readonly repository: Refs,
    private readonly marker: string,
    private readonly git: Git,
  ) {}

  /** Clears up after any interrupted removal by the same `remover`. Only one process at a time may use that name. */
  static async open(folder: string, remover: string, git: Git): Promise<RefRemoval> {
    const repository = await Refs.open(folder, git);
    const marker = join(repository.commonDir, `loop-removing-${remover}`);
    const removal = new RefRemoval(repository, marker, git);
    await removal.recover();
    return removal;
  }

  /** Leaves them all if git refuses, as it does if one is locked. */
  async removeRefs(refs: string[]): Promise<void> {
    if (!refs.length) return;
    const input = refs.map((ref) => `delete ${ref}\n`).join('');
    this.begin(refs);
    await this.git.attempt(this.repository.folder, ['update-ref', '--stdin'], { input });
    this.finish(refs);
  }

  /** Leaves it if git refuses, as it does if the branch is checked out. */
  async removeBranch(branch: string): Promise<void> {
    const refs = [`refs/heads/${branch}`];
    this.begin(refs);
    await this.git.attempt(this.repository.folder, ['branch', '-D', branch]);
    this.finish(refs);
  }

  private begin(refs: string[]): void {
    writeFileSync(this.marker, refs.join('\n'));
    flushPaths(this.repository.commonDir, [this.marker]);
  }

  /** git flushes neither the release of its locks nor the config file, which it rewrites when it deletes a branch. */
  private finish(refs: string[]): void {
    const { commonDir } = this.repository;
    flushPaths(commonDir, this.pathsOf([...refs, 'packed-refs', 'config']));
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
