/** Settles which thing an intent is for. Where that is not certain, the owner is asked. */

import { isSubject, Matcher, queryTerms } from '../../../executors/shared/terms.ts';
import type { Intent } from '../../../schemas/index.ts';
import { lines } from '../wording.ts';
import { findFocus, findFocused } from './focus.ts';
import type { Context } from './orders.ts';
import type { Referent } from './referents.ts';
import {
  describeReferent,
  findByHandle,
  findReferent,
  handleOf,
  isReminder,
  listClosedLoops,
  listOpenReferents,
  matchReferents,
  nameOfLoop,
  withoutPointing,
} from './referents.ts';
import type { Response, Turn } from './turn.ts';
import { ask, decline } from './turn.ts';

export interface Search {
  /** For the question, as in "Which one should I cancel?". */
  verb: string;
  /** The things that a name is looked for among. */
  candidates: Referent[];
}

const MOST_OPTIONS = 9;

/** Only something of the home's is called this. */
export const OWN_KIND =
  /\b(?:reminders?|one|ones|schedule|watch)$|^(?:(?:\S+ ){0,2}reminders?|(?:the|that) one) (?:to|about|for(?! now)|at|on|of)\b/i;

export const EXCEPT = /,? (?:except(?: for)?|but(?: not)?|apart from|other than|besides|(?<! to )not) /i;

const KINDS: [word: RegExp, fits: (referent: Referent) => boolean][] = [
  [/\b(?:reminders?|alarm|timer)\b/i, ({ loop, schedule }) => isReminder(loop ? loop.text : schedule.config.loop.text)],
  [/\b(?:watch(?:es)?|alerts?)\b/i, ({ schedule }) => schedule?.config.on_change !== undefined],
  [/\b(?:schedules?|recurring|repeating|daily|weekly|monthly)\b/i, ({ schedule }) => schedule !== undefined],
];

export const namesKind = (target: string): boolean => KINDS.some(([word]) => word.test(target));

function isOfNamedKind(target: string, referent: Referent): boolean {
  return KINDS.every(([word, fits]) => !word.test(target) || fits(referent));
}

export const meansAll = (target: string): boolean =>
  /\b(?:all|everything|both|reminders|schedules|watches)\b/i.test(target) && !withoutPointing(target);

export const allOfKind = (target: string, candidates: Referent[]): Referent[] =>
  candidates.filter((candidate) => isOfNamedKind(target, candidate));

/** Whether the words point at something of the home's, as "that" and "the dentist one" do, or name such a thing. */
export function isTarget(turn: Turn, target: string): boolean {
  const [included = ''] = target.split(EXCEPT);
  if (!withoutPointing(included) || OWN_KIND.test(included) || findByHandle(turn, target)) return true;
  const failed = listClosedLoops(turn).flatMap((loop) => (loop.status === 'failed' ? [{ loop }] : []));
  return matchReferents(turn, target, [...listOpenReferents(turn), ...failed]).full.length > 0;
}

/**
 * In "yoga has finished, stop that one", the remark says which is meant. It counts if it has a word of only one name. There
 * is doubt if "that" would otherwise mean something else, as in "it clashes with yoga, move it".
 */
export function narrowTarget(turn: Turn, target: string, remark: string): ReturnType<Context['narrowTarget']> {
  if (withoutPointing(target) || turn.replied) return { target };
  if (/^(?:the|my) /i.test(remark) && OWN_KIND.test(remark)) return { target: remark };
  const matcher = new Matcher(queryTerms(remark).filter(isSubject));
  const isNamed = ({ loop, schedule }: Referent): boolean =>
    matcher.hits(loop ? nameOfLoop(loop) : schedule.title).length > 0;
  const [only, second] = listOpenReferents(turn).filter(isNamed);
  if (!only || second) return { target };
  const focused = findFocused(turn);
  return { target: handleOf(only), isInDoubt: focused !== undefined && handleOf(focused) !== handleOf(only) };
}

export function askWhich(turn: Turn, intent: Intent, verb: string, referents: Referent[]): Response {
  const [only, second] = referents;
  if (only && !second) {
    const what = only.schedule && verb === 'cancel' ? 'stop this for good' : `${verb} this one`;
    const change = intent.when ?? intent.text;
    const question = `Should I ${what}${change ? ` (${change})` : ''}?\n${describeReferent(turn, only)}`;
    return ask(question, { needs: 'consent', intent: { ...intent, target: handleOf(only) } });
  }
  const options = referents.slice(0, MOST_OPTIONS);
  const listed = options.map((option, index) => `${index + 1}. ${describeReferent(turn, option)}`);
  const more = referents.length > options.length && `Or name one of the other ${referents.length - options.length}.`;
  return ask(lines(`Which one should I ${verb}?`, ...listed, more), {
    needs: 'target',
    intent,
    options: options.map(handleOf),
  });
}

/** For "that", or "the reminder". */
function findPointedAt(turn: Turn, intent: Intent, { verb, candidates }: Search): Referent | Response {
  const { target = '' } = intent;
  const focus = findFocus(turn);
  const focused = focus && findReferent(turn, focus.about);
  const ofKind = allOfKind(target, candidates);
  const isRun = focused?.loop?.origin.source === 'schedule';
  if (focused && !focus.isDoubtful && (isRun || isOfNamedKind(target, focused))) return focused;
  const [only, second] = ofKind;
  if (!only) return decline(`There is nothing to ${verb}.`);
  return namesKind(target) && !second ? only : askWhich(turn, intent, verb, ofKind);
}

export function resolveTarget(turn: Turn, intent: Intent, search: Search): Referent | Response {
  const { target = '' } = intent;
  const { verb, candidates } = search;
  const named = findByHandle(turn, target);
  if (named) return named;
  if (!withoutPointing(target)) return findPointedAt(turn, intent, search);
  if (EXCEPT.test(target)) return decline(`Name just the one that I should ${verb}, and none that I should not.`);

  const { full, partial } = matchReferents(turn, target, candidates);
  const ofKind = allOfKind(target, full);
  const [best, second] = ofKind.length ? ofKind : full;
  if (best && !second) return best;
  const near = best ? full : partial;
  if (near.length) return askWhich(turn, intent, verb, near);
  return decline(`I have nothing like “${target}” to ${verb}. Ask me what is waiting to see what there is.`);
}
