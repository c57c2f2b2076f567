/** A message that asks for work: what is to be done, where and when. Whatever is missing or in doubt is asked for. */

import { parseReminder, subjectOfReminder } from '../../../executors/shared/reminders.ts';
import { urlsIn } from '../../../executors/shared/urls.ts';
import type { Intent } from '../../../schemas/index.ts';
import { oneLine } from '../../base/text.ts';
import type { Timing } from '../../base/when/index.ts';
import { describeMoment, describeRecurrence, findTiming, readTiming } from '../../base/when/index.ts';
import type { RequestTiming } from '../../policy/request-timing.ts';
import { findRequestTiming } from '../../policy/request-timing.ts';
import { claimantOf, isClaimedByOwner } from '../../policy/routing.ts';
import { isCompound, isQuestion } from '../../policy/wording.ts';
import { doubtAboutCodeChange } from './code-changes.ts';
import { withoutPreamble } from './courtesy.ts';
import { doubtAboutMessage } from './doubtful-messages.ts';
import { mayNotBeForFiles } from './file-questions.ts';
import { findFollowed, lacksPage, withPointersFilled } from './follow-ups.ts';
import type { Typed } from './material.ts';
import { hasMaterial, mergeMaterial } from './material.ts';
import { answerFromMemory } from './memory.ts';
import { isErrand, OWN_PLAN } from './phrases.ts';
import { startTask } from './starting.ts';
import type { Response, Turn } from './turn.ts';
import { AS_IT_IS, ask, decline, isResponse } from './turn.ts';

/** A message this long was written with care, and is taken for a task whatever its first word. */
const WORDS_OF_A_BRIEF = 25;
const LONGEST_QUOTED = 120;
const NO_TIME = { kind: 'none' } as const;
const CHANGES_LIST =
  /^(?:remove|delete|drop|take|cross|tick|check off|strike|clear|empty|change|replace|move)\b.* (?:my|(?:our|the)(?= (?:shopping|grocery|to-?do))) (?:[\w-]+ )?list\W*$/i;
/** What is left of an order that the rules could not read. It is no subject for a reminder. */
const HALF_AN_ORDER = /\b(?:make|move|change|skip|cancel|pause|stop) (?:it|that)\b|\b(?:skip|pause) the\b/i;
const AFTER_SUBJECT = /(?: reminder)?(?: please| pls)?[\s,.!?-]{0,5}$/i;

/** `@name` at the start or the end chooses a workspace. At the end, a name that is not configured is just text. */
function splitOffWorkspace({ home }: Turn, text: string): { request: Typed } | Response {
  const names = Object.keys(home.settings.config.loops.workspaces);
  const [, leadingName, textAfter = ''] = /^@([\w.-]+)[:,]?\s+([\s\S]+)$/.exec(text) ?? [];
  if (leadingName) {
    if (names.includes(leadingName)) return { request: { text: textAfter, workspace: leadingName } };
    const known = names.length ? `There is ${names.map((name) => `@${name}`).join(', ')}.` : 'None has a name yet.';
    return decline(`There is no workspace named ${leadingName}, so nothing was started. ${known}`);
  }
  const [, textBefore = '', trailingName = ''] = /^([\s\S]*?\S)(?: in)?\s@([\w.-]+)$/.exec(text) ?? [];
  return { request: names.includes(trailingName) ? { text: textBefore, workspace: trailingName } : { text } };
}

/** The intent that asks for the same again. */
const intentFor = ({ text, workspace, follow }: Typed, when?: string): Intent => ({
  tool: 'task',
  text: workspace ? `@${workspace} ${text}` : text,
  when,
  target: follow,
});

function describeTiming({ present, locale }: Turn, timing: Timing): string {
  if (timing.kind === 'once') return `on ${describeMoment(timing.at, present, locale)}`;
  return timing.kind === 'recurring' ? describeRecurrence(timing.recurrence, present) : '';
}

