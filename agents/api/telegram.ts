import type { PollView } from '../../schemas/index.ts';
import { hasTelegram, TOKEN_HINT } from '../capabilities/telegram.ts';
import { LoopError, usageError } from '../errors.ts';
import { publish, sendNotices } from '../persist.ts';
import type { Runtime } from '../runtime.ts';
import { SECOND } from '../time.ts';

export async function pollOnce(runtime: Runtime): Promise<PollView> {
  if (runtime.configError) throw runtime.configError;
  if (!hasTelegram(runtime.env))
    throw usageError('no_telegram', 'Telegram is not set up.', 'Run `loop init --telegram`.');
  const { view, trouble, gaveWay } = await (await import('../sources/telegram/poll.ts')).poll(runtime, 0, 4 * SECOND);
  if (gaveWay) runtime.warnings.push('Another process is polling, and will take the updates.');
  sendNotices(runtime);
  await Promise.all(runtime.chores.pending());
  await publish(runtime);
  if (runtime.chores.failures.length) throw runtime.chores.failures[0];
  if (!trouble) return view;
  throw new LoopError(
    `telegram_${trouble.kind}`,
    trouble.message,
    trouble.kind === 'bad_token' ? TOKEN_HINT : 'Nothing is lost. `loop status` says more.',
  );
}
