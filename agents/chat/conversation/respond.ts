/** Decides what a message is: a command, an answer, a courtesy or an intent. Only a task becomes a loop. */

import type { Intent, Material, OpenQuestion } from '../../../schemas/index.ts';
import { oneLine } from '../../base/text.ts';
import { DAY, instant } from '../../base/time.ts';
import { describeMoment, findTiming, readLength, readTiming } from '../../base/when/index.ts';
import { parseCommand } from '../../channels/command.ts';
import { claimantOf, isClaimedByOwner } from '../../policy/routing.ts';
import { runCommand } from '../commands.ts';
import { lines } from '../wording.ts';
import { answerQuestion, askAgain } from './answers.ts';
import { CLAUSE_BREAK, ONE_AT_A_TIME } from './clauses.ts';
import { withoutPreamble } from './courtesy.ts';
import { askToConfirm, doubtAboutOrder } from './doubtful-orders.ts';
import { hasJustAsked } from './focus.ts';
import { QUESTION_LIFETIME_MS } from './history.ts';
import { performAll } from './intents.ts';
import { mayOpenWithRemark, readAfterRemark } from './leading-remarks.ts';
import { askAboutMaterial, hasMaterial, MATERIAL_KEPT_MS, mergeMaterial } from './material.ts';
import type { Context, Reading } from './orders.ts';
import { asksForTheTime, isApproval, isNo, isYes, replyToSmallTalk } from './phrases.ts';
import { isReminder } from './referents.ts';
import { asReminder } from './reminder-openings.ts';
import { explainUnaddressedDecision, respondToWaitingLoop } from './replies.ts';
import { readIntents } from './rules.ts';
import { isTarget, narrowTarget } from './targets.ts';
import type { Response, Turn } from './turn.ts';
import { decline } from './turn.ts';

const LONGEST_QUOTED = 80;

/** A question is open for a day. */
export function openQuestionOf({ conversation: { question }, present }: Turn): OpenQuestion | undefined {
  return question && Date.parse(question.at) > present.now - QUESTION_LIFETIME_MS ? question : undefined;
}

/** A yes or a number could be about anything, and so answers only a question that nothing has followed. */
function canBeAnswered(turn: Turn, question: OpenQuestion): boolean {
  const isToldByItsWords = question.needs === 'time' || question.needs === 'request';
  return (isToldByItsWords && !turn.replied?.about.loop) || hasJustAsked(turn, question);
}

/** For a model, which cannot say whether it means a file that came with an earlier message. */
export function materialInPlay(turn: Turn): Material {
  const question = openQuestionOf(turn);
  const isFresh = question && Date.parse(question.at) > turn.present.now - MATERIAL_KEPT_MS;
  return mergeMaterial(isFresh ? question.material : {}, turn.material);
}

function contextOf(turn: Turn): Context {
  const { present } = turn;
  const { settings } = turn.home;
  const findClaimant = (words: string): string | undefined =>
    claimantOf(settings, findTiming(words, present, 'start').rest);
  // Words such as "an hour later" are a time only beside an earlier one, and any will do for asking.
  const earlier = { timing: { kind: 'once', at: instant(present.now + 7 * DAY) } } as const;
  return {
    present,
    isTime: (words) => readLength(words) !== undefined || readTiming(words, present, earlier).kind !== 'none',
    isTarget: (words) => isTarget(turn, words),
    isTask: (words) => findClaimant(words) !== undefined,
    traitsOfClaimant: (words) => settings.executors.traitsOf(findClaimant(words) ?? ''),
    hasSubjectAtHand: turn.replied !== undefined || hasMaterial(turn.material),
    asReminder: (words) => asReminder(words, present),
    findTime: (words) => findTiming(words, present),
    narrowTarget: (target, remark) => narrowTarget(turn, target, remark),
  };
}

/** "Cancel order 118" is for the owner's own executor, if they have routed it and nothing here has that name. */
function orOwnersRoute(turn: Turn, intent: Intent, text: string): Intent {
  const namesNothingHere = intent.target !== undefined && intent.tool !== 'forget' && !isTarget(turn, intent.target);
  return namesNothingHere && isClaimedByOwner(turn.home.settings, text) ? { tool: 'task', text } : intent;
}

