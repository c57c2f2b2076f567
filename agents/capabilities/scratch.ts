import { lstatSync, mkdtempSync, realpathSync } from 'node:fs';

import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Scratch } from '../../executors/capabilities/scratch.ts';
import { holderOf } from '../processes.ts';
import { namesIn } from '../store/disk.ts';

const discard = async (folder: string): Promise<void> =>
  (await import('node:fs/promises')).rm(folder, { recursive: true, force: true, maxRetries: 3 }).catch(() => {});

/** A folder's name holds its maker's pid, so that those of killed processes can be found. */
function abandoned(): string[] {
  return namesIn(tmpdir()).flatMap((name) => {
    const [pid, folder] = [/^loop-(\d+)-\w{6}$/.exec(name)?.[1], join(tmpdir(), name)];
    const ours = pid && lstatSync(folder, { throwIfNoEntry: false })?.uid === process.getuid?.();
    return ours && !holderOf(Number(pid)).started ? [folder] : [];
  });
}

export function createScratch(): Scratch & { release(): Promise<void> } {
  const folders: string[] = [];
  return {
    folder() {
      const folder = realpathSync(mkdtempSync(join(tmpdir(), `loop-${process.pid}-`)));
      folders.push(folder);
      return folder;
    },
    async release() {
      if (folders.length) await Promise.all([...folders.splice(0), ...abandoned()].map(discard));
    },
  };
}
