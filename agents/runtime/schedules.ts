/** The capability by which an executor adds a schedule. */

import type { Schedules } from '../../executors/capabilities/schedules.ts';
import { canonical } from '../base/hashing.ts';
import type { Subject } from '../capabilities/context.ts';
import { saveSchedule } from '../loops/schedules.ts';
import { draftSchedule, problemWithSchedule, readBackSchedule } from '../policy/schedule-drafts.ts';
import { statePaths } from '../store/layout.ts';
import type { Store } from '../store/store.ts';
import type { Settings } from './settings.ts';

/** A request by any other may be a model's or a program's, and a schedule goes on spending. */
const OWNERS_WAYS_IN = ['cli', 'telegram', 'dashboard'];

export function createSchedules(store: Store, settings: Settings, { loop, workspace, untrusted }: Subject): Schedules {
  const source = { id: loop, workspace: workspace?.name ?? workspace?.path ?? null, untrusted };
  const { present } = store;
  return {
    draft(input, answer) {
      const draft = draftSchedule(settings, input, source, present, answer);
      const isFromOwner = OWNERS_WAYS_IN.includes(store.loop(loop)?.origin.source ?? '');
      return draft.kind === 'draft' && !isFromOwner ? { ...draft, needsApproval: true } : draft;
    },
    problemWith: (schedule) => problemWithSchedule(settings, schedule, present.now),
    readBack: (schedule) => readBackSchedule(schedule, present),
    has: ({ name, config }) =>
      canonical(store.refresh().read(statePaths.schedule(name))?.added?.config) === canonical(config),
    async add(schedule) {
      await store.transact((tx) => saveSchedule(tx, schedule));
    },
  };
}
