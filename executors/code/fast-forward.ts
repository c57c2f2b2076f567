/**
 * Fast-forwards a branch that is checked out. This is the only code that touches a checkout of the owner's.
 *
 * The order is: a marker and git's index lock, the files, the index, the ref; each is on disk before the next. So until
 * the ref has moved nothing has landed, and `recover` undoes what is half done. Once it has moved, all is in place.
 */
import { constants, copyFileSync, cpSync, linkSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathList, pathsIn, readable } from '../checks/bytes.ts';
import { some } from '../checks/check.ts';
import type { Performed } from '../contract.ts';
import { Commits } from './commits.ts';
import { flushPaths, lstatOrNull, pathsUnder, readOrNull, tolerating } from './disk.ts';
import { lingering, Refs } from './refs.ts';
import type { CodeTools } from './types.ts';
import { WorkingFiles } from './working-files.ts';

export type Obstacle = Extract<Performed, { kind: 'not_done' }>;

export interface Move {
  loop: string;
  ref: string;
  base: string;
  commit: string;
}

const LONGEST_LANDING_MS = 10 * 60_000;

const obstacle = (message: string, hint: string): Obstacle => ({ kind: 'not_done', message: readable(message), hint });

/** What to tell the owner when git, or the disk, refuses a change to their repository. */
export function refusalBy(error: Error, what: string): Obstacle {
  const lock = /Unable to create '(.*\.lock)': File exists/.exec(error.message)?.[1];
  if (lock) return lockedBy(lock);
  return obstacle(`${what}: ${error.message}`, 'Remove the cause that this names.');
}

const lockedBy = (lock: string): Obstacle =>
  obstacle(`The repository is locked by ${lock}.`, 'If no git command is running there, delete that file.');

export class FastForward {
  /** While this file exists, the checkout may be half updated. The index lock is ours if it has the same content. */
  private readonly marker: string;
  private readonly markerText: string;
  private readonly index: string;
  private readonly indexLock: string;
  /** git works on this copy, since the lock on the real index is taken. */
  private readonly draftIndex: string;

  private constructor(
    private readonly move: Move,
    private readonly refs: Refs,
    private readonly files: WorkingFiles,
    private readonly tools: CodeTools,
  ) {
    this.marker = join(refs.gitDir, `loop-landing-${move.loop}`);
    this.markerText = `Loop ${move.loop} is landing here. If it was interrupted, \`loop cycle\` puts this checkout right.\n`;
    this.index = join(refs.gitDir, 'index');
    this.indexLock = `${this.index}.lock`;
    this.draftIndex = `${this.marker}.index`;
  }

  /** Null if the ref is not checked out in any worktree of the repository. */
  static async of(move: Move, root: string, tools: CodeTools): Promise<FastForward | null> {
    const listing = await tools.git.run(root, ['worktree', 'list', '--porcelain']);
    const worktree = listing
      .split('\n\n')
      .map((entry) => entry.split('\n'))
      .find((lines) => lines.includes(`branch ${move.ref}`) && !lines.some((line) => line.startsWith('prunable')));
    const folder = worktree?.[0]?.slice('worktree '.length);
    if (!folder) return null;
    const [refs, changes] = await Promise.all([
      Refs.of(folder, tools.git),
      new Commits(root, tools).changes(move.base, move.commit),
    ]);
    return new FastForward(move, refs, new WorkingFiles(folder, move, changes, tools), tools);
  }

