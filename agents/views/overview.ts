/** The bounded picture of a home: current.json, recent_changes.md and schedules.json. Nothing in it comes from the clock. */

import type { Glimpse, KeptSchedules, Loop, State, Status, WaitingFor } from '../../schemas/index.ts';
import { fits } from '../../schemas/index.ts';
import { isPresent } from '../base/lists.ts';
import { clip, printable } from '../base/text.ts';
import { countLoops } from '../loops/ledger.ts';
import { answerOf, gradeOf, latestClosed, loopsWithIds } from '../loops/records.ts';
import { describeStatus, phaseOf } from '../policy/phase.ts';
import { writeDerived } from '../store/derived.ts';
import { serialize } from '../store/file-text.ts';
import { SCHEDULES_FILE, statePrefixes } from '../store/layout.ts';
import type { Store } from '../store/store.ts';

const SHOWN = 10;
const LONGEST_ANSWER = 4000;

/** Open loops are shown in this order of what they wait for, or else of their status. What needs the owner is first. */
const ORDER_OF_ATTENTION: (WaitingFor | Status)[] = [
  'uncertain',
  'approval',
  'answer',
  'setup',
  'budget',
  'proposed',
  'running',
  'usage_limit',
  'retry',
  'open',
  'worker',
  'dependency',
  'time',
];

function overviewEntryOf(store: Store, loop: Loop): Glimpse {
  const { id, title, status, waiting_for, why, hint } = loop;
  return { id, title, status, waiting_for, phase: phaseOf(loop).name, grade: gradeOf(store, loop), why, hint };
}

function mostPressing(store: Store, limit: number): Loop[] {
  const idsByGroup = new Map(ORDER_OF_ATTENTION.map((group): [string, string[]] => [group, []]));
  for (const { id, waiting, status } of store.summaries()) {
    const ids = idsByGroup.get(waiting ?? status);
    if (ids && ids.length < limit) ids.push(id);
  }
  return loopsWithIds(store, [...idsByGroup.values()].flat().slice(0, limit));
}

export function overviewOf(store: Store, mostRecent = SHOWN, mostOpen = SHOWN): State {
  const { paused, incidents } = store.control();
  return {
    paused,
    counts: countLoops(store),
    incidents,
    open: mostPressing(store, mostOpen).map((loop) => overviewEntryOf(store, loop)),
    recent: latestClosed(store, mostRecent).map((loop) => overviewEntryOf(store, loop)),
  };
}

/** The title is escaped and the answer is indented, so that neither is read as Markdown or HTML. */
function sectionOn(store: Store, loop: Loop): string {
  const title = loop.title.replace(/[\\<[\]`]/g, '\\$&');
  const answer = clip(answerOf(store, loop)?.summary ?? loop.why, LONGEST_ANSWER);
  const outcome = describeStatus(overviewEntryOf(store, loop));
  return `## ${title}\n\n${outcome} at ${loop.moved_at}, as ${loop.id}\n\n${answer.replace(/^(?=.)/gm, '    ')}\n`;
}

function recentChanges(store: Store): string {
  const sections = latestClosed(store, SHOWN).map((loop) => sectionOn(store, loop));
  return printable(`# Recent changes\n\n${sections.join('\n') || 'Nothing has closed yet.\n'}`);
}

function keptSchedules(store: Store): KeptSchedules {
  const places = store.all(statePrefixes.schedules);
  const putOff = places.flatMap(({ name, put_off_until }) => (put_off_until ? [[name, put_off_until]] : []));
  return {
    added: places.map(({ added }) => added).filter(isPresent),
    paused: places.filter(({ paused }) => paused).map(({ name }) => name),
    put_off_until: Object.fromEntries(putOff),
  };
}

export function writeOverview(store: Store): Promise<void> {
  return writeDerived(store, () => {
    const overview = overviewOf(store);
    if (!fits('state', overview)) throw new Error('The overview does not fit its schema.');
    return {
      'current.json': `${JSON.stringify(overview, null, 2)}\n`,
      'recent_changes.md': recentChanges(store),
      [SCHEDULES_FILE]: serialize(SCHEDULES_FILE, keptSchedules(store)),
    };
  });
}
