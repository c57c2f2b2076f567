/** Takes off what people put around the words that matter. */

import { trimEndMatching } from '../../../executors/shared/trim.ts';
import { anyOf, POLITE } from '../../../executors/shared/wording.ts';
import { withoutCourtesy } from '../../policy/wording.ts';

const OPENERS = [
  'hello|hiya|yo|good (?:morning|evening)|morning(?=[,!])|bot',
  '(?:thanks|thank you|thx|cheers|ta|great|cool|perfect|lovely|right|no|nope|nah|yes|yeah)(?=[,.!]| (?:and|now|actually|wait|can|could|cancel|scrap|make (?:it|that)|why)\\b)',
  'actually|o+h|ooh|oops|whoops|ah|ugh|argh|sorry|wait|hang on|hm+|u+[hm]+|erm+|er|so|btw|anyway|on second thoughts?|one more thing|plz|kindly',
  "aw+|before i forget|not now(?=[\\w ]*, snooze)|(?:dare|can|could|may) i ask(?= wh| how)|from now on|i['’]?d (?:love|like|appreciate) it if you (?:could|would)",
  '(?:would|will) (?:you|u) be able to|(?:would|do) you mind|(?:can|could|would|will) (?:u|ya)|(?:do you think you|any chance you) (?:can|could)',
  '(?:be a (?:dear|love|star)|do me a favou?r|go ahead) and|(?:you|u) can(?= (?:stop|cancel|delete|forget|drop|remove|get rid|go ahead and))|do(?= (?:let|tell|remind) me)|(?:nvm|never ?mind),?(?= cancel| do ?n)',
];
const PREAMBLE = new RegExp(
  `^(?:(?:${OPENERS.join('|')})\\b[\\s,.:!]*|(?:\\p{Extended_Pictographic}|\\ufe0f)+\\s*)`,
  'iu',
);
const AFTERTHOUGHTS = `${POLITE} for_me for_good from_now_on going_forward would_you will_you love mate lol sorry then x+
  would_be_(?:great|good|better|best|fine)`;
const AFTERTHOUGHT = new RegExp(`[\\s,]+${anyOf(AFTERTHOUGHTS)}$`, 'i');
const DECORATION = /[\s.!?]|\ufe0f/;
const MOST_COURTESIES = 8;

const POLITE_ORDER = /\b(?:(?:can|could|would|will) (?:you|u|ya)|you mind|you (?:can|could))\b/i;
/** With one of these, a question mark at the end may be part of dictated words, or of another sentence. */
const OTHER_SENTENCE = /:(?!\/\/|\d)|["“]|[.!?]\s|\b(?:are|is|do|did|can|shall|will) (?:we|you|anyone)\b|, wh/i;

/** The message without the greetings and courtesies that lead up to it. The question mark of "could you…?" goes too. */
export function withoutPreamble(text: string): string {
  let rest = text;
  for (let count = 0; count < MOST_COURTESIES; count++) {
    // "Would you mind" has to be seen whole, before its first two words are taken for a courtesy of their own.
    const shorter = withoutCourtesy(rest.replace(PREAMBLE, ''));
    if (!shorter || shorter === rest) break;
    rest = shorter;
  }
  const isPoliteOrder = POLITE_ORDER.test(text.slice(0, text.length - rest.length));
  return isPoliteOrder && !OTHER_SENTENCE.test(rest) ? trimEndMatching(rest, /[?\s]/) : rest;
}

/** For a short text: without its emoji, and the punctuation and courtesies at its end. */
export function withoutEnding(text: string): string {
  const plain = trimEndMatching(text.replace(/\p{Extended_Pictographic}/gu, ' '), DECORATION);
  const shorter = plain.replace(AFTERTHOUGHT, '');
  return shorter === plain ? plain : withoutEnding(shorter);
}

export const cleanClause = (clause: string): string => withoutEnding(withoutPreamble(clause));
