/** An edited message takes the place of its original, as far as that can still be taken back. */

import type { PastMessage } from '../../../schemas/index.ts';
import { oneLine } from '../../base/text.ts';
import { readTiming } from '../../base/when/index.ts';
import { parseCommand } from '../../channels/command.ts';
import { allows } from '../../policy/transitions.ts';
import { lines } from '../wording.ts';
import { cancelReferent } from './changes.ts';
import { forgetMemory } from './memory.ts';
import { moveTarget } from './moving.ts';
import { findReferent, handleOf } from './referents.ts';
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

const isAboutSomething = ({ about = {} }: PastMessage): boolean => Object.keys(about).length > 0;

/** An answer is only a part of its request, so the one edit that can be taken is to another time. */
function editAnswer(turn: Turn, { about = {}, answered }: PastMessage, text: string): Response | undefined {
  const referent = findReferent(turn, about);
  const isTime = answered === 'time' && readTiming(text, turn.present).kind !== 'none';
  return referent && isTime
    ? { ...moveTarget(turn, { tool: 'move', target: handleOf(referent), when: text }), answered }
    : undefined;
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
    text: `I cannot apply that edit, since it is too late or the message did several things. If you want it too, send it as a new message: ${oneLine(text, LONGEST_QUOTED)}`,
    about: original?.about,
  };
  if (!original || parseCommand(text)) return notTaken;
  if (original.answered) return editAnswer(turn, original, text) ?? notTaken;
  const isLatest = conversation.messages.findLast(({ id }) => id !== undefined) === original;
  // The question that the original led to is void. Everything else is as it was before the original.
  const before = {
    messages: conversation.messages.filter((message) => message !== original),
    question: isLatest ? undefined : conversation.question,
  };
  if (!original.made)
    return isLatest && !isAboutSomething(original) ? respond({ ...turn, conversation: before }) : notTaken;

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