  /** Null once the files, the index and the ref are on disk. After an obstacle, nothing has landed. */
  async perform(): Promise<Obstacle | null> {
    const { loop, ref, base, commit } = this.move;
    const found = await this.findObstacle();
    // A checkout also looks dirty while something else is updating it.
    if (found) return (await this.lockedByAnother()) ?? found;
    const locked = await this.lock();
    if (locked) return locked;
    if (!(await this.isOnBase())) {
      this.finish();
      return { kind: 'not_done', message: `${this.refs.folder} changed just as it was to be fast-forwarded.` };
    }
    try {
      await this.editIndex(async () => {
        await this.gitOnDraft(['update-index', '-q', '--ignore-submodules', '--refresh']);
        await this.gitOnDraft(['read-tree', '-m', '-u', base, commit]);
      });
      await this.refs.move(ref, commit, { from: base, reason: `loop ${loop}` });
    } catch (error) {
      return (await this.rollBack()) ?? refusalBy(error as Error, `${this.refs.folder} could not be fast-forwarded`);
    }
    this.finish();
    return null;
  }

  /** Clears up after an interrupted `perform`, if there was one. Null if nothing of it is left. */
  async recover(): Promise<Obstacle | null> {
    if (!lstatOrNull(this.marker)) return null;
    // The git of a killed process may still be at work.
    await lingering([`${this.draftIndex}.lock`]);
    await this.refs.unlockAfterInterruption(this.move.ref, this.move.commit);
    return (await this.lock()) ?? (await this.rollBack());
  }

  /** For a ref that is found to have the commit already. Null once the files are right and on disk. */
  async confirm(): Promise<Obstacle | null> {
    const landed = new Set(this.files.paths);
    const uncommitted = (await this.files.uncommitted()).filter((path) => landed.has(path));
    const behind = await this.files.withoutOwnersEdits(uncommitted);
    if (behind.length) {
      return obstacle(
        `${this.branch} has the commit, but in ${this.refs.folder} these are old, empty or missing: ${some(behind)}.`,
        'Run `git restore --source=HEAD --staged --worktree` on them there, or commit them as they are.',
      );
    }
    this.files.flush();
    this.flushIndex();
    return null;
  }

  private get branch(): string {
    return this.move.ref.slice('refs/heads/'.length);
  }

  private async findObstacle(): Promise<Obstacle | null> {
    const { folder, gitDir } = this.refs;
    if ((await this.files.uncommitted()).length) {
      return obstacle(
        `${this.branch} is checked out in ${folder}, which is dirty: it has uncommitted changes.`,
        'Commit or stash them, or check out another branch.',
      );
    }
    const unfinished = ['MERGE_HEAD', 'CHERRY_PICK_HEAD'].find((name) => lstatOrNull(join(gitDir, name)));
    if (unfinished)
      return obstacle(`${folder} is in the middle of a merge or a cherry-pick (${unfinished}).`, 'Finish or abort it.');
    const untracked = this.files.inTheWay();
    if (untracked.length)
      return obstacle(`It would overwrite untracked files in ${folder}: ${some(untracked)}.`, 'Move them away.');
    return null;
  }

  private async isOnBase(): Promise<boolean> {
    const head = await this.tools.git.run(this.refs.folder, ['rev-parse', 'HEAD', '--symbolic-full-name', 'HEAD']);
    return head === `${this.move.base}\n${this.move.ref}`;
  }

  /** Undoes an update whose ref has not moved, and unlocks. If that fails, the marker stays for the next try. */
  private async rollBack(): Promise<Obstacle | null> {
    try {
      if (await this.isOnBase()) await this.restoreBase();
      else this.refs.flush(this.move.ref);
    } catch (error) {
      this.unlock();
      return refusalBy(error as Error, `${this.refs.folder} may be half updated, and could not be put back`);
    }
    this.finish();
    return null;
  }

  /** Puts the change's paths back as the base has them, except those that the owner has edited since. */
  private async restoreBase(): Promise<void> {
    const { base, commit } = this.move;
    const ours = await this.files.withoutOwnersEdits(this.files.paths);
    // Where the owner's work is in the way, git leaves it and fails. It then shows as an uncommitted change.
    const unlessInTheWay = (args: string[], input?: Buffer): Promise<unknown> =>
      this.tools.git.attempt(this.refs.folder, args, { input, env: { GIT_INDEX_FILE: this.draftIndex } });
    await this.editIndex(async () => {
      await unlessInTheWay(['read-tree', '-m', '-i', commit, base]);
      this.files.remove(ours);
      // This leaves out what a sparse checkout does not want.
      const missing = new Set(pathsIn(await this.gitOnDraft(['ls-files', '--deleted', '-z'])));
      const input = pathList(ours.filter((path) => missing.has(path)));
      await unlessInTheWay(['checkout-index', '-u', '-q', '-z', '--stdin'], input);
    });
  }

