import { linkSync } from 'node:fs';
import { dirname } from 'node:path';
import { tolerating } from '../../executors/shared/system-errors.ts';
import { flush, writeThrough } from './disk.ts';

/** Gives a complete, flushed file a second name. False if that name is taken: of racing writers, exactly one wins. */
export function linkOnce(file: string, path: string): boolean {
  flush(file);
  const won = tolerating(['EEXIST'], () => {
    linkSync(file, path);
    return true;
  });
  if (won) flush(dirname(path));
  return won ?? false;
}

/** Writes a file durably, unless it exists. */
export function createOnce(path: string, content: string | Uint8Array, mode?: number): boolean {
  let created = false;
  writeThrough(
    path,
    content,
    (temporary) => {
      created = linkOnce(temporary, path);
    },
    mode,
  );
  return created;
}
