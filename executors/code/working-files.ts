/** The files that a change touches in the owner's checkout, and which of them the owner has edited. */
import { constants, readFileSync, readlinkSync, rmdirSync, unlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { bytesOf, pathList, pathsIn } from '../shared/bytes.ts';
import { filesAt, flushPaths, foldersBetween, lstatOrNull } from '../shared/disk.ts';
import { tolerating } from '../shared/system-errors.ts';
import type { FileChange } from './commits.ts';
import type { CodeTools } from './types.ts';

/** A write that a crash or a full disk cuts short ends at a multiple of this. */
const BLOCK_BYTES = 4096;

/** A link's target or a file's bytes. Null if the path is neither a link nor a file. */
function contentAt(path: string): Buffer | null {
  const stats = lstatOrNull(path);
  if (stats?.isSymbolicLink()) return readlinkSync(bytesOf(path), 'buffer');
  return stats?.isFile() ? readFileSync(bytesOf(path)) : null;
}

/** Whether `content` is `version`, or what an interrupted write of it would leave. */
function isWholeOrCutShort(content: Buffer, version: Buffer | null): boolean {
  if (!version?.subarray(0, content.length).equals(content)) return false;
  return content.length === version.length || content.length % BLOCK_BYTES === 0;
}

/** The bits of a file's mode that git records: its type, and whether it is executable. */
const gitModeOf = (path: string): number => (lstatOrNull(path)?.mode ?? 0) & (constants.S_IFMT | constants.S_IXUSR);

/** Whether both exist, and git would see no difference between them. */
function isSameFile(path: string, other: string): boolean {
  const otherContent = contentAt(other);
  if (!otherContent || gitModeOf(path) !== gitModeOf(other)) return false;
  return contentAt(path)?.equals(otherContent) ?? false;
}

export class WorkingFiles {
  readonly paths: string[];

  constructor(
    private readonly folder: string,
    private readonly versions: { base: string; commit: string },
    private readonly changes: FileChange[],
    private readonly tools: Pick<CodeTools, 'git' | 'scratch'>,
  ) {
    this.paths = changes.map(({ path }) => path);
  }

  /** The tracked paths, in the whole checkout, that differ from HEAD in the index or on disk. */
  async uncommitted(): Promise<string[]> {
    const args = ['status', '--porcelain', '-z', '--no-renames', '--untracked-files=no'];
    const entries = pathsIn(await this.tools.git.runForBytes(this.folder, args));
    return entries.map((entry) => entry.slice('XY '.length));
  }

  /** Untracked files where the change needs to put a file or a folder. git would overwrite those that are ignored. */
  findUntrackedInTheWay(): string[] {
    // By inode, because a file system that ignores case may take a deleted name and an added one for the same file.
    const deletedInodes = new Set(this.pathsWithStatus('D').map((name) => lstatOrNull(join(this.folder, name))?.ino));
    const found = new Set<string>();
    for (const name of this.pathsWithStatus('A')) {
      const path = join(this.folder, name);
      for (const file of filesAt(this.findNonFolderAbove(path) ?? path)) {
        if (!deletedInodes.has(file.stats.ino)) found.add(relative(this.folder, file.path));
      }
    }
    return [...found];
  }

  /**
   * The paths that the owner has not edited. Each is missing, or holds the old or the new version, whole or as an
   * interrupted write leaves it.
   */
  async withoutOwnersEdits(paths: string[]): Promise<string[]> {
    if (!paths.length) return [];
    const { unedited } = await this.compareWithVersions(paths);
    return unedited;
  }

  /**
   * Gives these paths the base's version. It skips a path that holds the owner's edit, one that already has that
   * version, and one of `sparsePaths` that is not on disk.
   */
  async restoreBase(paths: string[], sparsePaths: Set<string>): Promise<void> {
    const { unedited, baseFolder } = await this.compareWithVersions(paths);
    const needsRestoring = (path: string): boolean => {
      if (!this.readContent(path)) return !sparsePaths.has(path);
      return !isSameFile(join(this.folder, path), join(baseFolder, path));
    };
    const changed = unedited.filter(needsRestoring);
    this.remove(changed);
    // Where the owner's work is in the way, the file stays missing, and so shows as an uncommitted change.
    const writable = changed.filter((name) => {
      const path = join(this.folder, name);
      return !this.findNonFolderAbove(path) && !lstatOrNull(path);
    });
    await this.writeVersion('base', writable, this.folder);
  }

  flush(): void {
    const absolutePaths = this.paths.map((path) => join(this.folder, path));
    flushPaths(this.folder, absolutePaths);
  }

  private pathsWithStatus(wanted: FileChange['status']): string[] {
    return this.changes.filter(({ status }) => status === wanted).map(({ path }) => path);
  }

  /** Writes both versions of the paths to scratch folders, and finds the paths that the owner has not edited. */
  private async compareWithVersions(paths: string[]): Promise<{ unedited: string[]; baseFolder: string }> {
    const baseFolder = this.tools.scratch.folder();
    const commitFolder = this.tools.scratch.folder();
    await this.writeVersion('base', paths, baseFolder);
    await this.writeVersion('commit', paths, commitFolder);
    const unedited = paths.filter((path) => {
      const content = this.readContent(path);
      if (!content) return true;
      return [baseFolder, commitFolder].some((folder) => isWholeOrCutShort(content, contentAt(join(folder, path))));
    });
    return { unedited, baseFolder };
  }

  /** Also removes the folders that this leaves empty. */
  private remove(paths: string[]): void {
    for (const name of paths) {
      const path = join(this.folder, name);
      if (this.findNonFolderAbove(path)) continue;
      if (lstatOrNull(path)?.isDirectory() === false) unlinkSync(bytesOf(path));
      for (const folder of foldersBetween(this.folder, path))
        tolerating(['ENOENT', 'ENOTEMPTY', 'EEXIST', 'EBUSY', 'EACCES'], () => rmdirSync(bytesOf(folder)));
    }
  }

  /** The outermost file or link that is where `path` needs a folder. Nothing may be read or removed through one. */
  private findNonFolderAbove(path: string): string | undefined {
    return foldersBetween(this.folder, path).findLast((folder) => lstatOrNull(folder)?.isDirectory() === false);
  }

  private readContent(name: string): Buffer | null {
    const path = join(this.folder, name);
    return this.findNonFolderAbove(path) ? null : contentAt(path);
  }

  /** Writes those of the paths that exist in one version as git would check them out, line endings included. */
  private async writeVersion(version: 'base' | 'commit', paths: string[], folder: string): Promise<void> {
    const { git, scratch } = this.tools;
    const checkout = { folder, index: join(scratch.folder(), 'index') };
    const absent = new Set(this.pathsWithStatus(version === 'base' ? 'A' : 'D'));
    const input = pathList(paths.filter((path) => !absent.has(path)));
    await git.run(this.folder, ['read-tree', this.versions[version]], { checkout });
    await git.run(this.folder, ['checkout-index', '-z', '--stdin'], { checkout, input });
  }
}
