/** What is done for each intent. The rules, a model's calls and the owner's answers all come through here. */

import type { Intent } from '../../../schemas/index.ts';
import type { Timing } from '../../base/when/index.ts';
import { paragraphs } from '../wording.ts';
import {
  answerLoop,
  cancelReferent,
  cancelTarget,
  pauseTarget,
  resumeTarget,
  retryTarget,
  skipTarget,
} from './changes.ts';
import { findJustMade, hasJustMadeSeveral } from './focus.ts';
import { explain, tellCost, tellReport, tellSchedules, tellWaiting } from './inquiries.ts';
import { forget, forgetMemory, memoryPointedAt, recall, remember } from './memory.ts';
import { moveTarget, rewordTarget, snoozeTarget } from './moving.ts';
import { findReferent } from './referents.ts';
import { repeatTarget } from './repeating.ts';
import { requestTask } from './tasks.ts';
import type { Handler, Response, Turn } from './turn.ts';

export const EXAMPLES = `Write to me as you would to a person:
• remind me on Friday at 5 to call the bank
• every weekday at 8 send me the news from LINK
• tell me when the price at LINK is under 100
• add milk to my shopping list
• remember that my locker code is 4471
• cancel that, snooze 10 min, move the dentist one to 4pm
• what is waiting? what did you do? why did that fail? what has it cost?

You can also ask about your files, send a document with a question, or ask for a change to code. Start with @name to choose a workspace. Reply to one of my messages to answer it or follow it up.`;

/** Takes back only what the owner's last message made. It never undoes a change by removing the thing itself. */
const undo: Handler = (turn) => {
  const made = findJustMade(turn);
  const memory = turn.memories.find(({ id }) => id === made?.memory);
  if (memory) return forgetMemory(turn, memory);
  const referent = made && findReferent(turn, made);
  if (referent) return { text: cancelReferent(turn, referent), about: made };
  if (hasJustMadeSeveral(turn)) return cancelTarget(turn, { tool: 'cancel', target: '' });
  return {
    text: 'All right. Your last message made nothing for me to take back. To reverse a change, say what you want instead.',
  };
};

const cancel: Handler = (turn, intent) =>
  memoryPointedAt(turn, intent.target ?? '') ? undo(turn, intent) : cancelTarget(turn, intent);

const listing =
  (tell: Handler): Handler =>
  (turn, intent) => ({ ...tell(turn, intent), isListing: true });

/** `timing` is the time that the owner has settled on by answering a question. */
const HANDLERS: Record<Intent['tool'], (turn: Turn, intent: Intent, timing?: Timing) => Response> = {
  task: requestTask,
  cancel,
  undo,
  move: moveTarget,
  repeat: repeatTarget,
  snooze: snoozeTarget,
  reword: rewordTarget,
  pause: pauseTarget,
  skip: skipTarget,
  resume: resumeTarget,
  retry: retryTarget,
  answer: answerLoop,
  explain,
  waiting: listing(tellWaiting),
  report: listing(tellReport),
  cost: listing(tellCost),
  schedules: listing(tellSchedules),
  help: () => ({ text: `${EXAMPLES} /help lists the commands.`, about: {} }),
  remember,
  recall,
  forget,
  acknowledge: () => ({ text: '👍' }),
  ask: (_turn, intent) => ({
    text: intent.text ?? '',
    about: {},
    question: { needs: 'model', intent },
    isUnsure: true,
    isUnmarked: true,
  }),
  refuse: (_turn, { text }) => ({ text: `${text}\n\n(Nothing was done.)`, about: {}, isUnmarked: true }),
  reply: (_turn, { text }) => ({
    text: `${text}\n\n(Unchecked: these are a model’s own words.)`,
    about: {},
    isUnmarked: true,
  }),
};

export const perform = (turn: Turn, intent: Intent, timing?: Timing): Response =>
  HANDLERS[intent.tool](turn, intent, timing);

/** One reply for them all. Only one question can be open, so any after the first is reported as not done. */
export function performAll(turn: Turn, intents: Intent[]): Response {
  const responses = intents.map((intent, index) => {
    const seed = index ? `${turn.arrival.seed}/${index}` : turn.arrival.seed;
    return perform({ ...turn, arrival: { ...turn.arrival, seed } }, intent);
  });
  const [first, second] = responses;
  if (first && !second) return first;

  const [asked, ...unasked] = responses.filter(({ question }) => question && question.needs !== 'second opinion');
  const settled = responses.filter((response) => response !== asked && !unasked.includes(response));
  const leftOut = unasked.map(({ text }) => `Not done, so please send it again by itself: ${text}`);
  return {
    text: paragraphs(...settled.map(({ text }) => text), ...leftOut, asked?.text),
    about: {},
    made: responses.some(({ about = {} }) => Object.keys(about).length > 0),
    question: asked?.question,
    requests: responses.flatMap(({ requests = [] }) => requests),
    remember: responses.flatMap((response) => response.remember ?? []),
    forget: responses.flatMap((response) => response.forget ?? []),
    isListing: responses.some(({ isListing }) => isListing),
    isUnsure: responses.some(({ isUnsure }) => isUnsure),
  };
}
