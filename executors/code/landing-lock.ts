/**
 * Takes git's lock on a checkout's index, in such a way that a later process can tell our lock from the owner's.
 *
 * A marker file that names the loop is written first, and the lock gets the same content. While the marker exists, the
 * checkout may be half updated.
 */
import { constants, copyFileSync, linkSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { flushPaths, lstatOrNull, readOrNull } from '../shared/disk.ts';
import { type Refs, waitForLocks } from '../shared/refs.ts';
import { tolerating } from '../shared/system-errors.ts';
import { type Obstacle, obstacleFromLock } from './obstacles.ts';

const LONGEST_LANDING_MS = 10 * 60_000;

export const markerPathOf = (gitDir: string, loop: string): string => join(gitDir, `loop-landing-${loop}`);

export class LandingLock {
  readonly marker: string;
  private readonly text: string;
  private readonly indexLock: string;

  constructor(
    private readonly refs: Pick<Refs, 'folder' | 'gitDir'>,
    loop: string,
  ) {
    this.marker = markerPathOf(refs.gitDir, loop);
    this.text = `Loop ${loop} is landing here. If it was interrupted, \`loop cycle\` puts this checkout right.\n`;
    this.indexLock = join(refs.gitDir, 'index.lock');
  }

  /** Says who holds the lock. Null if it is free, or becomes free within a second. */
  async findHolder(): Promise<Obstacle | null> {
    const held = await waitForLocks([this.indexLock]);
    if (!held.length) return null;
    const loop = /^Loop (\S+) is landing here/.exec(this.readLock())?.[1];
    const age = Date.now() - (lstatOrNull(this.indexLock)?.mtimeMs ?? 0);
    if (!loop || age > LONGEST_LANDING_MS) return obstacleFromLock(this.indexLock);
    // That loop removes its own lock, even after a crash, so the owner has nothing to do.
    return { kind: 'not_done', message: `Loop ${loop} is landing in ${this.refs.folder}.` };
  }

  /** Keeps the owner's git and other landings out. Null if the lock is ours. */
  async take(): Promise<Obstacle | null> {
    if (this.isOurs()) return null;
    const locked = await this.findHolder();
    if (locked) return locked;
    const wasInterrupted = Boolean(lstatOrNull(this.marker));
    writeFileSync(this.marker, this.text);
    flushPaths(this.refs.gitDir, [this.marker]);
    // A hard link appears with all of its content at once. The copy is for file systems that have no hard links.
    tolerating(['EEXIST', 'EPERM', 'ENOTSUP', 'ENOSYS'], () => linkSync(this.marker, this.indexLock));
    tolerating(['EEXIST'], () => copyFileSync(this.marker, this.indexLock, constants.COPYFILE_EXCL));
    if (this.isOurs()) {
      flushPaths(this.refs.gitDir, [this.indexLock]);
      return null;
    }
    if (!wasInterrupted) rmSync(this.marker);
    return { kind: 'not_done', message: `Something else is using ${this.refs.folder} just now.` };
  }

  /** Removes the lock but not the marker, which tells the next try that the checkout may need to be restored. */
  release(): void {
    if (this.isOurs()) rmSync(this.indexLock);
    flushPaths(this.refs.gitDir, []);
  }

  /** Call it after `release`: recovery finds a lock of ours only by its marker. */
  removeMarker(): void {
    rmSync(this.marker, { force: true });
    flushPaths(this.refs.gitDir, []);
  }

  private isOurs(): boolean {
    return this.readLock() === this.text;
  }

  /** Empty if there is no lock. */
  private readLock(): string {
    return readOrNull(this.indexLock)?.toString() ?? '';
  }
}
