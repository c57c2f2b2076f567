/** A message to a loop that waits for the owner: an approval, a rejection, or the answer to its question. */

import type { Intent, Loop } from '../../../schemas/index.ts';
import { oneLine } from '../../base/text.ts';
import { HOUR } from '../../base/time.ts';
import { accept, approve, reject } from '../../loops/operations.ts';
import { claimantOf } from '../../policy/routing.ts';
import { isQuestion } from '../../policy/wording.ts';
import { lines } from '../wording.ts';
import { answerLoop, operate } from './changes.ts';
import { findFocus } from './focus.ts';
import { isApproval, isDropping, isNo, isRejection, isTakingBack, isYes, replyToSmallTalk } from './phrases.ts';
import { isReminder, nameOfLoop } from './referents.ts';
import type { Response, Turn } from './turn.ts';
import { ask } from './turn.ts';

/** After this long, a message that is no reply may well be about something else. */
const FRESH_QUESTION_MS = HOUR / 2;
const LONGEST_QUESTION = 300;

/** Says what an approval or a rejection has led to. */
export function describeDecision(loop: Loop, isApproved: boolean): Response {
  const about = { loop: loop.id };
  if (isApproved) return { text: `Approved: ${nameOfLoop(loop)}`, about, isProvisional: true };
  const next = loop.status === 'cancelled' ? 'Rejected, and cancelled' : 'Sent back with your note';
  return { text: `${next}: ${nameOfLoop(loop)}`, about, isProvisional: loop.status === 'open' };
}

function explainApproving(turn: Turn, loop: Loop): Response {
  const { source } = turn.arrival.origin;
  const how =
    source === 'cli' || source === 'dashboard'
      ? `Read it with /show ${loop.id}, and then send the /approve that it gives.`
      : 'Press Approve under the request, or reply “yes” to that very message.';
  return {
    text: lines(`That does not approve anything. This is still waiting: ${nameOfLoop(loop)}`, how),
    about: { loop: loop.id },
  };
}

/** `approval` is the one that the message replied to asked for. A later one of the same loop is not decided by it. */
function replyToRequest(turn: Turn, loop: Loop, approval: string, text: string, read: Intent): Response | undefined {
  if (isApproval(text)) return describeDecision(operate(turn, approve, loop, approval), true);
  if (isRejection(text) || isTakingBack(text)) return describeDecision(operate(turn, reject(), loop, approval), false);
  if (loop.waiting_for !== 'approval' || read.tool !== 'task' || isReminder(read.text)) return undefined;
  if (replyToSmallTalk(text) !== undefined) return explainApproving(turn, loop);
  const question = `A reply like that does not approve it. Should I send it back with your note, for another try?`;
  return {
    ...ask(question, { needs: 'consent', intent: { tool: 'retry', target: loop.id, text } }),
    about: { loop: loop.id },
  };
}

function replyToQuestion(turn: Turn, loop: Loop, text: string, read: Intent, ageMs: number): Response | undefined {
  const intent: Intent = { tool: 'answer', target: loop.id, text };
  if (isDropping(text)) return undefined;
  if (turn.replied || isYes(text) || isNo(text)) return answerLoop(turn, intent);
  const isOwnRequest =
    read.tool !== 'task' || isReminder(read.text) || isQuestion(text) || replyToSmallTalk(text) !== undefined;
  if (isOwnRequest) return undefined;
  if (ageMs < FRESH_QUESTION_MS && !claimantOf(turn.home.settings, text)) return answerLoop(turn, intent);
  const question = `Is that your answer to this question? If you say no, I take it as a new request.\n${oneLine(loop.why, LONGEST_QUESTION)}`;
  return ask(question, { needs: 'consent', intent, otherwise: read });
}

/** Undefined if the message is not for a loop that waits. Spoken words may be misheard, and so never approve. */
export function respondToWaitingLoop(turn: Turn, text: string, read: Intent): Response | undefined {
  const { tx, replied, present, material } = turn;
  const focus = findFocus(turn);
  const loop = focus?.about.loop ? tx.loop(focus.about.loop) : undefined;
  if (!focus || !loop || material.forwarded !== undefined) return undefined;
  if (replied?.approval && !material.recordings) return replyToRequest(turn, loop, replied.approval, text, read);
  if (loop.status === 'proposed' && replied && !material.recordings && isApproval(text))
    return { ...describeDecision(operate(turn, accept, loop), true), isProvisional: false };
  if (loop.waiting_for === 'approval' && (isApproval(text) || isYes(text) || isNo(text)))
    return explainApproving(turn, loop);
  const isAsked = loop.waiting_for === 'answer' && !focus.isDoubtful;
  return isAsked ? replyToQuestion(turn, loop, text, read, present.now - focus.at) : undefined;
}
