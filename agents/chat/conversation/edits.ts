/** An edited message takes the place of its original, as far as that can still be taken back. */

import type { PastMessage } from '../../../schemas/index.ts';
import { oneLine } from '../../base/text.ts';
import { parseCommand } from '../../channels/command.ts';
import { allows } from '../../policy/transitions.ts';
import { lines } from '../wording.ts';
import { cancelReferent } from './changes.ts';
import { forgetMemory } from './memory.ts';
import { findReferent } from './referents.ts';
import type { Response, Turn } from './turn.ts';

const LONGEST_QUOTED = 200;

/** Takes back what the message made. Undefined if that is no longer possible. */
function withdraw(turn: Turn, { about = {} }: PastMessage): Response | undefined {
  const memory = turn.memories.find(({ id }) => id === about.memory);
  if (memory) return forgetMemory(turn, memory);
  const referent = findReferent(turn, about);
  const isTooLate = !referent || (referent.loop && !allows(referent.loop, 'cancel'));
  return isTooLate ? undefined : { text: cancelReferent(turn, referent) };
}

/** Work that has failed, or only gave an answer, has changed nothing, and so can simply be asked for again. */
function hasLeftNoTrace({ tx, home }: Turn, { about }: PastMessage): boolean {
  const loop = about?.loop ? tx.loop(about.loop) : undefined;
  return loop?.status === 'failed' || (loop?.status === 'done' && !home.settings.executors.get(loop.executor)?.effect);
}

/** `original` is missing if it is too long ago. `respond` takes the new words as a message of their own. */
export function respondToEdit(
  turn: Turn,
  original: PastMessage | undefined,
  text: string,
  respond: (turn: Turn) => Response,
): Response {
  const { conversation, memories } = turn;
  const notTaken: Response = {
    text: `Your edit came too late to change anything. If you want it too, send it as a new message: ${oneLine(text, LONGEST_QUOTED)}`,
    about: original?.about,
  };
  if (!original || parseCommand(text)) return notTaken;
  const isLatest = conversation.messages.findLast(({ id }) => id !== undefined) === original;
  // The question that the original led to is void. Everything else is as it was before the original.
  const before = {
    messages: conversation.messages.filter((message) => message !== original),
    question: isLatest ? undefined : conversation.question,
  };
  if (!original.made) {
    const { loop, schedule, memory } = original.about ?? {};
    const hasChangedNothing = !(loop ?? schedule ?? memory);
    return isLatest && hasChangedNothing ? respond({ ...turn, conversation: before }) : notTaken;
  }

  const withdrawn = withdraw(turn, original);
  if (!withdrawn && !hasLeftNoTrace(turn, original)) return notTaken;
  const forgotten = withdrawn?.forget ?? [];
  const response = respond({
    ...turn,
    conversation: before,
    memories: memories.filter((memory) => !forgotten.includes(memory)),
  });
  return {
    ...response,
    text: response.made ? `Edited. ${response.text}` : lines(withdrawn?.text, response.text),
    forget: [...forgotten, ...(response.forget ?? [])],
  };
}
