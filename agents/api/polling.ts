import type { PollView } from '../../schemas/index.ts';
import { LoopError, usageError } from '../base/errors.ts';
import { SECOND } from '../base/time.ts';
import type { Channel, Trouble } from '../channels/channel.ts';
import { mainChannel } from '../channels/index.ts';
import { pollLockOf } from '../chat/listening.ts';
import type { MessageKind } from '../chat/message-event.ts';
import { placeOfChannel } from '../chat/place.ts';
import type { PollReport } from '../chat/receiving.ts';
import { startSendingNotices } from '../chat/sending.ts';
import { takeInEvents } from '../condense.ts';
import { commitHistory } from '../persist.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { runSlowSource } from '../sources/events.ts';

/** How long `loop poll` waits for another process to finish its own poll. */
const PATIENCE_MS = 4 * SECOND;

function errorOf(channel: Channel, trouble: Trouble): LoopError {
  const hint = trouble.kind === 'bad_token' ? trouble.incident.hint : 'Nothing is lost. `loop status` says more.';
  return new LoopError(`${channel.name}_${trouble.kind}`, trouble.message, hint);
}

/** Takes in what is waiting on the main channel and sends the replies, but runs no loop. */
export async function pollOnce(runtime: Runtime): Promise<PollView> {
  const { store, settings, chores, warnings } = runtime;
  settings.requireValid();
  const channel = mainChannel(settings.channels);
  if (!channel.isSetUp) throw usageError(`no_${channel.name}`, `${channel.title} is not set up.`, channel.setup.hint);

  const { pollChannel } = await import('../chat/receiving.ts');
  const report: PollReport = { taken: [] };
  const source = { lock: pollLockOf(channel), events: () => pollChannel(runtime, channel, 0, report) };
  const hasPolled = await runSlowSource(store, source, (event) => takeInEvents(runtime, [event]), PATIENCE_MS);
  if (!hasPolled) warnings.add('Another process is polling, and will take the updates.');
  startSendingNotices(runtime);
  await Promise.all(chores.pending());
  await commitHistory(runtime);
  if (chores.failures.length) throw chores.failures[0];
  if (report.trouble) throw errorOf(channel, report.trouble);

  const count = (kind: MessageKind): number => report.taken.filter((taken) => taken === kind).length;
  return {
    polled: report.taken.length,
    enqueued: count('task'),
    ignored: count('ignored'),
    approvals: count('approval'),
    new_offset: placeOfChannel(store, channel).offset,
  };
}
