/** A message to someone else cannot be taken back, so these are the doubts about its words. */

import type { Intent } from '../../../schemas/index.ts';
import { findTiming } from '../../base/when/index.ts';
import { readInput } from '../../policy/routing.ts';
import { isReminder } from './referents.ts';
import type { Response, Turn } from './turn.ts';
import { ask, decline } from './turn.ts';

/** What is left as the text of "tell Anna and Bob that dinner is at 7". */
const SECOND_RECIPIENT = /^(?:Reminder: )?(?:and|&|,|plus)\s(?!again|then)/i;
/** These may be meant for the home, and not for the recipient. */
const ASIDE =
  /\b(?:if|unless|when|once|actually|ask me|check with me|but first|do ?n[o’']?t send)\b|\bdo ?n[o’']?t\W*$/i;
/** What is left of "let me know when it has arrived". */
const AWAITS_EVENT = /^(?:when(?:ever)?|if|whether|once|as soon as)\b/i;
/** What is left of "tell Anna, Bob that dinner is at 7". */
const MAY_OPEN_WITH_NAME = /^\p{L}+ that /iu;

/** Directly after a colon, or in quotation marks, the words are the very words. */
const isDictated = (order: string, words: string): boolean =>
  [': ', '"', '“'].some((mark) => order.includes(mark + words));

/** `order` is the request without the time at which to send it, and `intent` is what a yes would do. */
export function doubtAboutMessage(
  { home, present }: Turn,
  executor: string,
  order: string,
  intent: Intent,
): Response | undefined {
  const { executors, config } = home.settings;
  const input = readInput(executors.get(executor), order);
  const { recipient = 'owner', effect } =
    executors.get(executor)?.foresee?.(input, null, config.policies.recipients) ?? {};
  const words = typeof input.text === 'string' ? input.text : '';
  if (SECOND_RECIPIENT.test(words) && !/^[^:]*:\s*(?:and|&)\s/i.test(order))
    return decline('I can write to one person at a time. Please send it for each of them.');
  if (recipient === 'owner' && AWAITS_EVENT.test(words) && !isDictated(order, words))
    return decline('I can only watch a page. Ask again with its link, as in “tell me when LINK changes”.');
  // Any other message is shown for approval before it goes.
  if (recipient === 'owner' || effect !== 'auto' || isReminder(order) || isDictated(order, words)) return undefined;
  const { timing, words: time } = findTiming(words, present);
  const endsWithTime = timing.kind === 'once' && words.replace(/\W+$/, '').endsWith(time);
  if (!endsWithTime && !ASIDE.test(words) && !MAY_OPEN_WITH_NAME.test(words)) return undefined;
  const question = `Should I send ${recipient} exactly this?\n“${words}”\nFor another time, write it as “tell ${recipient} tomorrow at 8: …”.`;
  return ask(question, { needs: 'consent', intent });
}
