import { execFile } from 'node:child_process';
import { cpSync, lstatSync, mkdirSync, mkdtempSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import type { Scratch } from '../../executors/capabilities/scratch.ts';
import { holderOf } from '../processes.ts';
import { namesIn } from '../store/disk.ts';

/** One folder holds all of this user's scratch space, so that a sandbox can hide it and show only its own part. */
export function scratchRoot(): string {
  const root = join(realpathSync(tmpdir()), `loop-${process.getuid?.()}`);
  mkdirSync(root, { recursive: true, mode: 0o700 });
  const stats = lstatSync(root);
  if (!stats.isDirectory() || stats.uid !== process.getuid?.())
    throw new Error(`${root} belongs to someone else. Set TMPDIR.`);
  return root;
}

/** `rm` is several times faster than Node on a checkout. Some toolchains leave read-only folders. */
const discard = (folders: string[]): Promise<unknown> =>
  new Promise((resolve) =>
    execFile(
      '/bin/sh',
      ['-c', 'rm -rf "$@" || { chmod -R u+rwX "$@"; rm -rf "$@"; }', 'sh', ...folders],
      { env: { PATH: '/usr/bin:/bin' } },
      resolve,
    ),
  );

/** A folder's name starts with its maker's pid, so that those of killed processes can be found. */
const abandoned = (root: string): string[] =>
  namesIn(root).flatMap((name) => (holderOf(Number.parseInt(name, 10)).started ? [] : join(root, name)));

export function createScratch(state: string): Scratch & { release(): Promise<void> } {
  const folders: string[] = [];
  return {
    folder() {
      const folder = mkdtempSync(join(scratchRoot(), `${process.pid}-`));
      folders.push(folder);
      return folder;
    },
    keep(folder) {
      const kept = join(state, 'artifacts/kept', basename(folder));
      cpSync(folder, kept, {
        recursive: true,
        verbatimSymlinks: true,
        filter: (path) => !/\/(\.git|node_modules)$/.test(path) && !lstatSync(path).isFIFO(),
      });
      return kept;
    },
    async release() {
      if (folders.length) await discard([...folders.splice(0), ...abandoned(scratchRoot())]);
    },
  };
}
