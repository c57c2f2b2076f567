/**
 * git's lock on a checkout's index, taken so that a later process can tell it from the owner's. While the marker
 * exists, the checkout may be half updated. The lock is ours if it has the marker's content.
 */
import { constants, copyFileSync, linkSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tolerating } from '../shared/system-errors.ts';
import { flushPaths, lstatOrNull, readOrNull } from './disk.ts';
import { lockedBy, type Obstacle } from './obstacles.ts';
import { lingering, type Refs } from './refs.ts';

const LONGEST_LANDING_MS = 10 * 60_000;

export const markerIn = (gitDir: string, loop: string): string => join(gitDir, `loop-landing-${loop}`);

export class LandingLock {
  readonly marker: string;
  private readonly text: string;
  private readonly indexLock: string;

  constructor(
    private readonly refs: Pick<Refs, 'folder' | 'gitDir'>,
    loop: string,
  ) {
    this.marker = markerIn(refs.gitDir, loop);
    this.text = `Loop ${loop} is landing here. If it was interrupted, \`loop cycle\` puts this checkout right.\n`;
    this.indexLock = join(refs.gitDir, 'index.lock');
  }

  async heldByAnother(): Promise<Obstacle | null> {
    if (!(await lingering([this.indexLock])).length) return null;
    const loop = /^Loop (\S+) is landing here/.exec(readOrNull(this.indexLock)?.toString() ?? '')?.[1];
    const age = Date.now() - (lstatOrNull(this.indexLock)?.mtimeMs ?? 0);
    if (!loop || age > LONGEST_LANDING_MS) return lockedBy(this.indexLock);
    // That loop removes its own lock, even after a crash, so the owner has nothing to do.
    return { kind: 'not_done', message: `Loop ${loop} is landing in ${this.refs.folder}.` };
  }

  /** Keeps the owner's git and other landings out. Null if the lock is ours. */
  async take(): Promise<Obstacle | null> {
    if (this.isOurs()) return null;
    const locked = await this.heldByAnother();
    if (locked) return locked;
    const wasInterrupted = Boolean(lstatOrNull(this.marker));
    writeFileSync(this.marker, this.text);
    flushPaths(this.refs.gitDir, [this.marker]);
    // As a link, the lock is never seen empty. Some file systems have no links.
    tolerating(['EEXIST', 'EPERM', 'ENOTSUP', 'ENOSYS'], () => linkSync(this.marker, this.indexLock));
    tolerating(['EEXIST'], () => copyFileSync(this.marker, this.indexLock, constants.COPYFILE_EXCL));
    if (this.isOurs()) {
      flushPaths(this.refs.gitDir, [this.indexLock]);
      return null;
    }
    if (!wasInterrupted) rmSync(this.marker);
    return { kind: 'not_done', message: `Something else is using ${this.refs.folder} just now.` };
  }

  /** Leaves the marker, so that the next try clears up. */
  release(): void {
    if (this.isOurs()) rmSync(this.indexLock);
    flushPaths(this.refs.gitDir, []);
  }

  /** Call it after `release`, because a lock is cleared up only where there is a marker. */
  unmark(): void {
    rmSync(this.marker, { force: true });
    flushPaths(this.refs.gitDir, []);
  }

  private isOurs(): boolean {
    return readOrNull(this.indexLock)?.toString() === this.text;
  }
}
