import { lstatSync, mkdirSync, mkdtempSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import type { Scratch } from '../../executors/capabilities/scratch.ts';
import { tolerating } from '../../executors/shared/system-errors.ts';
import { fileAge } from './clock.ts';
import { namesIn } from './disk.ts';
import { shortHash } from './hashing.ts';
import { holderOf, pidNamespace } from './processes.ts';
import { runProgram } from './programs.ts';
import { DAY } from './time.ts';

/** This user's own folder, in one that all users share. */
export function privateFolderIn(shared: string): string {
  const root = join(realpathSync(shared), `loop-${process.getuid?.()}`);
  mkdirSync(root, { recursive: true, mode: 0o700 });
  const stats = lstatSync(root);
  if (!stats.isDirectory() || stats.uid !== process.getuid?.())
    throw new Error(`${root} belongs to someone else. Set TMPDIR.`);
  return root;
}

/** One folder holds all of this user's scratch space, so that a sandbox can hide it and show only its own part. */
export const scratchRoot = (): string => privateFolderIn(tmpdir());

/** For what should outlast a restart. By convention that is under /var/tmp, unless TMPDIR is set. */
export function lastingRoot(): string {
  if (process.env.TMPDIR) return scratchRoot();
  return tolerating(['ENOENT', 'EACCES', 'EROFS'], () => privateFolderIn('/var/tmp')) ?? scratchRoot();
}

/** The folder of this user's caches, which all of their homes share. */
export const cacheRoot = (): string => join(lastingRoot(), 'cache');

/** `rm` is several times faster than Node on a checkout. Some toolchains leave read-only folders. */
export async function removeFolders(folders: string[]): Promise<void> {
  const script = 'rm -rf "$@" || { chmod -R u+rwX "$@"; rm -rf "$@"; }';
  await runProgram('/bin/sh', ['-c', script, 'sh', ...folders], { env: { PATH: '/usr/bin:/bin' } });
}

/** Short, because a socket's path inside it may have only 108 bytes. */
const namespaceMark = (): string => shortHash(pidNamespace()).slice(0, 3);

/** Its name holds its maker's pid and pid namespace, so that the folders of killed processes can be found. */
export const newScratchFolder = (): string => mkdtempSync(join(scratchRoot(), `${process.pid}-${namespaceMark()}`));

/** Whether a process in another namespace lives cannot be known, so its folders are left until they are old. */
function isAbandoned(folder: string): boolean {
  const [pid = '', rest = ''] = basename(folder).split('-');
  if (rest.startsWith(namespaceMark())) return Number(pid) !== process.pid && !holderOf(Number(pid)).started;
  const stats = lstatSync(folder, { throwIfNoEntry: false });
  return stats !== undefined && fileAge(stats.mtimeMs) > 7 * DAY;
}

const abandonedFolders = (root: string): string[] =>
  namesIn(root)
    .filter((name) => /^\d+-/.test(name))
    .map((name) => join(root, name))
    .filter(isAbandoned);

export interface ReleasableScratch extends Scratch {
  /** Removes this scratch space, and any that killed processes have left. */
  release(): Promise<void>;
}

/** `keep` copies a folder to where it outlasts the scratch space, and returns the copy's path. */
export function createScratch(keep: Scratch['keep']): ReleasableScratch {
  const folders: string[] = [];
  return {
    folder() {
      const folder = newScratchFolder();
      folders.push(folder);
      return folder;
    },
    keep,
    async release() {
      if (folders.length) await removeFolders([...folders.splice(0), ...abandonedFolders(scratchRoot())]);
    },
  };
}
