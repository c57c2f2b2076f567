/** A message that answers the question which the conversation asked last. */

import { urlsIn } from '../../../executors/shared/urls.ts';
import type { Intent, OpenQuestion } from '../../../schemas/index.ts';
import { isPresent } from '../../base/lists.ts';
import { instant } from '../../base/time.ts';
import { readTiming } from '../../base/when/index.ts';
import { claimantOf } from '../../policy/routing.ts';
import { isQuestion } from '../../policy/wording.ts';
import { cleanClause, withoutEnding, withoutPreamble } from './courtesy.ts';
import { hasJustAsked } from './focus.ts';
import { perform, performAll } from './intents.ts';
import { MATERIAL_KEPT_MS, mergeMaterial, POINTS_AT_MATERIAL } from './material.ts';
import { isDropping, isNo, isYes, plainWords, replyToSmallTalk } from './phrases.ts';
import { findByHandle, isReminder, matchReferents } from './referents.ts';
import type { Response, Turn } from './turn.ts';
import { AS_IT_IS, ask } from './turn.ts';

/** Undefined if the message is about something else. `intent` is how the rules read it by itself. */
type Answering = (turn: Turn, question: OpenQuestion, text: string, intent: Intent) => Response | undefined;

const NAMES_MATERIAL = /\b(?:file|doc|document|pdf|photo|picture|forward)\b|^summari[sz]e (?:it|that|this)\W*$/i;
const POINTING_REMINDER = /\bremind me\b.*\b(?:of|about) (?:it|that|this)\b/i;
const ORDINALS = ['first', 'second', 'third', 'fourth', 'fifth', 'sixth', 'seventh', 'eighth', 'ninth'];

/** Times in the question's own words count from when those were written. */
const asWhenAsked = (turn: Turn, { at }: OpenQuestion): Turn => ({
  ...turn,
  present: { ...turn.present, now: Date.parse(at) },
});

function performForEach(turn: Turn, intent: Intent, targets: string[]): Response {
  return performAll(
    turn,
    targets.map((target) => ({ ...intent, target })),
  );
}

