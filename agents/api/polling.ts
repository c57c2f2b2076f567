import type { PollView } from '../../schemas/index.ts';
import { LoopError, usageError } from '../base/errors.ts';
import { SECOND } from '../base/time.ts';
import { hasTelegram, TOKEN_HINT } from '../channels/telegram/api.ts';
import { commitHistory, sendNotices } from '../persist.ts';
import type { Runtime } from '../runtime/runtime.ts';

export async function pollOnce(runtime: Runtime): Promise<PollView> {
  if (runtime.configError) throw runtime.configError;
  if (!hasTelegram(runtime.env))
    throw usageError('no_telegram', 'Telegram is not set up.', 'Run `loop init --telegram`.');
  const { view, trouble, gaveWay } = await (await import('../chat/receiving.ts')).poll(runtime, 0, 4 * SECOND);
  if (gaveWay) runtime.warnings.push('Another process is polling, and will take the updates.');
  sendNotices(runtime);
  await Promise.all(runtime.chores.pending());
  await commitHistory(runtime);
  if (runtime.chores.failures.length) throw runtime.chores.failures[0];
  if (!trouble) return view;
  throw new LoopError(
    `telegram_${trouble.kind}`,
    trouble.message,
    trouble.kind === 'bad_token' ? TOKEN_HINT : 'Nothing is lost. `loop status` says more.',
  );
}