  /** Runs `edit` on a copy of the index, flushes the working files, and then puts the copy in the index's place. */
  private async editIndex(edit: () => Promise<void>): Promise<void> {
    this.removeDraft();
    // git goes by the index's own time to tell which entries it may trust.
    if (lstatOrNull(this.index)) cpSync(this.index, this.draftIndex, { preserveTimestamps: true });
    await edit();
    this.files.flush();
    // The index names the new blobs.
    this.refs.flushObjects();
    this.flushIndex();
    renameSync(this.draftIndex, this.index);
    flushPaths(this.refs.gitDir, []);
  }

  private gitOnDraft(args: string[]): Promise<Buffer> {
    return this.tools.git.runForBytes(this.refs.folder, args, { env: { GIT_INDEX_FILE: this.draftIndex } });
  }

  private flushIndex(): void {
    const { gitDir } = this.refs;
    const shared = pathsUnder(gitDir).filter((path) => path.startsWith(join(gitDir, 'sharedindex.')));
    flushPaths(gitDir, [this.index, this.draftIndex, ...shared]);
  }

  private holdsLock(): boolean {
    return readOrNull(this.indexLock)?.toString() === this.markerText;
  }

  private async lockedByAnother(): Promise<Obstacle | null> {
    if (!(await lingering([this.indexLock])).length) return null;
    const loop = /^Loop (\S+) is landing here/.exec(readOrNull(this.indexLock)?.toString() ?? '')?.[1];
    const age = Date.now() - (lstatOrNull(this.indexLock)?.mtimeMs ?? 0);
    if (!loop || age > LONGEST_LANDING_MS) return lockedBy(this.indexLock);
    // That loop removes its own lock, even after a crash, so the owner has nothing to do.
    return { kind: 'not_done', message: `Loop ${loop} is landing in ${this.refs.folder}.` };
  }

  /** Takes git's lock on the index, which keeps the owner's git and other landings out. Null if it is ours. */
  private async lock(): Promise<Obstacle | null> {
    if (this.holdsLock()) return null;
    const locked = await this.lockedByAnother();
    if (locked) return locked;
    const wasInterrupted = Boolean(lstatOrNull(this.marker));
    writeFileSync(this.marker, this.markerText);
    flushPaths(this.refs.gitDir, [this.marker]);
    // As a link, the lock is never seen empty. Some file systems have no links.
    tolerating(['EEXIST', 'EPERM', 'ENOTSUP', 'ENOSYS'], () => linkSync(this.marker, this.indexLock));
    tolerating(['EEXIST'], () => copyFileSync(this.marker, this.indexLock, constants.COPYFILE_EXCL));
    if (this.holdsLock()) {
      flushPaths(this.refs.gitDir, [this.indexLock]);
      return null;
    }
    if (!wasInterrupted) rmSync(this.marker);
    return { kind: 'not_done', message: `Something else is using ${this.refs.folder} just now.` };
  }

  private unlock(): void {
    this.removeDraft();
    if (this.holdsLock()) rmSync(this.indexLock);
    flushPaths(this.refs.gitDir, []);
  }

  /** The marker goes last, because a lock is cleared up only where there is a marker. */
  private finish(): void {
    this.unlock();
    rmSync(this.marker, { force: true });
    flushPaths(this.refs.gitDir, []);
  }

  private removeDraft(): void {
    rmSync(this.draftIndex, { force: true });
    rmSync(`${this.draftIndex}.lock`, { force: true });
  }
}
