/**
 * Fast-forwards a branch that is checked out. This is the only code that touches a checkout of the owner's.
 *
 * It writes a marker and git's index lock, then the files, then the index, then the ref, and flushes each before the
 * next. Until the ref has moved nothing has landed, and `recover` undoes what is half done.
 */
import { cpSync, renameSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathsIn } from '../shared/bytes.ts';
import { some } from '../shared/check.ts';
import { flushPaths, lstatOrNull, pathsUnder } from '../shared/disk.ts';
import { type Refs, waitForLocks } from '../shared/refs.ts';
import { Commits } from './commits.ts';
import { LandingLock } from './landing-lock.ts';
import { reflogReasonOf } from './named-branch.ts';
import { type Obstacle, obstacle, obstacleFromError } from './obstacles.ts';
import type { CodeTools, Move } from './types.ts';
import { WorkingFiles } from './working-files.ts';

export class FastForward {
  private readonly lock: LandingLock;
  private readonly index: string;
  /** git works on this copy, since the lock on the real index is taken. */
  private readonly draftIndex: string;

  private constructor(
    private readonly move: Move,
    private readonly refs: Refs,
    private readonly files: WorkingFiles,
    private readonly tools: CodeTools,
  ) {
    this.lock = new LandingLock(refs, move.loop);
    this.index = join(refs.gitDir, 'index');
    this.draftIndex = `${this.lock.marker}.index`;
  }

  static async open(checkout: Refs, move: Move, tools: CodeTools): Promise<FastForward> {
    const changes = await new Commits(checkout.folder, tools).changes(move.base, move.commit);
    const files = new WorkingFiles(checkout.folder, move, changes, tools);
    return new FastForward(move, checkout, files, tools);
  }

  /** Null once the files, the index and the ref are on disk. After an obstacle, nothing has landed. */
  async perform(): Promise<Obstacle | null> {
    const { loop, ref, base, commit } = this.move;
    const found = await this.findObstacle();
    // A checkout also looks dirty while something else is updating it.
    if (found) return (await this.lock.findHolder()) ?? found;
    const locked = await this.lock.take();
    if (locked) return locked;
    const refused = await this.dryRun();
    if (refused) {
      this.finish();
      return refused;
    }
    try {
      await this.gitOnDraft(['read-tree', '-m', '-u', base, commit]);
      this.installDraft();
      await this.refs.move(ref, commit, { from: base, reason: reflogReasonOf(loop) });
    } catch (error) {
      const rollBackObstacle = await this.rollBack();
      return rollBackObstacle ?? this.explainError(error);
    }
    this.finish();
    return null;
  }

  /** Undoes an interrupted `perform` whose ref has not moved, and removes its locks. Null if that succeeds. */
  async recover(): Promise<Obstacle | null> {
    // A git command that the killed process started may still be running.
    await waitForLocks([`${this.draftIndex}.lock`]);
    const locked = await this.lock.take();
    if (locked) return locked;
    await this.refs.unlockAfterInterruption(this.move.ref, this.move.commit);
    return this.rollBack();
  }

  /** Call it if the ref already has the commit. Null once the working files match it and are on disk. */
  async confirm(): Promise<Obstacle | null> {
    const landed = new Set(this.files.paths);
    const uncommitted = (await this.files.uncommitted()).filter((path) => landed.has(path));
    const outdated = await this.files.withoutOwnersEdits(uncommitted);
    if (outdated.length) {
      return obstacle(
        `${this.branch} has the commit, but in ${this.refs.folder} these are old, empty or missing: ${some(outdated)}.`,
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
    const untracked = this.files.findUntrackedInTheWay();
    if (untracked.length)
      return obstacle(`It would overwrite untracked files in ${folder}: ${some(untracked)}.`, 'Move them away.');
    return null;
  }

  private async isOnBase(): Promise<boolean> {
    const head = await this.tools.git.run(this.refs.folder, ['rev-parse', 'HEAD', '--symbolic-full-name', 'HEAD']);
    return head === `${this.move.base}\n${this.move.ref}`;
  }

  private explainError(error: unknown): Obstacle {
    return obstacleFromError(error, `${this.refs.folder} could not be fast-forwarded`);
  }

  /** Makes the draft index, and asks git whether it would update the files. It changes nothing of the owner's. */
  private async dryRun(): Promise<Obstacle | null> {
    try {
      if (!(await this.isOnBase()))
        return { kind: 'not_done', message: `${this.refs.folder} changed just as it was to be fast-forwarded.` };
      this.startDraft();
      await this.gitOnDraft(['update-index', '-q', '--ignore-submodules', '--refresh']);
      await this.gitOnDraft(['read-tree', '--dry-run', '-m', '-u', this.move.base, this.move.commit]);
      return null;
    } catch (error) {
      return this.explainError(error);
    }
  }

  /** Undoes an update whose ref has not moved, and unlocks. If that fails, the marker stays for the next try. */
  private async rollBack(): Promise<Obstacle | null> {
    try {
      await this.restoreBase();
      this.refs.flush(this.move.ref);
    } catch (error) {
      this.removeDraft();
      this.lock.release();
      return obstacleFromError(error, `${this.refs.folder} may be half updated, and could not be put back`);
    }
    this.finish();
    return null;
  }

  /** Puts the change's paths back as the base has them, except those that have been committed or edited since. */
  private async restoreBase(): Promise<void> {
    const { base, commit } = this.move;
    const changes = await new Commits(this.refs.folder, this.tools).changes(base, 'HEAD');
    const committed = new Set(changes.map(({ path }) => path));
    const paths = this.files.paths.filter((path) => !committed.has(path));
    if (!paths.length) return;
    this.startDraft();
    if (paths.length === this.files.paths.length) {
      // This fails if the owner has staged another version of a path. That version stays, as an uncommitted change.
      const env = { GIT_INDEX_FILE: this.draftIndex };
      await this.tools.git.attempt(this.refs.folder, ['read-tree', '-m', '-i', commit, base], { env });
    }
    const sparsePaths = await this.listSparsePaths();
    await this.files.restoreBase(paths, sparsePaths);
    await this.gitOnDraft(['update-index', '-q', '--ignore-submodules', '--refresh']);
    this.installDraft();
  }

  /** The paths that git does not expect on disk, as in a sparse checkout. */
  private async listSparsePaths(): Promise<Set<string>> {
    const entries = pathsIn(await this.gitOnDraft(['ls-files', '-t', '-z']));
    return new Set(entries.filter((entry) => entry.startsWith('S ')).map((entry) => entry.slice('S '.length)));
  }

  private startDraft(): void {
    this.removeDraft();
    // git compares file times with the index's own modification time, to decide which entries it must read again.
    if (lstatOrNull(this.index)) cpSync(this.index, this.draftIndex, { preserveTimestamps: true });
  }

  /** Flushes the working files, and then puts the draft in the index's place. */
  private installDraft(): void {
    this.files.flush();
    // The index refers to the new blobs, so they must be on disk first.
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
    // With `core.splitIndex`, most of the index is in these files.
    const shared = pathsUnder(gitDir).filter((path) => basename(path).startsWith('sharedindex.'));
    flushPaths(gitDir, [this.index, this.draftIndex, ...shared]);
  }

  private finish(): void {
    this.removeDraft();
    this.lock.release();
    this.lock.removeMarker();
  }

  private removeDraft(): void {
    rmSync(this.draftIndex, { force: true });
    rmSync(`${this.draftIndex}.lock`, { force: true });
  }
}
