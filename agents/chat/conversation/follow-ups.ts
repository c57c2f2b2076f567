/** A request that goes on from something earlier: "write that up", "send it to the team", "watch this page". */

import { parseReminder, subjectOfReminder } from '../../../executors/shared/reminders.ts';
import { urlsIn } from '../../../executors/shared/urls.ts';
import type { Loop } from '../../../schemas/index.ts';
import { answerOf } from '../../loops/records.ts';
import { findFocused } from './focus.ts';
import { hasMaterial } from './material.ts';
import { findByHandle, nameOfLoop } from './referents.ts';
import type { Turn } from './turn.ts';

/** "That" is the object of the first verb. In "is it raining" or "fix this bug" it points at nothing earlier. */
const POINTS_BACK =
  /^(?:(?:please|pls|now|ok|can you|could you) )*(?!is\b|was\b|does\b)\w+ (?:that|it|this)(?: (?:up|down|as|to|in|into|for|again|out)\b|\W*$)|^(?:and|what about|how about)\b[^\n]*\?$|^remind me\b.*\b(?:about|of) (?:that|it|this)\b|\b(?:this|that) (?:page|site|link)\b|^send (?:the|that) (?:screenshot|attachment) to /i;
const PASSING_ON = /^(?:send|forward) (?:that|it|this) to (.+?)\W*$/i;
/** As a reminder's subject, these words say nothing. */
export const ONLY_POINTS =
  /^(?:do )?(?:this|that|it|me|the same|ok|okay)?$|^(?:would|will|could|can) (?:you|u)(?:[?,.]|$)/i;

/** The loop that the request goes on from: the one named, the one replied to, or the one that "that" means. */
export function findFollowed(turn: Turn, text: string, target?: string): Loop | undefined {
  if (target) return findByHandle(turn, target)?.loop;
  const hasOwnSubject = hasMaterial(turn.material) || urlsIn(text).length > 0;
  if (!turn.replied && (hasOwnSubject || !POINTS_BACK.test(text))) return undefined;
  return findFocused(turn)?.loop;
}

/** "Send that to the team". */
function fillPassingOn({ tx }: Turn, text: string, followed: Loop | undefined): string | undefined {
  const recipient = PASSING_ON.exec(text)?.[1];
  const answer = answerOf(tx, followed);
  if (!recipient || !answer) return undefined;
  return answer.attachment ? `send the attachment to ${recipient}` : `tell ${recipient}: ${answer.summary}`;
}

/** "Remind me of that". With nothing to point at, the subject is left empty, and so is asked for. */
function fillReminder({ replied, material }: Turn, text: string, followed: Loop | undefined): string | undefined {
  const reminder = parseReminder(text);
  if (!reminder || !ONLY_POINTS.test(subjectOfReminder(reminder))) return undefined;
  const earlier = followed ? nameOfLoop(followed) : replied?.text;
  const subject = hasMaterial(material) ? 'this' : earlier;
  return subject ? `remind ${reminder.recipient} about ${subject}` : `remind ${reminder.recipient}`;
}

/** Whether the words point at a page, and have no link to it. */
export const lacksPage = (text: string): boolean =>
  !urlsIn(text).length &&
  /\b(?:this|that) (?:page|site|link)\b|^(?:send|give) me the (?:news|headlines)\W*$/i.test(text);

/** "Tell me when this page changes". */
function fillPage({ replied, material }: Turn, text: string, followed: Loop | undefined): string | undefined {
  const [page] = urlsIn([material.forwarded, replied?.text, followed?.text].join(' '));
  return page && lacksPage(text) ? `${text} ${page}` : undefined;
}

/** Puts in what "that" stands for, where the executor would otherwise pass on the bare word. */
export function withPointersFilled(turn: Turn, text: string, followed: Loop | undefined): string {
  return (
    fillPassingOn(turn, text, followed) ?? fillReminder(turn, text, followed) ?? fillPage(turn, text, followed) ?? text
  );
}