/** For words that no executor claims, or that ask for something which none can do. */
function offerInstead(turn: Turn, request: Typed): Response {
  const { text } = request;
  const { timing, words, rest } = findTiming(text, turn.present);
  const subject = rest.replace(OWN_PLAN, '').replace(AFTER_SUBJECT, '').trim();
  const isTimed = timing.kind === 'once' || timing.kind === 'recurring';
  if (subject && !HALF_AN_ORDER.test(subject) && (isErrand(rest) || isTimed)) {
    const time = isTimed ? ` ${describeTiming(turn, timing)}` : '';
    const offer = `Should I remind you${time}: ${oneLine(subject, LONGEST_QUOTED)}?`;
    const intent = intentFor({ text: `remind me to ${subject}` }, words || undefined);
    return ask(isErrand(rest) ? `I cannot do that myself. ${offer}` : offer, { needs: 'consent', intent });
  }
  const guess = urlsIn(text).length ? 'read that page for it' : 'look for it in your files';
  const question = `I did not understand “${oneLine(text, LONGEST_QUOTED)}”. Should I ${guess}? /help says what else I can do.`;
  return answerFromMemory(turn, text) ?? ask(question, { needs: 'consent', intent: intentFor(request, AS_IT_IS) });
}

/** For words that no executor claims. A model that plans or routes can still make something of them. */
function doubtAboutUnclaimed(turn: Turn, request: Typed, order: string): Response | undefined {
  const { executors, config } = turn.home.settings;
  const links = urlsIn(order).length;
  const isAboutLinks = order.split(/\s+/).length === links || (links > 0 && order.endsWith('?'));
  const isMeantAsTask = isAboutLinks || (request.workspace ?? request.follow) !== undefined;
  if (isMeantAsTask || order.split(/\s+/).length >= WORDS_OF_A_BRIEF) return undefined;
  const { roles } = config.agents;
  const reader = executors.defaultFor('goal to plan', roles) ?? executors.defaultFor('unread request', roles);
  return reader ? answerFromMemory(turn, order) : offerInstead(turn, request);
}

/** `intent` is what a yes would do. */
function doubtAboutClaimed(
  turn: Turn,
  request: Typed,
  claimant: string,
  order: string,
  intent: Intent,
): Response | undefined {
  const { makesCommits, defaultFor } = turn.home.settings.executors.traitsOf(claimant);
  if (makesCommits) return doubtAboutCodeChange(turn, order, request.workspace, intent);
  if (defaultFor === 'question' && mayNotBeForFiles(order)) return doubtAboutUnclaimed(turn, request, order);
  return lacksPage(order) ? ask('Which page? Send its link.', { needs: 'more words', intent }) : undefined;
}

/** Undefined if the request can be started as it is. */
function doubtAboutWork(
  turn: Turn,
  request: Typed,
  { rest: order, words, mayBeSubject }: RequestTiming,
  typed: string,
): Response | undefined {
  const { settings } = turn.home;
  const { executors, config } = settings;
  const claimant = claimantOf(settings, order);
  const canPlan = executors.defaultFor('goal to plan', config.agents.roles) !== undefined;
  if (isClaimedByOwner(settings, order) || hasMaterial(turn.material)) return undefined;
  const goAhead = words && !mayBeSubject ? intentFor({ ...request, text: order }, words) : intentFor(request);
  if (claimant && executors.traitsOf(claimant).quotesRequest) return doubtAboutMessage(turn, claimant, order, goAhead);

  const isOwnPlan = OWN_PLAN.test(typed) && findTiming(typed, turn.present).timing.kind !== 'none';
  if (isOwnPlan || (isErrand(order) && !canPlan && !urlsIn(order).length)) return offerInstead(turn, request);
  if (!canPlan && isCompound(executors, order)) {
    const question =
      'That looks like several jobs, and I have no model to plan with, so I would do only the first. Should I? If not, send them one at a time.';
    return ask(question, { needs: 'consent', intent: goAhead });
  }
  if (!claimant) return doubtAboutUnclaimed(turn, request, order);
  return request.follow ? undefined : doubtAboutClaimed(turn, request, claimant, order, goAhead);
}

/** A yes settles every doubt about the work, so this is asked only if there is no other. */
function doubtAboutMeaning({ home: { settings }, isInDoubt }: Turn, request: Typed): Response | undefined {
  if (!isInDoubt) return undefined;
  const { makesCommits } = settings.executors.traitsOf(claimantOf(settings, request.text) ?? '');
  const question = makesCommits ? 'Should a coding agent start on this?' : 'Should I do this?';
  return ask(`${question}\n${request.text}`, { needs: 'consent', intent: intentFor(request) });
}

