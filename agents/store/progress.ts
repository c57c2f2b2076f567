/** Each running loop's latest line of progress, for other processes to show. */

import type { Store } from './store.ts';

const cacheName = (id: string): string => `doing/${id}`;

export const readProgress = ({ cache }: Store, id: string): string =>
  cache.read<{ line: string }>(cacheName(id)).line ?? '';

export const writeProgress = ({ cache }: Store, id: string, line: string): void => cache.write(cacheName(id), { line });

export const removeProgress = ({ cache }: Store, id: string): void => cache.remove(cacheName(id));