function respondToCourtesy(turn: Turn, text: string): Response | undefined {
  if (asksForTheTime(text)) return { text: `It is ${describeMoment(turn.tx.at, turn.present)}.` };
  const isDecision = isNo(text) || isApproval(text) || (isYes(text) && /^y/i.test(text));
  if (isDecision) return explainUnaddressedDecision(turn);
  const reply = replyToSmallTalk(text);
  return reply === undefined ? undefined : { text: reply };
}

/** For a message that asks for nothing new. `intent` is how the rules read it by itself. */
function respondToAnswer(turn: Turn, text: string, intent: Intent): Response | undefined {
  const question = openQuestionOf(turn);
  const isForQuestion = question && canBeAnswered(turn, question);
  return (
    (isForQuestion ? answerQuestion(turn, question, text, intent) : undefined) ??
    respondToWaitingLoop(turn, text, intent) ??
    (question && !isForQuestion ? askAgain(question, text) : undefined) ??
    (hasMaterial(turn.material) || intent.tool === 'snooze' ? undefined : respondToCourtesy(turn, text))
  );
}

/** A request that was waiting for an answer is not dropped in silence. */
function withDroppedNote(response: Response, question: OpenQuestion | undefined): Response {
  const isSuperseded = response.made ?? response.question !== undefined;
  const wasWanted = question?.intent.tool === 'task' && ['time', 'more words'].includes(question.needs);
  if (!wasWanted || !isSuperseded) return response;
  const note = `(I had no answer about this, so I have left it: ${oneLine(question.intent.text ?? '', LONGEST_QUOTED)})`;
  return { ...response, text: lines(response.text, note), isProvisional: false, isUnmarked: false };
}

function carryOut(turn: Turn, text: string, [intent, ...others]: [Intent, ...Intent[]], isInDoubt: boolean): Response {
  const doubt = isInDoubt ? askToConfirm(turn, intent) : doubtAboutOrder(turn, intent, text);
  // The answer to the doubt would carry out only the first of several.
  if (doubt && others.length) return { ...performAll(turn, [ONE_AT_A_TIME]), isUnsure: true };
  return withDroppedNote(doubt ?? performAll(turn, [intent, ...others]), openQuestionOf(turn));
}

function respondByRules(turn: Turn, text: string): Response {
  const context = contextOf(turn);
  const fromStart = readIntents(text, context);
  const afterRemark = mayOpenWithRemark(fromStart, context) ? readAfterRemark(text, context) : undefined;
  const readings = afterRemark ?? fromStart;
  const toIntent = ({ isInDoubt: _isInDoubt, ...intent }: Reading): Intent => orOwnersRoute(turn, intent, text);
  const [intent, ...others] = readings.map(toIntent);
  if (!intent) return decline('I found no words in that.');

  // An answer may have any words in it, so a request after a remark makes it no answer only if that is a reminder.
  const [asWhole = intent] = isReminder(intent.text) ? [] : fromStart.map(toIntent);
  const answered = respondToAnswer(turn, text, asWhole);
  if (answered) return answered;

  const isInDoubt = readings.some((reading) => reading.isInDoubt);
  const response = carryOut(turn, text, [intent, ...others], isInDoubt);
  // The rules take the clauses beside a request for mere remarks.
  const hasRemark = afterRemark !== undefined || (intent.tool !== 'task' && CLAUSE_BREAK.test(withoutPreamble(text)));
  return hasRemark ? { ...response, isUnsure: true } : response;
}

/** `text` is the owner's own words. `calls` is a model's reading of them, which takes the place of the rules'. */
export function respond(turn: Turn, text: string, calls?: Intent[]): Response {
  if (!text) return askAboutMaterial(turn);
  if (calls) return performAll({ ...turn, material: materialInPlay(turn) }, calls);
  const command = turn.material.recordings ? undefined : parseCommand(text);
  return command ? runCommand(turn, command) : respondByRules(turn, text);
}
