/** Finding a home, opening it, and keeping it up to date in a process that stays open. */

import type { Runtime } from '../runtime/runtime.ts';

export type { Executor } from '../../executors/contract.ts';
export { becomeOwner, requireOwner } from '../base/ownership.ts';
export { defaultHome, locateHome } from '../base/paths.ts';
export { openRuntime, type Runtime, refreshSettings } from '../runtime/runtime.ts';
export type { Extensions, Settings } from '../runtime/settings.ts';

/** Saves this process's index of the journal, so that the next process need not read those entries again. */
export const saveIndexes = ({ store }: Runtime): void => store.catalog.save();

/** For a process that stays open between runs: its next cycle looks at everything, as a new process's would. */
export const beginAfresh = ({ throttle }: Runtime): void => throttle.reset();
