/** What "that" means: the thing that a message replies to, or the last that the owner had heard or spoken of. */

import type { Loop, OpenQuestion, PastMessage, Reference } from '../../../schemas/index.ts';
import { isPresent } from '../../base/lists.ts';
import { DAY, instant, SECOND } from '../../base/time.ts';
import { verifiedAttemptOf } from '../../loops/records.ts';
import { findReferent, listClosedLoops, type Referent } from './referents.ts';
import type { Turn } from './turn.ts';

/** Things that happen this close together come from one cycle, in no order that the owner would notice. */
const MOMENTS_MS = 2 * SECOND;

interface Focus {
  about: Reference;
  /** When it was last mentioned. */
  at: number;
  /** Other things have been said since, or it was long ago. */
  isDoubtful: boolean;
}

/** Of two things that arrived so close together, "that" could mean either. */
const cameTogether = (earlier: string | undefined, later: string): boolean =>
  earlier !== undefined && Date.parse(later) - Date.parse(earlier) < MOMENTS_MS;

/** A reminder reaches the owner as an effect, and so is not in the conversation's own record. */
function latestDelivery(turn: Turn, until: string): Focus | undefined {
  const wasSentToOwner = (loop: Loop): boolean =>
    loop.status === 'done' && verifiedAttemptOf(turn.tx, loop)?.proposal?.recipient === 'owner';
  const [loop, before] = listClosedLoops(turn).filter((each) => each.moved_at <= until && wasSentToOwner(each));
  if (!loop) return undefined;
  return {
    about: { loop: loop.id },
    at: Date.parse(loop.moved_at),
    isDoubtful: cameTogether(before?.moved_at, loop.moved_at),
  };
}

/** What had been said when the message was written. A message's time is known only to the second. */
function seenBy({ conversation, present }: Turn): { messages: PastMessage[]; until: string } {
  const until = instant(present.now + SECOND);
  return { messages: conversation.messages.filter(({ at }) => at <= until), until };
}

/** Whether the question is what the message replies to, or else the last thing that the owner had when they wrote. */
export function hasJustAsked(turn: Turn, { text, sent_at, intent }: OpenQuestion): boolean {
  const { replied } = turn;
  const isAboutAnother = replied?.about.loop !== undefined && replied.about.loop !== intent.target;
  if (replied?.isOurs && !isAboutAnother && replied.text.includes(text)) return true;
  // A reply to any other message about a loop is for that loop.
  if (replied?.about.loop) return false;
  const { messages, until } = seenBy(turn);
  const askedAt = messages.at(-1)?.asked_at;
  if (!askedAt || sent_at > until) return false;
  const delivery = latestDelivery(turn, until);
  return !delivery || delivery.at <= Date.parse(askedAt) + MOMENTS_MS;
}

const namesSomething = ({ loop, schedule, memory }: Reference = {}): boolean => Boolean(loop ?? schedule ?? memory);

/** Whether the last message was one of the owner's that made several things, and so is about no single one. */
export function hasJustMadeSeveral(turn: Turn): boolean {
  const last = seenBy(turn).messages.findLast(({ about }) => about);
  return !turn.replied && last?.made === true && !namesSomething(last.about);
}

/** What the owner's last message made, if nothing but courtesies has been said since. */
export function findJustMade(turn: Turn): Reference | undefined {
  const last = seenBy(turn).messages.findLast(({ about, digest }) => about && digest);
  const { loop, schedule, memory } = findFocus(turn)?.about ?? {};
  const isInFocus = last?.about?.loop === loop && last?.about?.schedule === schedule && last?.about?.memory === memory;
  return last?.made && isInFocus ? last.about : undefined;
}

/** What the message replies to, or else the latest thing that the owner had seen or said when they wrote it. */
export function findFocus(turn: Turn): Focus | undefined {
  const { replied, present } = turn;
  if (replied)
    return namesSomething(replied.about) ? { about: replied.about, at: present.now, isDoubtful: false } : undefined;

  const { messages, until } = seenBy(turn);
  const seen = messages.filter(({ about }) => about);
  const last = seen.findLast(({ about }) => namesSomething(about));
  // What arrived before the owner asked for the last thing cannot be taken for it.
  const asked = seen.findLastIndex(({ made, about }) => made && about?.loop && about.loop === last?.about?.loop);
  const otherNotice = seen
    .slice(asked + 1)
    .findLast(({ digest, about }) => !digest && about?.loop !== last?.about?.loop);
  const isOneOfSeveral = last !== undefined && !last.digest && cameTogether(otherNotice?.at, last.at);
  const mentioned = last?.about && { about: last.about, at: Date.parse(last.at), isDoubtful: isOneOfSeveral };
  const [latest] = [mentioned, latestDelivery(turn, until)].filter(isPresent).sort((a, b) => b.at - a.at);
  if (!latest) return undefined;
  const lastOfAll = seen.at(-1);
  const hasMovedOn = lastOfAll !== last && Date.parse(lastOfAll?.at ?? '') >= latest.at;
  return { ...latest, isDoubtful: latest.isDoubtful || hasMovedOn || present.now - latest.at > DAY };
}

/** The loop or schedule that "that" means, if there is no doubt of it. */
export function findFocused(turn: Turn): Referent | undefined {
  const focus = findFocus(turn);
  return focus && !focus.isDoubtful ? findReferent(turn, focus.about) : undefined;
}
