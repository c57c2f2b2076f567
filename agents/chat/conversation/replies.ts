/** A message to a loop that waits for the owner: an approval, a rejection, or the answer to its question. */

import type { Intent, Loop } from '../../../schemas/index.ts';
import { countByNeed, describeNeedCount } from '../../../schemas/wording.ts';
import { oneLine } from '../../base/text.ts';
import { HOUR } from '../../base/time.ts';
import { accept, approve, reject } from '../../loops/operations.ts';
import { openLoops } from '../../loops/records.ts';
import { claimantOf } from '../../policy/routing.ts';
import { isQuestion } from '../../policy/wording.ts';
import { isSettledByParent, needOf } from '../../views/report/needs.ts';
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
const MOST_NAMED = 3;

/** Says what an approval or a rejection has led to. */
export function describeDecision(loop: Loop, isApproved: boolean): Response {
  const about = { loop: loop.id };
  if (isApproved) return { text: `Approved: ${nameOfLoop(loop)}`, about, isProvisional: true };
  const next = loop.status === 'cancelled' ? 'Rejected, and cancelled' : 'Sent back with your note';
  return { text: `${next}: ${nameOfLoop(loop)}`, about, isProvisional: loop.status === 'open' };
}

/** Where a message cannot be tied to a request, the owner has to name the approval. */
function howToApprove({ arrival }: Turn, id: string): string {
  const byCommand = `with /show ${id}, and then send the /approve that it gives.`;
  if (arrival.origin.source === 'cli') return `Read it ${byCommand}`;
  if (arrival.origin.source === 'dashboard')
    return `Decide under “Needs you” on the Overview, or read it here ${byCommand}`;
  return 'Press Approve under the request, or reply “yes” to that very message.';
}

/** For a yes or a no that is about nothing in particular. It says what waits, and how to decide it from here. */
export function explainUnaddressedDecision(turn: Turn): Response {
  const { store } = turn.home;
  const loops = openLoops(store).filter((loop) => !isSettledByParent(store, loop));
  const waiting = loops.flatMap((loop) => {
    const need = needOf(store, loop, turn.tx.at)?.need;
    return need === 'approval' || need === 'answer' || need === 'proposed' ? [{ loop, need }] : [];
  });
  if (!waiting.length) return { text: 'Nothing is waiting for a yes or a no, so I have done nothing.' };
  const counts = countByNeed(waiting);
  const has = (kind: string): boolean => counts.some(({ need }) => need === kind);
  const named = waiting.slice(0, MOST_NAMED).map(({ loop }) => `${nameOfLoop(loop)} /show ${loop.id}`);
  const text = lines(
    `That does not say what it is for, so I have done nothing. Waiting for you: ${counts.map(describeNeedCount).join(', ')}.`,
    ...named,
    waiting.length > MOST_NAMED && `And ${waiting.length - MOST_NAMED} more: see /list.`,
    has('approval') && `To approve one: ${howToApprove(turn, 'ID')}`,
    has('answer') && 'To answer a question, send /answer ID and your answer.',
    has('proposed') && 'To take on a proposal, send /accept ID.',
  );
  return { text };
}

function explainApproving(turn: Turn, loop: Loop): Response {
  const how = howToApprove(turn, loop.id);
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
