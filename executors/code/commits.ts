/** Makes and compares commits without touching the owner's checkout, index or branches. */
import { join } from 'node:path';
import { pathsIn } from '../checks/checkout.ts';
import type { CodeTools } from './types.ts';

const PLAIN = ['-r', '--no-renames', '--no-ext-diff', '--no-textconv'];

export interface FileChange {
  path: string;
  status: 'A' | 'M' | 'D' | 'T';
  /** Git's mode for the new file. */
  mode: string;
}

export class Commits {
  constructor(
    private readonly root: string,
    private readonly tools: Pick<CodeTools, 'git' | 'scratch'>,
  ) {}

  git(...args: string[]): Promise<string> {
    return this.tools.git.run(this.root, args);
  }

  async changes(from: string, to: string): Promise<FileChange[]> {
    const fields = pathsIn(await this.git('diff-tree', ...PLAIN, '-z', from, to));
    return fields.flatMap((field, index) => {
      const [, mode = '', , , status] = field.split(' ');
      return index % 2 ? [] : { path: fields[index + 1] ?? '', status: status as FileChange['status'], mode };
    });
  }

  /** `--text` sees through a .gitattributes that calls a file binary; `--binary` can be applied. */
  async patch(from: string, to: string, form: '--text' | '--binary' = '--binary'): Promise<string> {
    const patch = await this.git('diff-tree', ...PLAIN, '--patch', form, from, to);
    return patch && `${patch}\n`;
  }

  async read(commit: string, path: string): Promise<string> {
    return (await this.tools.git.attempt(this.root, ['cat-file', 'blob', `${commit}:${path}`])).stdout;
  }

  async files(commit: string): Promise<string[]> {
    return pathsIn(await this.git('ls-tree', '-r', '--name-only', '-z', commit));
  }

  /** The files that hold this word. */
  async mentioning(commit: string, word: string): Promise<string[]> {
    const { stdout } = await this.tools.git.attempt(this.root, ['grep', '-lzwF', '-e', word, commit]);
    return pathsIn(stdout).map((place) => place.slice(commit.length + 1));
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
    edit: (git: (args: string[], input?: string) => Promise<string>) => Promise<unknown>,
  ): Promise<string> {
    const checkout = { folder: this.tools.scratch.folder(), index: join(this.tools.scratch.folder(), 'index') };
    const git = (args: string[], input?: string): Promise<string> =>
      this.tools.git.run(this.root, args, { checkout, input });
    await git(['read-tree', start]);
    await edit(git);
    return git(['write-tree']);
  }

  /** A commit like `onto`, with these paths as they are in `from`. */
  async mix(onto: string, from: string, paths: string[]): Promise<string> {
    const wanted = new Set(paths);
    const fields = pathsIn(await this.git('diff-tree', ...PLAIN, '-z', onto, from));
    const entries = fields.flatMap((field, index) => {
      const [[, mode, , blob], path = ''] = [field.split(' '), fields[index + 1]];
      return index % 2 || !wanted.has(path) ? [] : `${mode} ${blob}\t${path}\0`;
    });
    const tree = await this.editTree(onto, (git) =>
      git(['update-index', '--replace', '-z', '--index-info'], entries.join('')),
    );
    return this.commit(tree, onto, 'A trial');
  }

  /** The tree of `onto` with the change from `base` to `commit`, or undefined if they conflict. */
  async replay(base: string, commit: string, onto: string): Promise<string | undefined> {
    const patch = await this.patch(base, commit);
    return this.editTree(onto, (git) => git(['apply', '--cached', '--3way', '--whitespace=nowarn'], patch)).catch(
      () => undefined,
    );
  }
}

export const addedText = (patch: string): string =>
  patch
    .split('\n')
    .flatMap((line) => (/^\+(?!\+\+ )/.test(line) ? line.slice(1) : []))
    .join('\n');
