/** Makes and compares commits without touching the owner's checkout, index or branches. */
import { join } from 'node:path';
import type { Git, GitResult } from '../capabilities/git.ts';
import { Setback, type Tools } from '../contract.ts';
import { bytesOf, pathList, pathsIn, readable, textOf } from '../shared/bytes.ts';
import { findOldGit } from '../shared/git-version.ts';
import { repositoryOf } from '../shared/repository.ts';

/** These make a diff list every file by itself, whatever the owner has configured. */
export const DIFF_OPTIONS = ['-r', '--no-renames', '--no-ext-diff', '--no-textconv'];

const FALLBACK_IDENTITY = ['-c', 'user.name=fileloop', '-c', 'user.email=fileloop@localhost'];

/** The options that give a commit its author. That is the owner, if git has their email address. */
export async function identityOptions(root: string, git: Git): Promise<string[]> {
  const { ok: hasIdentity } = await git.attempt(root, ['config', 'user.email']);
  return hasIdentity ? [] : FALLBACK_IDENTITY;
}

/** The last value that the owner's own files give. Our own `-c` settings are not among them. */
export async function readFlag(root: string, key: string, git: Git): Promise<boolean | undefined> {
  const { stdout } = await git.attempt(root, ['config', '--show-scope', '--type=bool', '--get-all', key]);
  const line = stdout.split('\n').findLast((each) => each && !each.startsWith('command\t'));
  return line?.endsWith('\ttrue');
}

/** Added, modified, deleted, or changed in type, as from a file to a link. */
const STATUSES = ['A', 'M', 'D', 'T'] as const;

export interface FileChange {
  path: string;
  status: (typeof STATUSES)[number];
  /** Git's mode for the new file. */
  mode: string;
}

/** One entry of git's raw diff. The id of a side that has no blob is all zeros. */
interface RawChange extends FileChange {
  oldBlob: string;
  newBlob: string;
}

/** Reads a raw diff that was made with `-z`, in which each entry is a field of details and then a path. */
export function parseRawDiff(output: Buffer): RawChange[] {
  const fields = pathsIn(output);
  const changes: RawChange[] = [];
  for (let index = 0; index < fields.length; index += 2) {
    const [details = '', path = ''] = fields.slice(index, index + 2);
    const [, mode = '', oldBlob = '', newBlob = '', letter] = details.split(' ');
    const status = STATUSES.find((known) => known === letter);
    if (!status) throw new Error(`git gave ${readable(path)} the unknown status ${letter}.`);
    changes.push({ path, status, mode, oldBlob, newBlob });
  }
  return changes;
}

/** The permissions for a new file, of which only the content is known. */
export const modeFor = (content: string | Buffer): number => (String(content.slice(0, 2)) === '#!' ? 0o755 : 0o644);

/** Paths, both given and returned, may hold bytes that are not UTF-8, escaped as `textOf` does it. */
export class Commits {
  constructor(
    readonly root: string,
    private readonly tools: Pick<Tools, 'git' | 'scratch'>,
  ) {}

  /** Those of the repository that the workspace is in. */
  static async open(workspace: { path: string }, tools: Pick<Tools, 'git' | 'scratch'>): Promise<Commits> {
    const { root } = await repositoryOf(workspace, tools);
    return new Commits(root, tools);
  }

  git(...args: string[]): Promise<string> {
    return this.tools.git.run(this.root, args);
  }

  /** A failure of git is a result. */
  tryGit(...args: string[]): Promise<GitResult> {
    return this.tools.git.attempt(this.root, args);
  }

  private gitBytes(...args: string[]): Promise<Buffer> {
    return this.tools.git.runForBytes(this.root, args);
  }

  diffTree(...args: string[]): Promise<Buffer> {
    return this.gitBytes('diff-tree', ...DIFF_OPTIONS, ...args);
  }

  async changes(from: string, to: string): Promise<RawChange[]> {
    return parseRawDiff(await this.diffTree('-z', from, to));
  }

  /** The changed paths, as people and the owner's rules are given them. */
  async readablePaths(from: string, to: string): Promise<string[]> {
    const changes = await this.changes(from, to);
    return changes.map(({ path }) => readable(path));
  }

  /** The exact change, which can be applied. */
  patchBytes(from: string, to: string): Promise<Buffer> {
    return this.diffTree('--patch', '--binary', from, to);
  }

  /** Shows every file as text, even one that .gitattributes calls binary. Bytes that are not UTF-8 are lost. */
  async searchablePatch(from: string, to: string): Promise<string> {
    const patch = await this.diffTree('--patch', '--text', from, to);
    return patch.toString();
  }

  /**
   * As the owner reviews it, with renames found. `--text` is needed because .gitattributes, or one NUL in a comment,
   * would hide code as binary.
   */
  async patchToReview(from: string, to: string): Promise<string> {
    return textOf(await this.diffTree('--patch', '--text', '--find-renames', '--full-index', from, to));
  }

  treeOf(commit: string): Promise<string> {
    return this.git('rev-parse', `${commit}^{tree}`);
  }

  async parentsOf(commit: string): Promise<string[]> {
    const listing = await this.git('rev-parse', `${commit}^@`);
    return listing.split('\n').filter(Boolean);
  }

  messageOf(commit: string): Promise<string> {
    return this.git('log', '-1', '--no-show-signature', '--format=%B', commit, '--');
  }

