/**
 * A private copy of one commit. Its `.git` folder is only for the commands that run in it. Our own git calls use the
 * owner's repository and an index outside the copy, so nothing that is written in the copy can configure them.
 */
import { cpSync, existsSync, mkdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Workspace } from '../../../schemas/index.ts';
import type { GitOptions } from '../../capabilities/git.ts';
import { needsSetup, Setback, type Tools } from '../../contract.ts';
import { bytesOf, pathList, pathsIn, readable, textOf } from '../bytes.ts';
import { lstatOrNull } from '../disk.ts';
import { isInside } from '../paths.ts';
import { type Repository, repositoryOf } from '../repository.ts';
import { type Contents, contentsOf, type Module } from './contents.ts';
import { foldersReadBy, readConfig, readRefs, writeGitFolder } from './git-folder.ts';

type CheckoutTools = Tools<'git' | 'scratch'>;

/** A file with other line ends than the owner's settings give is converted, as `git add` would do without this guard. */
const CONVERT_LINE_ENDS = ['-c', 'core.safecrlf=false'];

/** Files that tools leave behind. They are ignored even if the project's .gitignore does not list them. */
const TOOL_CACHES = [
  'node_modules/',
  '.venv/',
  '.tox/',
  '.gradle/',
  '*.egg-info/',
  '__pycache__/',
  '*.pyc',
  '.pytest_cache/',
  '.mypy_cache/',
  '.ruff_cache/',
  '.aider*',
  '.DS_Store',
];

const EXCLUDE_TOOL_CACHES = TOOL_CACHES.map((pattern) => `--exclude=${pattern}`);

export class Checkout {
  readonly repository: Repository;
  /** Where commands run. */
  readonly cwd: string;
  /** What a sandboxed command must be able to read, besides the checkout, to run git in it. */
  readonly readable: string[];
  private readonly indexes: string;

  /** The folder has no files of the commit until `fill` is called. */
  constructor(
    readonly contents: Contents,
    readonly folder: string,
    readonly workspace: Workspace,
    private readonly gitTools: CheckoutTools,
  ) {
    this.repository = contents.modules[0].repository;
    this.cwd = resolve(folder, this.repository.prefix);
    this.readable = contents.modules.flatMap(({ repository }) => foldersReadBy(repository));
    this.indexes = gitTools.scratch.folder();
  }

  /** Writes each file anew, so that it is newer than anything that was built before, except for those in `except`. */
  async fill(refs: string, except = new Set<string>()): Promise<void> {
    const { git } = this.gitTools;
    for (const module of this.contents.modules) {
      const { prefix, repository, commit, paths } = module;
      const options = this.optionsFor(module);
      mkdirSync(options.checkout.folder, { recursive: true });
      const writeFiles = async (): Promise<unknown> => {
        if (!except.size) return git.run(repository.root, ['read-tree', '--reset', '-u', commit], options);
        await git.run(repository.root, ['read-tree', commit], options);
        const input = pathList(paths.filter((path) => !except.has(prefix + path)));
        return git.run(repository.root, ['checkout-index', '--force', '--index', '-z', '--stdin'], {
          ...options,
          input,
        });
      };
      const [config, ownRefs] = await Promise.all([
        readConfig(repository, git),
        prefix ? readRefs(repository, git, undefined) : refs,
        writeFiles(),
      ]);
      writeGitFolder(options.checkout.folder, module, { index: options.checkout.index, refs: ownRefs, config });
    }
    mkdirSync(this.cwd, { recursive: true });
  }

  /** Adds the owner's untracked files that the workspace lists. */
  addCopies(): void {
    for (const name of this.workspace.settings.copy) this.copyIn(name);
  }

  git(args: string[], options: GitOptions = {}): Promise<string> {
    const { root } = this.repository;
    return this.gitTools.git.run(root, args, { ...options, ...this.optionsFor(this.contents.modules[0]) });
  }

  gitBytes(args: string[]): Promise<Buffer> {
    return this.gitTools.git.runForBytes(this.repository.root, args, this.optionsFor(this.contents.modules[0]));
  }

  /** The files in submodules that have been added, edited or deleted. No snapshot holds those changes. */
  async changedInSubmodules(): Promise<string[]> {
    const changed: string[] = [];
    for (const module of this.contents.modules.slice(1)) {
      const options = this.optionsFor(module);
      if (!this.pathInside(`${module.prefix}.git`) || !existsSync(options.checkout.folder)) continue;
      const run = (...args: string[]): Promise<Buffer> =>
        this.gitTools.git.runForBytes(module.repository.root, args, options);
      await run('update-index', '-q', '--ignore-submodules', '--refresh');
      const edited = await run('diff-files', '--name-only', '--ignore-submodules=all', '-z');
      const added = await run('ls-files', '--others', '--exclude-standard', ...EXCLUDE_TOOL_CACHES, '-z');
      changed.push(...[edited, added].flatMap(pathsIn).map((path) => readable(module.prefix + path)));
    }
    return changed;
  }

