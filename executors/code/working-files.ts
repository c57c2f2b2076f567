/** The files that a change touches in the owner's checkout, and which of them hold something of the owner's. */
import { constants, readFileSync, readlinkSync, rmdirSync, unlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { bytesOf, pathList, pathsIn } from '../shared/bytes.ts';
import { tolerating } from '../shared/system-errors.ts';
import type { FileChange } from './commits.ts';
import { filesAt, flushPaths, foldersBetween, lstatOrNull } from './disk.ts';
import type { CodeTools } from './types.ts';

/** A write that a crash or a full disk cuts short ends at a multiple of this. */
const BLOCK_BYTES = 4096;

/** What stands at a path: a link's target or a file's bytes. Null if it is neither. */
function contentAt(path: string): Buffer | null {
  const stats = lstatOrNull(path);
  if (stats?.isSymbolicLink()) return readlinkSync(bytesOf(path), 'buffer');
  return stats?.isFile() ? readFileSync(bytesOf(path)) : null;
}

function isWholeOrCutShort(content: Buffer, version: Buffer | null): boolean {
  if (!version?.subarray(0, content.length).equals(content)) return false;
  return content.length === version.length || content.length % BLOCK_BYTES === 0;
}

/** As git sees it: in content, kind and whether it is executable. */
function areSame(path: string, other: string): boolean {
  const kindOf = (file: string): number => (lstatOrNull(file)?.mode ?? 0) & (constants.S_IFMT | constants.S_IXUSR);
  const content = contentAt(other);
  return content !== null && kindOf(path) === kindOf(other) && Boolean(contentAt(path)?.equals(content));
}

export class WorkingFiles {
  readonly paths: string[];

  constructor(
    private readonly folder: string,
    private readonly span: { base: string; commit: string },
    private readonly changes: FileChange[],
    private readonly tools: Pick<CodeTools, 'git' | 'scratch'>,
  ) {
    this.paths = changes.map(({ path }) => path);
  }

  /** The tracked paths, in the whole checkout, that differ from HEAD in the index or on disk. */
  async uncommitted(): Promise<string[]> {
    const args = ['status', '--porcelain', '-z', '--no-renames', '--untracked-files=no'];
    return pathsIn(await this.tools.git.runForBytes(this.folder, args)).map((entry) => entry.slice('XY '.length));
  }

  /** Untracked files where the change needs to put a file or a folder. git would overwrite those that are ignored. */
  inTheWay(): string[] {
    const withStatus = (wanted: FileChange['status']): string[] =>
      this.changes.filter(({ status }) => status === wanted).map(({ path }) => join(this.folder, path));
    // By inode, because a file system may take a deleted name and an added one for the same file.
    const leaving = new Set(withStatus('D').map((path) => lstatOrNull(path)?.ino));
    const found = new Set<string>();
    for (const path of withStatus('A')) {
      for (const file of filesAt(this.firstNonFolder(path) ?? path)) {
        if (!leaving.has(file.stats.ino)) found.add(relative(this.folder, file.path));
      }
    }
    return [...found];
  }

  /**
   * Those of the paths that hold nothing of the owner's: each is missing, or is the old or the new version, whole or
   * as an interrupted write leaves it.
   */
  async withoutOwnersEdits(paths: string[]): Promise<string[]> {
    return paths.length ? (await this.compare(paths)).ours : [];
  }

  /** Leaves alone a path that holds the owner's edit, is as the base has it, or is missing and need not be there. */
  async restoreBase(paths: string[], optional: Set<string>): Promise<void> {
    const { ours, oldFolder } = await this.compare(paths);
    const isAsBefore = (path: string): boolean =>
      this.contentOf(path) ? areSame(join(this.folder, path), join(oldFolder, path)) : optional.has(path);
    const changed = ours.filter((path) => !isAsBefore(path));
    this.remove(changed);
    // Where the owner's work is in the way, the file stays missing, and so shows as an uncommitted change.
    const free = changed.filter((name) => {
      const path = join(this.folder, name);
      return !this.firstNonFolder(path) && !lstatOrNull(path);
    });
    await this.writeVersions(this.folder, this.span.base, free, 'A');
  }

  flush(): void {
    flushPaths(
      this.folder,
      this.paths.map((path) => join(this.folder, path)),
    );
  }

  private async compare(paths: string[]): Promise<{ ours: string[]; oldFolder: string }> {
    const [oldFolder, newFolder] = [this.tools.scratch.folder(), this.tools.scratch.folder()];
    await this.writeVersions(oldFolder, this.span.base, paths, 'A');
    await this.writeVersions(newFolder, this.span.commit, paths, 'D');
    const ours = paths.filter((path) => {
      const content = this.contentOf(path);
      if (!content) return true;
      return [oldFolder, newFolder].some((folder) => isWholeOrCutShort(content, contentAt(join(folder, path))));
    });
    return { ours, oldFolder };
  }

  /** Also removes the folders that this leaves empty. */
  private remove(paths: string[]): void {
    for (const name of paths) {
      const path = join(this.folder, name);
      if (this.firstNonFolder(path)) continue;
      if (lstatOrNull(path)?.isDirectory() === false) unlinkSync(bytesOf(path));
      for (const folder of foldersBetween(this.folder, path))
        tolerating(['ENOENT', 'ENOTEMPTY', 'EEXIST', 'EBUSY', 'EACCES'], () => rmdirSync(bytesOf(folder)));
    }
  }

  /** A file or a link that stands where a path needs a folder. Nothing is read or removed through one. */
  private firstNonFolder(path: string): string | undefined {
    return foldersBetween(this.folder, path).findLast((folder) => lstatOrNull(folder)?.isDirectory() === false);
  }

  private contentOf(name: string): Buffer | null {
    const path = join(this.folder, name);
    return this.firstNonFolder(path) ? null : contentAt(path);
  }

  /** Writes these paths into a folder as git would check them out, line endings included. */
  private async writeVersions(
    folder: string,
    commit: string,
    paths: string[],
    absentIf: FileChange['status'],
  ): Promise<void> {
    const { git, scratch } = this.tools;
    const checkout = { folder, index: join(scratch.folder(), 'index') };
    const absent = new Set(this.changes.filter(({ status }) => status === absentIf).map(({ path }) => path));
    const input = pathList(paths.filter((path) => !absent.has(path)));
    await git.run(this.folder, ['read-tree', commit], { checkout });
    await git.run(this.folder, ['checkout-index', '-z', '--stdin'], { checkout, input });
  }
}