const answerTime: Answering = (turn, { intent }, text) => {
  const words = cleanClause(text).replace(/^(?:make it|i meant?|let['’]?s say|say|how about|maybe) /i, '');
  if (intent.tool === 'task' && /^(?:right )?now$/.test(plainWords(words)))
    return perform(turn, intent, { kind: 'once', at: instant(turn.tx.now) });
  const timing = readTiming(words, turn.present, { words: intent.when });
  if (timing.kind === 'none') return undefined;
  if (timing.kind === 'unclear') return ask(timing.question, { needs: 'time', intent: { ...intent, when: words } });
  // With no doubt to settle, the words may build on the time that the thing has now.
  return intent.when ? perform(turn, intent, timing) : perform(turn, { ...intent, when: words });
};

const answerConsent: Answering = (turn, question, text, read) => {
  const { intent, otherwise, options } = question;
  if (isYes(text))
    return options
      ? performForEach(turn, intent, options)
      : perform({ ...asWhenAsked(turn, question), hasConsent: true }, intent);
  if (otherwise && (isNo(text) || /^(?:once )?(?:now|once)$/.test(plainWords(text)))) return perform(turn, otherwise);
  // "Yes, but at 6".
  const isAboutTime = intent.tool === 'task' && intent.when !== AS_IT_IS;
  return isAboutTime
    ? answerTime(turn, question, text.replace(/^(?:yes|yeah|ok|no)\W+(?:but )?/i, ''), read)
    : undefined;
};

const answerTarget: Answering = (turn, { intent, options = [] }, text, read) => {
  const words = plainWords(text).replace(/^(?:the|number|no) | one$/g, '');
  if (/^(?:both|all)(?: of them)?$/.test(words)) return performForEach(turn, intent, options);
  const position = words === 'last' ? options.length : Number.parseInt(words, 10) || ORDINALS.indexOf(words) + 1;
  const numbered = /^\d+(?:st|nd|rd|th)?$|^[a-z]+$/.test(words) ? options[position - 1] : undefined;
  if (numbered) return perform(turn, { ...intent, target: numbered });
  const listed = options.map((handle) => findByHandle(turn, handle)).filter(isPresent);
  // Matching passes over small words, and so would find a name in "when is the dentist one" and "not the dentist one".
  const isOwnMessage =
    read.tool === intent.tool ||
    isReminder(read.text) ||
    isQuestion(withoutEnding(text)) ||
    /\b(?:not|other|but)\b/i.test(text);
  const namesOne = !isOwnMessage && matchReferents(turn, text, listed).full.length > 0;
  return namesOne ? perform(turn, { ...intent, target: text }) : undefined;
};

const answerMoreWords: Answering = (turn, question, text, read) => {
  const { intent } = question;
  const isNewRequest = read.tool !== 'task' || isReminder(read.text) || isQuestion(text) || isYes(text);
  const isWatchAskedAnew = urlsIn(text).length > 0 && claimantOf(turn.home.settings, text) !== undefined;
  if (isNewRequest || isWatchAskedAnew) return undefined;
  const response = perform(asWhenAsked(turn, question), { ...intent, text: `${intent.text} ${text}` });
  const hasHelped = response.made || urlsIn(text).length > 0 || response.question?.needs === 'time';
  return hasHelped ? response : undefined;
};

/** After a file or a forward that came with no words. A nod does not make someone else's words an order. */
const answerRequest: Answering = (turn, question, text, read) => {
  const { intent, at } = question;
  const isFresh = turn.present.now - Date.parse(at) < MATERIAL_KEPT_MS;
  const isOrder = /^(?:(?:yes|ok|please) )*do (?:it|that)(?: please)?$/.test(plainWords(text));
  if (isOrder) return intent.text && hasJustAsked(turn, question) ? perform(turn, intent) : undefined;
  if (replyToSmallTalk(text) !== undefined || isNo(text)) return undefined;
  const isAboutIt = isFresh
    ? POINTS_AT_MATERIAL.test(text) || isQuestion(text) || !/\s/.test(text)
    : NAMES_MATERIAL.test(text) || (POINTING_REMINDER.test(read.text ?? '') && hasJustAsked(turn, question));
  return isAboutIt && (read.tool === 'task' || read.tool === 'remember') ? perform(turn, read) : undefined;
};

const answerSecondOpinion: Answering = (turn, { intent }, text) =>
  /^(?:no )?(?:look|search|check)(?: in)?(?: my| the)? (?:files|notes)$/.test(plainWords(text)) || isNo(text)
    ? perform(turn, intent)
    : undefined;

const ANSWERING: Record<OpenQuestion['needs'], Answering> = {
  consent: answerConsent,
  time: (turn, question, text, read) =>
    answerTime(turn, question, withoutPreamble(text).replace(/^remind me /i, ''), read),
  target: answerTarget,
  'more words': answerMoreWords,
  request: answerRequest,
  'second opinion': answerSecondOpinion,
  // Only the model knows what it meant.
  model: (_turn, { intent }, text) =>
    isYes(text) || isNo(text) ? ask(`Please say it in full. ${intent.text}`, { needs: 'model', intent }) : undefined,
};

/** Undefined if the message is about something else. */
export function answerQuestion(turn: Turn, question: OpenQuestion, text: string, read: Intent): Response | undefined {
  const material = mergeMaterial(question.material, turn.material);
  const response = ANSWERING[question.needs](
    { ...turn, material, hasConsent: question.has_consent },
    question,
    text,
    read,
  );
  if (response) {
    const next = response.question && { has_consent: question.has_consent, ...response.question, material };
    // A model has not seen what the question was about, unless it is the owner's own request.
    const isUnsure =
      question.needs === 'model' || (question.needs === 'request' && !question.intent.text && response.isUnsure);
    return { ...response, question: next, isUnsure, answered: question.needs };
  }
  // These questions are about a loop that waits, and "cancel that" is for the loop.
  const isAboutLoop = question.intent.tool === 'retry' || question.intent.tool === 'answer';
  if (isAboutLoop && read.tool === 'cancel') return undefined;
  const isLeft = question.needs !== 'second opinion' && (isNo(text) || isDropping(text));
  if (!isLeft) return undefined;
  return { text: question.intent.target ? 'All right, it stays as it is.' : 'All right, I have left it.', about: {} };
}

/** For what looks like an answer, but may be meant for something else that was said before or since. */
export function askAgain(question: OpenQuestion, text: string): Response | undefined {
  const isChoice = question.needs === 'target' && /^\d$/.test(plainWords(text));
  const isDecision = question.needs === 'consent' && (isYes(text) || isNo(text));
  if (!isChoice && !isDecision) return undefined;
  return {
    text: `I am not sure that was meant for my question, so here it is again.\n${question.text}`,
    question,
    about: {},
  };
}