  /** The id in its `Loop` trailer. Empty if no loop made it. */
  async loopOf(commit: string): Promise<string> {
    const message = await this.messageOf(commit);
    return message.match(/(?<=^Loop: )\w+$/gm)?.at(-1) ?? '';
  }

  async isAncestor(ancestor: string, commit: string): Promise<boolean> {
    const { ok } = await this.tryGit('merge-base', '--is-ancestor', ancestor, commit);
    return ok;
  }

  /** Empty if there is no such file. */
  async read(commit: string, path: string): Promise<string> {
    const isUtf8 = readable(path) === path;
    const blob = isUtf8 ? `${commit}:${path}` : await this.findBlob(commit, path);
    if (!blob) return '';
    const { stdout } = await this.tryGit('cat-file', 'blob', blob);
    return stdout;
  }

  /** For a path that is not UTF-8, and so cannot be a program's argument. */
  private async findBlob(commit: string, path: string): Promise<string | undefined> {
    // Each entry is "MODE TYPE ID\tPATH".
    const entries = pathsIn(await this.gitBytes('ls-tree', '-r', '-z', commit));
    const found = entries.find((entry) => entry.slice(entry.indexOf('\t') + 1) === path);
    return found?.split(/[ \t]/)[2];
  }

  /** Each object's size in bytes. An id that names no object here, such as a submodule's commit, has the size 0. */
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

  async filesWithWord(commit: string, word: string): Promise<string[]> {
    // git grep fails when it finds nothing.
    const found = await this.gitBytes('grep', '-lzwF', '-e', word, commit).catch(() => Buffer.alloc(0));
    return pathsIn(found).map((entry) => entry.slice(`${commit}:`.length));
  }

  /** Makes an unsigned commit and returns its id. Those that may be delivered are signed later, by signing.ts. */
  async commit(
    tree: string,
    parent: string | string[],
    message: string,
    env?: Record<string, string>,
  ): Promise<string> {
    const identity = await identityOptions(this.root, this.tools.git);
    const parents = [parent].flat().flatMap((each) => ['-p', each]);
    const args = [...identity, 'commit-tree', '--no-gpg-sign', ...parents, tree];
    return this.tools.git.run(this.root, args, { input: message, env });
  }

  /** Reads a commit into a scratch index, runs one git command on that index, and returns the resulting tree. */
  private async editTree(commit: string, args: string[], input: Buffer): Promise<string> {
    const { git, scratch } = this.tools;
    const checkout = { folder: scratch.folder(), index: join(scratch.folder(), 'index') };
    await git.run(this.root, ['read-tree', commit], { checkout });
    await git.run(this.root, args, { checkout, input });
    return git.run(this.root, ['write-tree'], { checkout });
  }

  /** Makes a commit like `onto`, but with these paths as they are in `from`. No ref points to it. */
  async overlay(onto: string, from: string, paths: string[]): Promise<string> {
    const wanted = new Set(paths);
    const changes = await this.changes(onto, from);
    const entries = changes
      .filter(({ path }) => wanted.has(path))
      .map(({ mode, newBlob, path }) => `${mode} ${newBlob}\t${path}`);
    return entries.length ? this.commitEntries(onto, entries) : onto;
  }

  /** Makes a commit like `onto`, but with these files. No ref points to it. */
  async withFiles(onto: string, files: Map<string, string | Buffer>): Promise<string> {
    if (!files.size) return onto;
    const entries: string[] = [];
    for (const [path, input] of files) {
      const blob = await this.storeBlob(input);
      entries.push(`${modeFor(input).toString(8).padStart(6, '100')} ${blob}\t${path}`);
    }
    return this.commitEntries(onto, entries);
  }

  /** The tree of `onto`, with each of these files of it put through `edit`. */
  async editFiles(onto: string, files: RawChange[], edit: (text: string) => string): Promise<string> {
    const entries: string[] = [];
    for (const { path, mode, newBlob } of files) {
      const input = bytesOf(edit(textOf(await this.gitBytes('cat-file', 'blob', newBlob))));
      const blob = await this.storeBlob(input);
      entries.push(`${mode} ${blob}\t${path}`);
    }
    return this.treeWithEntries(onto, entries);
  }

  private storeBlob(input: string | Buffer): Promise<string> {
    return this.tools.git.run(this.root, ['hash-object', '-w', '--stdin'], { input });
  }

  /** Each entry is "MODE ID\tPATH". */
  private treeWithEntries(onto: string, entries: string[]): Promise<string> {
    return this.editTree(onto, ['update-index', '--replace', '-z', '--index-info'], pathList(entries));
  }

  private async commitEntries(onto: string, entries: string[]): Promise<string> {
    const tree = await this.treeWithEntries(onto, entries);
    return this.commit(tree, onto, 'A trial');
  }

  /** The tree of `onto` with the change from `base` to `commit`, or undefined if they conflict. */
  async replay(base: string, commit: string, onto: string): Promise<string | undefined> {
    const patch = await this.patchBytes(base, commit);
    try {
      return await this.editTree(onto, ['apply', '--cached', '--3way'], patch);
    } catch {
      const oldGit = await findOldGit(this.root, this.tools.git);
      if (oldGit) throw new Setback(oldGit);
      return undefined;
    }
  }

  /** The commits after `base` up to `tip` that `other` does not have, oldest first and without merges. */
  async between(base: string, tip: string, other: string): Promise<string[]> {
    const listing = await this.git('rev-list', '--reverse', '--topo-order', '--no-merges', tip, '--not', base, other);
    return listing.split('\n').filter(Boolean);
  }
}
