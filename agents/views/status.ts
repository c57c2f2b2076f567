import type { Notice, StatusView } from '../../schemas/index.ts';
import { isPresent, sumOf } from '../base/lists.ts';
import { instant } from '../base/time.ts';
import { requireLoop } from '../loops/records.ts';
import { spendOnDay } from '../loops/spending.ts';
import { roundUsd } from '../policy/budget.ts';
import { runningAmong } from '../policy/ranking.ts';
import { remoteTrouble } from '../remote/watching.ts';
import type { LoopFinder } from '../requests/lookup.ts';
import { channelTrouble } from '../runtime/channel-health.ts';
import { historyTrouble } from '../store/history.ts';
import { statePrefixes } from '../store/layout.ts';
import { memoryTrouble, readProposals } from '../store/memory.ts';
import { readProgress } from '../store/progress.ts';
import type { Store } from '../store/store.ts';
import { cycleTrouble } from '../upkeep/breakdown.ts';
import { lastTick, timerTrouble } from '../upkeep/timer.ts';
import { standingOf } from './list.ts';
import { overviewOf } from './overview.ts';
import { listSchedules } from './schedules.ts';
import { callsUnderWay, loopsAtWork } from './under-way.ts';

const NOTICES_SHOWN = 5;

/** What is wrong outside the state, and so is no incident. */
export function troublesOf({ store, settings }: LoopFinder): string[] {
  const failing = cycleTrouble(settings.home, settings.zone);
  return [
    failing && `${failing.message} ${failing.hint}`,
    timerTrouble(store),
    ...settings.channels.map((channel) => channelTrouble(store, channel)),
    remoteTrouble(store),
    historyTrouble(store),
    memoryTrouble(store.folder),
  ].filter(isPresent);
}

function latestNotices(store: Store): Notice[] {
  const paths = store.paths(statePrefixes.notices).slice(-NOTICES_SHOWN);
  return paths.map((path) => store.read(path)).filter(isPresent);
}

/** The counts as a person is told them: a loop whose process has gone is interrupted, and is not running. */
export const countsToTell = ({ counts, running }: StatusView): Record<string, number> => ({
  ...counts,
  running: running.length,
  interrupted: counts.running - running.length,
});

function moneyToday(store: Store): Pick<StatusView, `${'spent' | 'settled' | 'reserved' | 'estimated'}_today_usd`> {
  const now = instant(store.clock.now());
  const lines = spendOnDay(store, now);
  const total = sumOf(lines.map(({ usd }) => usd));
  const unsettled = sumOf(lines.map(({ unsettled_usd }) => unsettled_usd));
  const begunToday = callsUnderWay(store).filter(({ at }) => at.slice(0, 10) === now.slice(0, 10));
  const reserved = sumOf(begunToday.map(({ usd }) => usd));
  return {
    spent_today_usd: roundUsd(total),
    settled_today_usd: roundUsd(total - unsettled),
    reserved_today_usd: roundUsd(reserved),
    estimated_today_usd: roundUsd(unsettled - reserved),
  };
}

function listWatches({ store, settings }: LoopFinder): StatusView['watching'] {
  const places = settings.config.loops.pull_requests.watch ? store.all(statePrefixes.watches) : [];
  const watches = places.map(({ url, loop, since, rounds }) => ({ url, loop, since, rounds }));
  return watches.length ? watches.sort((a, b) => a.since.localeCompare(b.since)) : undefined;
}

export function status(finder: LoopFinder, mostOpen = 8, mostRecent = 5): StatusView {
  const { store, inbox, settings } = finder;
  settings.requireValid();
  const queued = inbox.count();
  const overview = overviewOf(store.refresh(), mostRecent, mostOpen);
  const running = runningAmong(store.summaries());
  return {
    home: settings.home,
    queued,
    proposed_facts: readProposals(store.folder).length || undefined,
    ...overview,
    open: overview.open.map((entry) => ({ ...entry, ...standingOf(store, requireLoop(store, entry.id), running) })),
    notices: latestNotices(store),
    warnings: troublesOf(finder),
    schedules: listSchedules(finder),
    watching: listWatches(finder),
    running: loopsAtWork(store).map(({ id, title, moved_at }) => ({
      id,
      since: moved_at,
      title,
      latest: readProgress(store, id),
    })),
    ...moneyToday(store),
    last_cycle: lastTick(store).at ?? null,
  };
}
