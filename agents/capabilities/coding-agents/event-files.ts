/** Follows the `.jsonl` files that an agent appends to in its HOME. The agent can put anything there. */

import { closeSync, constants, fstatSync, openSync, readdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { ifReadable, readRange } from '../../base/disk.ts';

const DEEPEST = 5;
/** A line that is longer than this arrives in parts, none of which is JSON. */
const LONGEST_READ = 16 * 2 ** 20;
const NEWLINE = 0x0a;

/** Links are not followed. */
function filesIn(folder: string, depth: number): string[] {
  const entries = ifReadable(() => readdirSync(folder, { withFileTypes: true })) ?? [];
  return entries.flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory() && depth < DEEPEST) return filesIn(path, depth + 1);
    return entry.isFile() && entry.name.endsWith('.jsonl') ? [path] : [];
  });
}

/** The complete lines from `offset` on. */
function readLinesFrom(path: string, offset: number): Buffer {
  const descriptor = openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    const stats = fstatSync(descriptor);
    const length = stats.isFile() ? Math.min(stats.size - offset, LONGEST_READ) : 0;
    if (length <= 0) return Buffer.alloc(0);
    const bytes = readRange(descriptor, offset, length);
    const end = bytes.lastIndexOf(NEWLINE) + 1;
    return end === 0 && length === LONGEST_READ ? bytes : bytes.subarray(0, end);
  } finally {
    closeSync(descriptor);
  }
}

/** Each call of the result gives the lines that are new since the last. `home` must exist. */
export function followEventFiles(home: string, folderInHome: string): () => string[] {
  const folder = join(realpathSync(home), folderInHome);
  const offsets = new Map<string, number>();
  return () => {
    if (ifReadable(() => realpathSync(folder)) !== folder) return [];
    return filesIn(folder, 0).flatMap((path) => {
      const offset = offsets.get(path) ?? 0;
      const bytes = ifReadable(() => readLinesFrom(path, offset));
      if (!bytes?.length) return [];
      offsets.set(path, offset + bytes.length);
      return bytes.toString().split('\n').filter(Boolean);
    });
  };
}
