import { linkSync } from 'node:fs';
import { dirname } from 'node:path';
import { flush, succeeds, writeThrough } from './disk.ts';

/** Gives a complete, flushed file a second name. False if that name is taken: of racing writers, exactly one wins. */
export function linkOnce(file: string, path: string): boolean {
  flush(file);
  const won = succeeds(['EEXIST'], () => linkSync(file, path));
  if (won) flush(dirname(path));
  return won;
}

/** Writes a file durably. False if it already exists, and it is then left as it is. */
export function createOnce(path: string, content: string | Uint8Array, mode?: number): boolean {
  let created = false;
  const link = (temporary: string): void => {
    created = linkOnce(temporary, path);
  };
  writeThrough(path, content, link, mode);
  return created;
}