function doubtAboutTime(turn: Turn, request: Typed, found: RequestTiming): Response | undefined {
  const { timing, words, rest, mayBeSubject } = found;
  const timeless = { ...request, text: rest };
  if (timing.kind === 'unclear') return ask(timing.question, { needs: 'time', intent: intentFor(timeless, words) });
  if (mayBeSubject) {
    const question = `Should I do that ${describeTiming(turn, timing)}? If you say no, I do it once, now.`;
    return ask(question, {
      needs: 'consent',
      intent: intentFor(timeless, words),
      otherwise: intentFor(request, AS_IT_IS),
    });
  }
  const reminder = parseReminder(rest);
  if (!reminder) return undefined;
  const subject = subjectOfReminder(reminder);
  if (!subject)
    return ask('What should I remind you of?', {
      needs: 'more words',
      intent: intentFor(timeless, words || undefined),
    });
  if (timing.kind !== 'none') return undefined;
  return ask(`When should I send that reminder: ${oneLine(subject, LONGEST_QUOTED)}?`, {
    needs: 'time',
    intent: intentFor(timeless),
  });
}

function readTimingOf({ home, present }: Turn, text: string, when: string | undefined, given?: Timing): RequestTiming {
  if (when === AS_IT_IS) return { timing: NO_TIME, words: '', rest: text };
  if (!when && !given) return findRequestTiming(home.settings, text, present);
  const timing = given ?? readTiming(when ?? '', present);
  const unread: Timing = { kind: 'unclear', question: `I cannot read “${when}” as a time. When should it be?` };
  return { timing: timing.kind === 'none' ? unread : timing, words: when ?? '', rest: text };
}

/** `typed` is the message with its courtesies. There is always a doubt if the time is unclear. */
function findDoubt(
  turn: Turn,
  request: Typed,
  found: RequestTiming,
  typed: string,
  isAsItIs: boolean,
): Response | undefined {
  if (isAsItIs) return undefined;
  const { text, follow, workspace } = request;
  if (!workspace && CHANGES_LIST.test(text) && !isClaimedByOwner(turn.home.settings, text))
    return decline('I can add to a list, but I cannot take anything off one or change it.');
  const isPlain = found.timing.kind === 'none' && !follow && !workspace && !hasMaterial(turn.material);
  const remembered = isPlain && isQuestion(text.replace(/^tell me /i, '')) ? answerFromMemory(turn, text) : undefined;
  const aboutWork = turn.hasConsent || remembered ? undefined : doubtAboutWork(turn, request, found, typed);
  const doubt = remembered ?? aboutWork ?? doubtAboutMeaning(turn, request) ?? doubtAboutTime(turn, request, found);
  return doubt && { ...doubt, isUnmarked: !follow && !hasMaterial(turn.material) };
}

/** `given` is the time that the owner has settled on by answering a question. */
export function requestTask(turn: Turn, intent: Intent, given?: Timing): Response {
  const { text: typed = '', when, target } = intent;
  const placed = splitOffWorkspace(turn, typed);
  if (isResponse(placed)) return placed;
  const text = withoutPreamble(placed.request.text);
  const follow = findFollowed(turn, placed.request.text, target);
  const request = { ...placed.request, text, follow: follow?.id };

  const read = readTimingOf(turn, text, when, given);
  const found = { ...read, rest: withPointersFilled(turn, read.rest, follow) };
  const isFilled = found.rest !== read.rest;
  // The words that were put in are from a message of the home's, and no loop says whether they came from outside.
  const mayQuoteOutside = isFilled && !follow && turn.replied?.isOurs === true;
  const marked = mayQuoteOutside ? { ...turn, material: mergeMaterial({ forwarded: '' }, turn.material) } : turn;
  const doubt = findDoubt(marked, request, found, placed.request.text, when === AS_IT_IS);
  if (doubt)
    return {
      ...doubt,
      question: doubt.question && { has_consent: turn.hasConsent, ...doubt.question, material: marked.material },
    };

  const { timing } = found;
  if (timing.kind === 'unclear') return decline(timing.question);
  // A request with no time keeps all of its words.
  const response = startTask(
    marked,
    { ...request, text: timing.kind === 'none' && !isFilled ? text : found.rest },
    timing,
  );
  return { ...response, isUnsure: response.isUnsure ?? timing.kind === 'none' };
}
