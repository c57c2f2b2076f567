import type { Loop, StatusView } from '../../schemas/index.ts';
import { listSchedules } from '../api/schedules.ts';
import { instant } from '../base/time.ts';
import { spendAt } from '../loops/spending.ts';
import { roundUsd } from '../policy/budget.ts';
import { runningAmong } from '../policy/ranking.ts';
import { remoteTrouble } from '../remote/handover.ts';
import { telegramTrouble } from '../runtime/channel-health.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { historyTrouble } from '../store/history.ts';
import { statePrefixes } from '../store/layout.ts';
import { latestLine } from '../store/progress.ts';
import { cycleTrouble } from '../upkeep/breakdown.ts';
import { lastTick, timerTrouble } from '../upkeep/heartbeat.ts';
import { standing } from './loops.ts';
import { overviewOf } from './overview.ts';

const NOTICES_SHOWN = 5;

export function status(runtime: Runtime, mostOpen = 8, mostRecent = 5): StatusView {
  const { home, store, inbox } = runtime;
  if (runtime.configError) throw runtime.configError;
  const now = instant(Date.now());
  const queued = inbox.waiting().length + inbox.taken().length;
  const picture = overviewOf(store.refresh(), mostRecent, mostOpen);
  const failing = cycleTrouble(home);
  return {
    home,
    queued,
    ...picture,
    open: picture.open.map((loop) => ({ ...loop, ...standing(store, store.loop(loop.id) as Loop) })),
    notices: store
      .paths(statePrefixes.notices)
      .slice(-NOTICES_SHOWN)
      .flatMap((path) => store.read<'notice'>(path) ?? []),
    warnings: [
      failing && `${failing.message} ${failing.hint}`,
      timerTrouble(runtime),
      telegramTrouble(runtime),
      remoteTrouble(runtime),
      historyTrouble(store),
    ].filter((trouble) => trouble !== undefined),
    schedules: listSchedules(runtime),
    running: runningAmong(store.summaries()).map(({ id, moved }) => ({
      id,
      since: instant(moved),
      latest: latestLine(store, id),
    })),
    spent_today_usd: roundUsd(
      spendAt(store, now).lines.reduce((sum, { day, usd }) => sum + (now.startsWith(day) ? usd : 0), 0),
    ),
    last_cycle: lastTick(runtime).at ?? null,
  };
}
