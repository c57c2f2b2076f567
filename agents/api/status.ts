import type { Loop, StatusView } from '../../schemas/index.ts';
import { cycleTrouble } from '../breakdown.ts';
import { lastTick, timerTrouble } from '../heartbeat.ts';
import { OUTBOX } from '../loops/notices.ts';
import { pictureOf } from '../loops/picture.ts';
import { spendAt } from '../loops/spending.ts';
import { roundUsd } from '../policy/budget.ts';
import { runningAmong } from '../policy/ranking.ts';
import { remoteTrouble } from '../remote/handover.ts';
import type { Runtime } from '../runtime.ts';
import { telegramTrouble } from '../sources/telegram/health.ts';
import { latestLine } from '../store/doing.ts';
import { historyTrouble } from '../store/history.ts';
import { instant } from '../time.ts';
import { standing } from './loops.ts';
import { listSchedules } from './schedules.ts';

const NOTICES_SHOWN = 5;

export function status(runtime: Runtime, mostOpen = 8, mostRecent = 5): StatusView {
  const { home, store, inbox } = runtime;
  if (runtime.configError) throw runtime.configError;
  const now = instant(Date.now());
  const queued = inbox.waiting().length + inbox.taken().length;
  const picture = pictureOf(store.refresh(), mostRecent, mostOpen);
  const failing = cycleTrouble(home);
  return {
    home,
    queued,
    ...picture,
    open: picture.open.map((loop) => ({ ...loop, ...standing(store, store.loop(loop.id) as Loop) })),
    notices: store
      .paths(OUTBOX)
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
