/** Keeps in touch with the Temporal server, beside the cycles, for as long as any action is with a worker. */

import type { Chores } from '../base/chores.ts';
import type { Throttle } from '../base/throttle.ts';
import { SECOND } from '../base/time.ts';
import type { Settings } from '../runtime/settings.ts';
import { statePaths } from '../store/layout.ts';
import type { Store } from '../store/store.ts';

const submissionIds = (store: Store): string[] => Object.keys(store.read(statePaths.submissions) ?? {});

/** What keeps remote work from moving, as the last contact with the server found it. */
export const remoteTrouble = (store: Store): string | undefined =>
  submissionIds(store).length ? store.cache.read<{ trouble: string }>('remote').trouble : undefined;

/** The server is contacted at once for a new action, and otherwise each second. */
export function watchWorkers(store: Store, settings: Settings, chores: Chores, throttle: Throttle): void {
  const tasks = submissionIds(store).map((id) => `submitting ${id}`);
  if (!tasks.length) return;
  const hasNewAction = tasks.some((task) => !throttle.wasDoneWithin(task, Infinity));
  chores.start('remote', hasNewAction ? 0 : SECOND, async () => {
    for (const task of tasks) throttle.markDone(task);
    const { syncWithServer } = await import('./sync.ts');
    store.cache.write('remote', { trouble: await syncWithServer(store, settings) });
  });
}
