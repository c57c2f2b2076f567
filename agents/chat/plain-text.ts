/** A message that is not a command: the answer to a loop's question, or a new task. */

import type { Loop } from '../../schemas/index.ts';
import { LoopError } from '../base/errors.ts';
import { DAY, instant, localTime, type Zone } from '../base/time.ts';
import type { IncomingMessage } from '../channels/channel.ts';
import { answer } from '../loops/operations.ts';
import type { Arrival } from '../requests/checking.ts';
import { checkRequest } from '../requests/checking.ts';
import type { DeferredReply, Exchange, Reply } from './exchange.ts';
import { operate } from './exchange.ts';
import { describeLoop } from './wording.ts';

/** `@name` at the start or the end chooses a workspace. At the end, a name that is not configured is just text. */
function splitOffWorkspace(text: string, names: string[]): { text: string; workspace?: string } {
  const [, leadingName, textAfter = ''] = /^@([\w.-]+)[:,]?\s+([\s\S]+)$/.exec(text) ?? [];
  if (leadingName) {
    if (names.includes(leadingName)) return { text: textAfter, workspace: leadingName };
    const message = `There is no workspace named ${leadingName}, so nothing was queued.`;
    throw new LoopError('bad_request', message, `Configured: ${names.join(', ') || 'none'}.`);
  }
  const [, textBefore = '', trailingName = ''] = /^([\s\S]*?\S)(?: in)?\s@([\w.-]+)$/.exec(text) ?? [];
  return names.includes(trailingName) ? { text: textBefore, workspace: trailingName } : { text };
}

function confirmQueued({ id, executor, at, workspace }: Loop, defaultWorkspace: string | undefined, zone: Zone): Reply {
  const name = workspace ?? defaultWorkspace;
  const where = name ? `in ${name}` : 'with no workspace';
  const when = at ? `, at ${localTime(at, zone)}` : '';
  return { text: `Queued (${id}) for ${executor}, ${where}${when}.`, loop: id };
}

function requestTask(
  { home, tx }: Exchange,
  message: IncomingMessage,
  arrival: Arrival,
  follow?: string,
): DeferredReply {
  const { workspaces, default_workspace } = home.settings.config.loops;
  const event = checkRequest(home, { ...splitOffWorkspace(message.text, Object.keys(workspaces)), follow }, arrival);
  // "In an hour" counts from when it was written, which may be well before this cycle.
  const { writtenAt = 0 } = message;
  if (writtenAt < tx.now && writtenAt > tx.now - DAY) event.received_at = instant(writtenAt);
  return {
    requests: [{ event, untrusted: message.forwarded !== undefined }],
    about: (loop) => confirmQueued(loop, default_workspace, home.settings.zone),
  };
}

/** `earlier` is the loop that the message replies to, if it replies to one. */
export function respondToText(
  exchange: Exchange,
  message: IncomingMessage,
  arrival: Arrival,
  earlier: Loop | undefined,
): Reply | DeferredReply {
  if (earlier?.waiting_for === 'answer') return operate(exchange, answer(message.text), { loop: earlier });
  if (earlier?.waiting_for === 'approval')
    return { text: `A reply does not decide this.\n${describeLoop(earlier)}`, loop: earlier.id };
  return requestTask(exchange, message, arrival, earlier?.id);
}
