/** Makes and compares commits without touching the owner's checkout, index or branches. */
import { join } from 'node:path';
import { pathList, pathsIn, readable } from '../shared/bytes.ts';
import type { CodeTools } from './types.ts';

export const PLAIN = ['-r', '--no-renames', '--no-ext-diff', '--no-textconv'];

export interface FileChange {
  path: string;
  status: 'A' | 'M' | 'D' | 'T';
  /** Git's mode for the new file. */
  mode: string;
}

/** One entry of git's raw diff. The id of a side that has no blob is all zeros. */
export interface RawChange extends FileChange {
  oldBlob: string;
  newBlob: string;
}

export function parseRawDiff(output: Buffer): RawChange[] {
  const fields = pathsIn(output);
  const changes: RawChange[] = [];
  for (let index = 0; index < fields.length; index += 2) {
    const [, mode = '', oldBlob = '', newBlob = '', status] = (fields[index] as string).split(' ');
    changes.push({ path: fields[index + 1] as string, status: status as FileChange['status'], mode, oldBlob, newBlob });
  }
  return changes;
}

/** Paths, both given and returned, are text as `textOf` makes it. */
export class Commits {
  constructor(
    readonly root: string,
    private readonly tools: Pick<CodeTools, 'git' | 'scratch'>,
  ) {}

  git(...args: string[]): Promise<string> {
    return this.tools.git.run(this.root, args);
  }

  gitBytes(...args: string[]): Promise<Buffer> {
    return this.tools.git.runForBytes(this.root, args);
  }

  async changes(from: string, to: string): Promise<RawChange[]> {
    return parseRawDiff(await this.gitBytes('diff-tree', ...PLAIN, '-z', from, to));
  }

  /** The exact change, which can be applied. */
  patchBytes(from: string, to: string): Promise<Buffer> {
    return this.gitBytes('diff-tree', ...PLAIN, '--patch', '--binary', from, to);
  }

  /** Bytes that are not UTF-8 are lost. It sees through a .gitattributes that calls a file binary. */
  async searchablePatch(from: string, to: string): Promise<string> {
    const patch = await this.gitBytes('diff-tree', ...PLAIN, '--patch', '--text', from, to);
    return patch.toString();
  }

  /** Empty if there is no such file. */
  async read(commit: string, path: string): Promise<string> {
    const name = readable(path) === path ? `${commit}:${path}` : await this.blobAt(commit, path);
    return name ? (await this.tools.git.attempt(this.root, ['cat-file', 'blob', name])).stdout : '';
  }

  /** For a path that is not UTF-8, and so cannot be a program's argument. */
  private async blobAt(commit: string, path: string): Promise<string | undefined> {
    const entries = pathsIn(await this.gitBytes('ls-tree', '-r', '-z', commit));
    return entries.find((entry) => entry.slice(entry.indexOf('\t') + 1) === path)?.split(/[ \t]/)[2];
  }

  /** By id, in bytes. An id that names no object here, such as a submodule's commit, has the size 0. */
  async sizesOf(ids: string[]): Promise<Map<string, number>> {
    if (!ids.length) return new Map();
    const lines = await this.tools.git.run(this.root, ['cat-file', '--batch-check=%(objectsize)'], {
      input: ids.map((id) => `${id}\n`).join(''),
    });
    const sizes = lines.split('\n');
    return new Map(ids.map((id, index) => [id, Number(sizes[index]) || 0]));
  }

  async files(commit: string): Promise<string[]> {
    return pathsIn(await this.gitBytes('ls-tree', '-r', '--name-only', '-z', commit));
  }

  /** The files that hold this word. */
  async mentioning(commit: string, word: string): Promise<string[]> {
    // git grep fails when it finds nothing.
    const found = await this.gitBytes('grep', '-lzwF', '-e', word, commit).catch(() => Buffer.alloc(0));
    return pathsIn(found).map((place) => place.slice(commit.length + 1));
  }

  /** In the owner's name, if git knows it. */
  async commit(tree: string, parent: string, message: string): Promise<string> {
    const known = (await this.tools.git.attempt(this.root, ['config', 'user.email'])).ok;
    const identity = known ? [] : ['-c', 'user.name=fileloop', '-c', 'user.email=fileloop@localhost'];
    return this.tools.git.run(this.root, [...identity, 'commit-tree', '--no-gpg-sign', '-p', parent, tree], {
      input: message,
    });
  }

  private async editTree(
    start: string,
    edit: (git: (args: string[], input?: Buffer) => Promise<string>) => Promise<unknown>,
  ): Promise<string> {
    const checkout = { folder: this.tools.scratch.folder(), index: join(this.tools.scratch.folder(), 'index') };
    const git = (args: string[], input?: Buffer): Promise<string> =>
      this.tools.git.run(this.root, args, { checkout, input });
    await git(['read-tree', start]);
    await edit(git);
    return git(['write-tree']);
  }

  /** A commit like `onto`, with these paths as they are in `from`. */
  async mix(onto: string, from: string, paths: string[]): Promise<string> {
    const wanted = new Set(paths);
    const entries = (await this.changes(onto, from))
      .filter(({ path }) => wanted.has(path))
      .map(({ mode, newBlob, path }) => `${mode} ${newBlob}\t${path}`);
    const tree = await this.editTree(onto, (git) =>
      git(['update-index', '--replace', '-z', '--index-info'], pathList(entries)),
    );
    return this.commit(tree, onto, 'A trial');
  }

  /** The tree of `onto` with the change from `base` to `commit`, or undefined if they conflict. */
  async replay(base: string, commit: string, onto: string): Promise<string | undefined> {
    const patch = await this.patchBytes(base, commit);
    return this.editTree(onto, (git) => git(['apply', '--cached', '--3way'], patch)).catch(() => undefined);
  }
}

export const addedText = (patch: string): string =>
  patch
    .split('\n')
    .flatMap((line) => (/^\+(?!\+\+ )/.test(line) ? line.slice(1) : []))
    .join('\n');
