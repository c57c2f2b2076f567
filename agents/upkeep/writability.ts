/** Looks for a reason why nothing could be recorded in a home, without writing anything. */

import { accessSync, constants, existsSync, statfsSync } from 'node:fs';
import { join } from 'node:path';
import { systemCode } from '../base/errors.ts';
import { chownHint } from '../base/ownership.ts';
import { LIVE_FOLDERS } from '../store/layout.ts';

export interface Cause {
  message: string;
  hint: string;
}

const LEAST_FREE_BYTES = 256 * 1024;
const LEAST_FREE_FILES = 16;
const WRITTEN_FOLDERS = ['.', 'journal', '.work', '.work/staging', '.work/turns', 'inbox', 'inbox/.taken', 'records'];

function whyNotWritable(home: string, folder: string): Cause | undefined {
  try {
    accessSync(folder, constants.W_OK);
    return undefined;
  } catch (error) {
    if (systemCode(error) === 'ENOENT') return undefined;
    if (systemCode(error) === 'EROFS')
      return { message: `The disk that holds ${folder} is read-only.`, hint: 'Check it, and mount it for writing.' };
    const hint = `If it belongs to another user: ${chownHint(home)} Otherwise correct its permissions.`;
    return { message: `This user may not write to ${folder}.`, hint };
  }
}

/** Some file systems report no totals, and root may use the blocks that are reserved. */
function isDiskFull(folder: string): boolean {
  const { blocks, bavail, bfree, bsize, files, ffree } = statfsSync(folder);
  const freeBytes = (process.getuid?.() === 0 ? bfree : bavail) * bsize;
  return (blocks > 0 && freeBytes < LEAST_FREE_BYTES) || (files > 0 && ffree < LEAST_FREE_FILES);
}

export function obstacleToWriting(home: string): Cause | undefined {
  const state = join(home, 'state');
  if (!existsSync(state)) return undefined;
  for (const folder of [...WRITTEN_FOLDERS, ...LIVE_FOLDERS]) {
    const cause = whyNotWritable(home, join(state, folder));
    if (cause) return cause;
  }
  if (!isDiskFull(state)) return undefined;
  return { message: `The disk that holds ${state} is full.`, hint: 'Free some space. Nothing is lost.' };
}
