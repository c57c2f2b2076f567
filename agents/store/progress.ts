/** Each running loop's latest line, for other processes to show. */
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { readCache, writeCache } from '../base/disk.ts';
import type { Store } from './store.ts';

const fileOf = ({ work }: Store, id: string): string => join(work, 'doing', id);

export const latestLine = (store: Store, id: string): string =>
  readCache<{ line: string }>(fileOf(store, id)).line ?? '';

export const postLine = (store: Store, id: string, line: string | undefined): void =>
  line === undefined ? rmSync(fileOf(store, id), { force: true }) : writeCache(fileOf(store, id), { line });