  /** Tracked paths that differ from the last snapshot, or from the commit. */
  async changed(): Promise<string[]> {
    // Without this, a file that was written again with the same bytes would count.
    await this.git(['update-index', '-q', '--ignore-submodules', '--refresh']);
    return pathsIn(await this.gitBytes(['diff-files', '--name-only', '--ignore-submodules=all', '-z']));
  }

  async untracked(): Promise<string[]> {
    return pathsIn(await this.gitBytes(['ls-files', '--others', '--exclude-standard', ...EXCLUDE_TOOL_CACHES, '-z']));
  }

  /** Writes a tree with these changes, and returns its id. It avoids `git add`, which runs git inside submodules. */
  async snapshot(changes: { path: string; status: string }[]): Promise<string> {
    const deleted = changes.filter(({ status }) => status === 'D').map(({ path }) => path);
    const present = changes.filter(({ status }) => status !== 'D').map(({ path }) => path);
    // By force, because git will not look for a file whose folder has become a link.
    if (deleted.length)
      await this.git(['update-index', '--force-remove', '-z', '--stdin'], { input: pathList(deleted) });
    await this.git([...CONVERT_LINE_ENDS, 'update-index', '--add', '--remove', '--replace', '-z', '--stdin'], {
      input: pathList(present),
    });
    return this.git(['write-tree']);
  }

  /** The absolute path of `name`. Undefined if its folder is outside the checkout, as it may be through a link. */
  pathInside(name: string): string | undefined {
    const path = resolve(this.folder, name);
    let existing = dirname(path);
    while (!existsSync(bytesOf(existing))) existing = dirname(existing);
    const real = textOf(realpathSync.native(bytesOf(existing), 'buffer'));
    return isInside(real, this.folder) ? path : undefined;
  }

  /** Does nothing if the path leads outside the checkout. */
  write(name: string, content: string | Buffer, mode = 0o755): void {
    const path = this.pathInside(name);
    if (!path) return;
    this.remove(name);
    mkdirSync(bytesOf(dirname(path)), { recursive: true });
    writeFileSync(bytesOf(path), content, { mode });
  }

  remove(name: string): void {
    const path = this.pathInside(name);
    if (path) rmSync(bytesOf(path), { force: true, recursive: true });
  }

  /** Undefined unless it is a regular file in the checkout, of at most `limit` bytes. */
  read(name: string, limit: number): Buffer | undefined {
    const path = this.pathInside(name);
    const stats = path ? lstatOrNull(path) : null;
    return path && stats?.isFile() && stats.size <= limit ? readFileSync(bytesOf(path)) : undefined;
  }

  /** Puts these paths back as they are in the commit, or removes those that it does not have. */
  async restore(names: string[]): Promise<void> {
    const tracked = new Set(pathsIn(await this.gitBytes(['ls-files', '-z'])));
    for (const name of names) this.remove(name);
    const input = pathList(names.filter((name) => tracked.has(name)));
    if (input.length) await this.git(['checkout-index', '--force', '--index', '-z', '--stdin'], { input });
  }

  private copyIn(name: string): void {
    const from = resolve(this.workspace.path, name);
    const to = this.pathInside(join(this.repository.prefix, name));
    if (!to || !existsSync(from)) {
      const hint = 'Correct the workspace’s copy list in config/loops.yaml.';
      throw new Setback(needsSetup(`${from} cannot be copied into a checkout.`, hint));
    }
    rmSync(to, { recursive: true, force: true });
    cpSync(realpathSync(from), to, { recursive: true, verbatimSymlinks: true });
  }

  private optionsFor(module: Module): Required<Pick<GitOptions, 'checkout'>> {
    const index = join(this.indexes, String(this.contents.modules.indexOf(module)));
    return { checkout: { folder: resolve(this.folder, module.prefix), index } };
  }
}

/** A checkout in scratch space, for a command that only reads it. */
export async function checkOutForReading(
  commit: string,
  workspace: Workspace,
  tools: CheckoutTools,
): Promise<Checkout> {
  const repository = await repositoryOf(workspace, tools);
  const contents = await contentsOf(commit, repository, tools.git);
  const checkout = new Checkout(contents, tools.scratch.folder(), workspace, tools);
  await checkout.fill(await readRefs(repository, tools.git, undefined));
  checkout.addCopies();
  return checkout;
}
