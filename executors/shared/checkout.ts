/**
 * A private copy of one commit. Its `.git` folder is only for the commands that run in it. Our own git calls use the
 * owner's repository and an index outside the copy, so nothing that is written in the copy can configure them.
 */
import {
  copyFileSync,
  cpSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Workspace } from '../../schemas/index.ts';
import type { GitOptions } from '../capabilities/git.ts';
import type { Finished, Job } from '../capabilities/sandbox.ts';
import { needsSetup, Setback, type Tools } from '../contract.ts';
import { bytesOf, pathList, pathsIn, textOf } from './bytes.ts';
import { isInside } from './paths.ts';
import { tolerating } from './system-errors.ts';

export type CheckoutTools = Tools<'git' | 'sandbox' | 'scratch'>;

/** `write` lists folders that the command may change besides the checkout. */
type ShellOptions = Pick<Job, 'packageHosts' | 'env' | 'write' | 'timeoutMs'>;

export interface Repository {
  /** The top of the owner's checkout. */
  root: string;
  /** The workspace's path from `root`, with a final slash. Empty if they are the same folder. */
  prefix: string;
  /** The path of git's object folder. */
  objects: string;
  objectFormat: string;
}

export async function repositoryOf({ path }: Workspace, { git }: Pick<CheckoutTools, 'git'>): Promise<Repository> {
  const { ok, stdout } = await git.attempt(path, [
    'rev-parse',
    '--show-toplevel',
    '--show-prefix',
    '--git-path',
    'objects',
    '--show-object-format',
  ]);
  if (!ok) {
    const hint = 'Run `git init` there and commit, or choose another --workspace.';
    throw new Setback(needsSetup(`${path} is not in a git repository.`, hint));
  }
  const [root = '', prefix = '', objects = '', objectFormat = ''] = stdout.split('\n');
  return { root, prefix, objects: realpathSync(resolve(path, objects)), objectFormat };
}

/** Files that tools leave behind. They are ignored even if the project's .gitignore does not list them. */
const TOOL_CACHES = [
  'node_modules/',
  '__pycache__/',
  '*.pyc',
  '.pytest_cache/',
  '.mypy_cache/',
  '.ruff_cache/',
  '.aider*',
  '.DS_Store',
];

export class Checkout {
  readonly folder: string;
  /** Where commands run. */
  readonly cwd: string;
  readonly home: string;
  private readonly index: string;

  private constructor(
    readonly repository: Repository,
    readonly workspace: Workspace,
    private readonly tools: CheckoutTools,
  ) {
    this.folder = tools.scratch.folder();
    this.cwd = resolve(this.folder, repository.prefix);
    this.home = tools.scratch.folder();
    this.index = join(tools.scratch.folder(), 'index');
  }

  static async of(
    commit: string,
    repository: Repository,
    workspace: Workspace,
    tools: CheckoutTools,
  ): Promise<Checkout> {
    const checkout = new Checkout(repository, workspace, tools);
    await checkout.git(['read-tree', '--reset', '-u', commit]);
    mkdirSync(checkout.cwd, { recursive: true });
    checkout.addGitFolder(commit);
    for (const name of workspace.settings.copy) checkout.copyIn(name);
    return checkout;
  }

  git(args: string[], options: GitOptions = {}): Promise<string> {
    return this.tools.git.run(this.repository.root, args, {
      ...options,
      checkout: { folder: this.folder, index: this.index },
    });
  }

  gitBytes(args: string[]): Promise<Buffer> {
    return this.tools.git.runForBytes(this.repository.root, args, {
      checkout: { folder: this.folder, index: this.index },
    });
  }

  shell(line: string, { write = [], ...options }: ShellOptions = {}): Promise<Finished> {
    const { cwd, folder, home, workspace, repository } = this;
    this.tools.progress(line);
    return this.tools.sandbox.run({
      command: ['sh', '-c', line],
      cwd,
      write: [folder, ...write],
      read: [repository.objects],
      home,
      workspace,
      ...options,
    });
  }

  /** Tracked paths that differ from the last snapshot, or from the commit. */
  async changed(): Promise<string[]> {
    // Without this, a file that was written again with the same bytes would count.
    await this.git(['update-index', '-q', '--ignore-submodules', '--refresh']);
    return pathsIn(await this.gitBytes(['diff-files', '--name-only', '--ignore-submodules=all', '-z']));
  }

  async untracked(): Promise<string[]> {
    const excludes = TOOL_CACHES.map((pattern) => `--exclude=${pattern}`);
    return pathsIn(await this.gitBytes(['ls-files', '--others', '--exclude-standard', ...excludes, '-z']));
  }

  /** Writes a tree with these changes, and returns its id. It avoids `git add`, which runs git inside submodules. */
  async snapshot(changes: { path: string; status: string }[]): Promise<string> {
    const deleted = changes.filter(({ status }) => status === 'D').map(({ path }) => path);
    const present = changes.filter(({ status }) => status !== 'D').map(({ path }) => path);
    // By force, because git will not look for a file whose folder has become a link.
    if (deleted.length)
      await this.git(['update-index', '--force-remove', '-z', '--stdin'], { input: pathList(deleted) });
    await this.git(['update-index', '--add', '--remove', '--replace', '-z', '--stdin'], { input: pathList(present) });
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
    const stats = path ? tolerating(['ENOENT', 'ENOTDIR'], () => lstatSync(bytesOf(path))) : undefined;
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

  /** Makes a `.git` folder that reads the owner's objects, so that the agent and the checks can run git. */
  private addGitFolder(commit: string): void {
    const { objects, objectFormat } = this.repository;
    const inGit = (name: string): string => join(this.folder, '.git', name);
    for (const name of ['objects/info', 'refs/heads', 'hooks', 'info']) mkdirSync(inGit(name), { recursive: true });
    writeFileSync(inGit('HEAD'), `${commit}\n`);
    writeFileSync(inGit('objects/info/alternates'), `${objects}\n`);
    const config = [
      '[core]',
      'repositoryFormatVersion = 1',
      '[extensions]',
      `objectFormat = ${objectFormat}`,
      '[user]',
      'name = agent',
      'email = agent@localhost',
    ];
    writeFileSync(inGit('config'), `${config.join('\n')}\n`);
    copyFileSync(this.index, inGit('index'));
    const shallowList = join(objects, '../shallow');
    if (existsSync(shallowList)) copyFileSync(shallowList, inGit('shallow'));
  }
}
