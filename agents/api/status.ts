import type { Loop, StatusView } from '../../schemas/index.ts';
import { lastTick, timerTrouble } from '../heartbeat.ts';
import { OUTBOX } from '../loops/notices.ts';
import { pictureOf } from '../loops/picture.ts';
import type { Runtime } from '../runtime.ts';
import { telegramTrouble } from '../sources/telegram/health.ts';
import { historyTrouble } from '../store/history.ts';
import { standing } from './loops.ts';
import { listSchedules } from './schedules.ts';

const NOTICES_SHOWN = 5;

export function status(runtime: Runtime): StatusView {
  const { home, store, inbox } = runtime;
  if (runtime.configError) throw runtime.configError;
  const queued = inbox.waiting().length + inbox.taken().length;
  const picture = pictureOf(store.refresh(), 5, 8);
  return {
    home,
    queued,
    ...picture,
    open: picture.open.map((loop) => ({ ...loop, ...standing(store, store.loop(loop.id) as Loop) })),
    notices: store
      .paths(OUTBOX)
      .slice(-NOTICES_SHOWN)
      .flatMap((path) => store.read<'notice'>(path) ?? []),
    warnings: [timerTrouble(runtime), telegramTrouble(runtime), historyTrouble(store)].flatMap(
      (trouble) => trouble ?? [],
    ),
    schedules: listSchedules(runtime),
    last_cycle: lastTick(runtime).at ?? null,
  };
}
