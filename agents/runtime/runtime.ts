import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Chores } from '../base/chores.ts';
import type { Clock } from '../base/clock.ts';
import { systemClock } from '../base/clock.ts';
import { cannotWrite } from '../base/disk.ts';
import type { Signer } from '../base/signing.ts';
import { createSigner } from '../base/signing.ts';
import { Throttle } from '../base/throttle.ts';
import { SECOND } from '../base/time.ts';
import type { Channels } from '../channels/index.ts';
import { checkForCopy } from '../loops/copying.ts';
import { rebuildBookkeeping } from '../loops/rebuilding.ts';
import { adoptLoop } from '../policy/adoption.ts';
import { Inbox } from '../store/inbox.ts';
import { openStore } from '../store/open.ts';
import type { Store } from '../store/store.ts';
import { Activity } from './activity.ts';
import type { CallExecutor } from './caller.ts';
import { createCaller } from './caller.ts';
import { FaultBoundary } from './faults.ts';
import { scaffoldHome } from './scaffold.ts';
import type { Extensions } from './settings.ts';
import { Settings } from './settings.ts';
import { Warnings } from './warnings.ts';

export interface OpenOptions {
  extensions?: Extensions;
  clock?: Clock;
  /** In place of the built-in ones. */
  channels?: Channels;
  /** A throwaway folder to use in place of state/. No source is listened to, and nothing is sent. */
  scratchState?: string;
  /** In place of the configured one. A worker keeps the time of the home that it works for. */
  timezone?: string;
}

/** An open home. The stages and agents/api take all of it; everything below them takes only the parts that it uses. */
export interface Runtime {
  readonly settings: Settings;
  readonly store: Store;
  readonly inbox: Inbox;
  readonly signer: Signer;
  readonly clock: Clock;
  readonly callExecutor: CallExecutor;
  readonly faults: FaultBoundary;
  readonly chores: Chores;
  /** For the parts of a cycle that a run of quick cycles can share. */
  readonly throttle: Throttle;
  readonly activity: Activity;
  readonly warnings: Warnings;
  /** Aborted when the process is asked to end. */
  readonly stopping: AbortController;
  /** It was opened with `scratchState`. */
  readonly isScratch: boolean;
  /** The files that opening it made. */
  readonly createdFiles: string[];
}

/** Makes the home if this is its first use. */
export async function openRuntime(home: string, options: OpenOptions = {}): Promise<Runtime> {
  const { extensions, channels, clock = systemClock, scratchState, timezone } = options;
  const isScratch = scratchState !== undefined;
  const state = scratchState ?? join(home, 'state');
  const isNew = !isScratch && !existsSync(join(state, 'journal'));

  const settings = new Settings(home, { extensions, channels, clock, timezone, localOnly: isScratch });
  const store = await openStore(state, { adoptLoop, rebuildBookkeeping }, clock, settings);
  const inbox = new Inbox(state);
  const warnings = new Warnings(settings);
  try {
    warnings.add(...(await checkForCopy(store, inbox)));
  } catch (error) {
    // A home that cannot be written can still be looked at. A cycle checks again before anything else, and so fails.
    if (!cannotWrite(error)) throw error;
  }

  const createdFiles = isNew ? scaffoldHome(home) : [];
  // Otherwise the files that were just made would later be taken for a change by the owner.
  if (createdFiles.length) settings.reload();
  const activity = new Activity(settings);
  const stopping = new AbortController();
  const faults = new FaultBoundary(store, settings, warnings);
  const throttle = new Throttle(clock);
  throttle.markDone(RELOAD);
  return {
    settings,
    store,
    inbox,
    signer: createSigner(home),
    clock,
    callExecutor: createCaller({ store, settings, activity, warnings, stopping: stopping.signal }),
    faults,
    chores: new Chores(clock, (name, work) => faults.guard(name, work)),
    throttle,
    activity,
    warnings,
    stopping,
    isScratch,
    createdFiles,
  };
}

const RELOAD = 'reload';

/** For a process that stays open: reads the owner's files again, but not more than once a second. */
export function refreshSettings({ settings, throttle }: Runtime): void {
  if (throttle.isDue(RELOAD, SECOND)) settings.reload();
}
