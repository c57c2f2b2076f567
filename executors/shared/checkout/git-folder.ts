/** Makes a checkout's own `.git` folder, which reads the owner's objects, so that the agent and the checks can run git. */
import { copyFileSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Git } from '../../capabilities/git.ts';
import type { Repository } from '../repository.ts';
import type { Module } from './contents.ts';

/** These decide how a file on disk relates to its blob. With other values, git would see changes where there are none. */
const SHARED_SETTINGS =
  '^(core\\.(autocrlf|eol|filemode|symlinks|ignorecase|precomposeunicode)|filter\\.lfs\\.(clean|smudge|process))$';
const OTHER_LOOPS_WORK = / refs\/(heads|remotes\/[^/]+)\/loop(-held)?\//;

/** A branch that the checkout has at this commit, wherever the owner has it. */
export interface BaseBranch {
  name: string;
  commit: string;
}

/** The owner's tags and branches, as the text of a packed-refs file. */
export async function readRefs({ root }: Repository, git: Git, base: BaseBranch | undefined): Promise<string> {
  const format = '--format=%(objectname) %(refname)';
  const listing = await git.run(root, ['for-each-ref', format, 'refs/tags', 'refs/heads', 'refs/remotes']);
  const baseRef = base && ` refs/heads/${base.name}`;
  const isKept = (line: string): boolean => !OTHER_LOOPS_WORK.test(line) && !(baseRef && line.endsWith(baseRef));
  const lines = listing.split('\n').filter(Boolean).filter(isKept);
  if (base) lines.push(`${base.commit}${baseRef}`);
  return lines.map((line) => `${line}\n`).join('');
}

export async function readConfig({ root, objectFormat }: Repository, git: Git): Promise<string> {
  const { stdout } = await git.attempt(root, ['config', '-z', '--get-regexp', SHARED_SETTINGS]);
  const shared = stdout.split('\0').filter(Boolean);
  const own = [
    'core.repositoryFormatVersion\n1',
    `extensions.objectFormat\n${objectFormat}`,
    'user.name\nagent',
    'user.email\nagent@localhost',
  ];
  const sections = [...own, ...shared].map((setting) => {
    const [key = '', value = 'true'] = setting.split('\n');
    const dot = key.lastIndexOf('.');
    return `[${key.slice(0, dot)}]\n${key.slice(dot + 1)} = ${JSON.stringify(value)}\n`;
  });
  return sections.join('');
}

/** What a sandboxed command must be able to read for that folder to work. git-lfs finds its files beside the objects. */
export const foldersReadBy = ({ objects }: Repository): string[] => [objects, join(objects, '../lfs/objects')];

export function writeGitFolder(
  folder: string,
  { repository, commit }: Module,
  { index, refs, config }: { index: string; refs: string; config: string },
): void {
  const inGit = (name: string): string => join(folder, '.git', name);
  for (const name of ['objects/info', 'refs/heads', 'hooks', 'info']) mkdirSync(inGit(name), { recursive: true });
  writeFileSync(inGit('HEAD'), `${commit}\n`);
  writeFileSync(inGit('objects/info/alternates'), `${repository.objects}\n`);
  writeFileSync(inGit('config'), config);
  writeFileSync(inGit('packed-refs'), refs);
  copyFileSync(index, inGit('index'));
  for (const name of ['shallow', 'info/attributes']) {
    const owners = join(repository.objects, '..', name);
    if (existsSync(owners)) copyFileSync(owners, inGit(name));
  }
}
