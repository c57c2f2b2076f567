import { setTimeout as sleep } from 'node:timers/promises';
import type { Checkout } from '../shared/checkout/index.ts';

const MTIME_RESOLUTION_MS = 1000;

/**
 * Python keeps using a file's bytecode while the file has the same size and the same time, in whole seconds. So an edit
 * in the second of the checkout could be hidden by bytecode that the base's checks left. `openedAt` is a value of
 * `performance.now()`.
 */
export async function waitUntilPythonSeesEdits({ contents }: Checkout, openedAt: number): Promise<void> {
  const remaining = openedAt + MTIME_RESOLUTION_MS - performance.now();
  if (remaining > 0 && [...contents.files.keys()].some((path) => path.endsWith('.py'))) await sleep(remaining);
}
