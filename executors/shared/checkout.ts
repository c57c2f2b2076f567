/**
 * A private copy of one commit. Its `.git` is a throwaway for whatever runs inside; our own git calls use the owner's
 * repository with an index that is kept elsewhere, so nothing written here is ever taken as configuration.
 */
import { copyFileSync, cpSync, existsSync, mkdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Workspace } from '../../schemas/index.ts';
import type { GitOptions } from '../capabilities/git.ts';
import type { Finished } from '../capabilities/sandbox.ts';
import { needsSetup, Setback, type Tools } from '../contract.ts';
import { bytesOf, pathList, pathsIn, textOf } from './bytes.ts';
import { isInside } from './paths.ts';

export type CheckoutTools = Tools<'git' | 'sandbox' | 'scratch'>;

export interface Repository {
  /** The top of the owner's checkout. */
  root: string;
  /** From there to the workspace. */
  prefix: string;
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
  if (!ok)
    throw new Setback(
      needsSetup(
        `${path} is not in a git repository.`,
        'Run `git init` there and commit, or choose another --workspace.',
      ),
    );
  const [root = '', prefix = '', objects = '', objectFormat = ''] = stdout.split('\n');
  return { root, prefix, objects: realpathSync(resolve(path, objects)), objectFormat };
}

/** Caches that tools leave even in a project that forgot to ignore them. */
const LITTER = [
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
    private readonly workspace: Workspace,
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
    checkout.addThrowawayRepository(commit);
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

  shell(line: string, { packageHosts = false } = {}): Promise<Finished> {
    const { cwd, folder, home, workspace, repository } = this;
    this.tools.progress(line);
    return this.tools.sandbox.run({
      command: ['sh', '-c', line],
      cwd,
      write: [folder],
      read: [repository.objects],
      home,
      workspace,
      packageHosts,
    });
  }

  /** Tracked paths that differ from the last snapshot, or from the commit. */
  async changed(): Promise<string[]> {
    return pathsIn(await this.gitBytes(['diff-files', '--name-only', '--ignore-submodules=all', '-z']));
  }

  async untracked(): Promise<string[]> {
    return pathsIn(
      await this.gitBytes([
        'ls-files',
        '--others',
        '--exclude-standard',
        ...LITTER.map((pattern) => `--exclude=${pattern}`),
        '-z',
      ]),
    );
  }

  /** The tree with these changes in it. Each is named, because `git add` would run git inside a submodule. */
  async snapshot(changes: { path: string; status: string }[]): Promise<string> {
    const deleted = changes.filter(({ status }) => status === 'D').map(({ path }) => path);
    const present = changes.filter(({ status }) => status !== 'D').map(({ path }) => path);
    // By force, because git will not look for a file whose folder has become a link.
    if (deleted.length)
      await this.git(['update-index', '--force-remove', '-z', '--stdin'], { input: pathList(deleted) });
    await this.git(['update-index', '--add', '--remove', '--replace', '-z', '--stdin'], { input: pathList(present) });
    return this.git(['write-tree']);
  }

  /** A link in the tree must not lead a write of ours out of it. */
  pathInside(name: string): string | undefined {
    const path = resolve(this.folder, name);
    let existing = dirname(path);
    while (!existsSync(bytesOf(existing))) existing = dirname(existing);
    const real = textOf(realpathSync.native(bytesOf(existing), 'buffer'));
    return isInside(real, this.folder) ? path : undefined;
  }

  write(name: string, content: string): void {
    const path = this.pathInside(name);
    if (!path) return;
    rmSync(bytesOf(path), { force: true });
    writeFileSync(bytesOf(path), content, { mode: 0o755 });
  }

  private copyIn(name: string): void {
    const [from, to] = [resolve(this.workspace.path, name), this.pathInside(join(this.repository.prefix, name))];
    if (!to || !existsSync(from))
      throw new Setback(
        needsSetup(
          `${from} cannot be copied into a checkout.`,
          'Correct the workspace’s copy list in config/loops.yaml.',
        ),
      );
    rmSync(to, { recursive: true, force: true });
    cpSync(realpathSync(from), to, { recursive: true, verbatimSymlinks: true });
  }

  private addThrowawayRepository(commit: string): void {
    const { objects, objectFormat } = this.repository;
    const inGit = (name: string): string => join(this.folder, '.git', name);
    for (const name of ['objects/info', 'refs/heads', 'hooks', 'info']) mkdirSync(inGit(name), { recursive: true });
    writeFileSync(inGit('HEAD'), `${commit}\n`);
    writeFileSync(inGit('objects/info/alternates'), `${objects}\n`);
    writeFileSync(
      inGit('config'),
      `[core]\nrepositoryFormatVersion = 1\n[extensions]\nobjectFormat = ${objectFormat}\n[user]\nname = agent\nemail = agent@localhost\n`,
    );
    copyFileSync(this.index, inGit('index'));
    if (existsSync(join(objects, '../shallow'))) copyFileSync(join(objects, '../shallow'), inGit('shallow'));
  }
}
