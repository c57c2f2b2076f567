/** Reads "tell team: deploy is done" and "remind me tomorrow at 9 to call the bank". */
import type { MessagingInput } from '../../schemas/index.ts';
import { trimEndMatching } from '../shared/trim.ts';

type ReadTime = (words: string) => string | null;
type Understood = { input: MessagingInput; at?: string } | undefined;

const WHOM = '(?:to )?(?:the )?@?([\\p{L}\\p{N}_-]+)';
const TELLING = new RegExp(
  `^(?:tell|notify|ping|message|text|let|send(?: an? (?:message|note))?) ${WHOM}(?: know)?\\s*(?:[:,]|that\\b)?\\s*([^]*)$`,
  'iu',
);
const REMINDING = new RegExp(`^remind ${WHOM}[:,]?\\s+([^]+)$`, 'iu');
const LEAD_IN = /^(?:[:,]\s*)?(?:(?:to|that|about|of)\s+)?/i;
const LONGEST_TIME = 6;

export const recipientIn = (word: string): string =>
  /^(me|myself|us)$/i.test(word.trim()) ? 'owner' : word.trim().replace(/^the /i, '');

/** The time comes first or last. One that cannot be read is not guessed at. */
function reminder(rest: string, readTime: ReadTime): { what: string; at?: string } | undefined {
  const words = rest.split(/(?<=\s)(?=\S)/);
  for (let length = Math.min(LONGEST_TIME, words.length - 1); length > 0; length--) {
    const splits = [
      [words.slice(0, length), words.slice(length)],
      [words.slice(-length), words.slice(0, -length)],
    ];
    for (const [when = [], what = []] of splits) {
      const at = readTime(trimEndMatching(when.join(''), /[\s.,:!]/));
      if (at) return { at, what: what.join('') };
    }
  }
  return LEAD_IN.exec(rest)?.[0] ? { what: rest } : undefined;
}

export function understand(text: string, readTime: ReadTime): Understood {
  const [, reminded, rest = ''] = REMINDING.exec(text) ?? [];
  if (reminded) {
    const found = reminder(rest, readTime);
    const message = found && { text: `Reminder: ${found.what.replace(LEAD_IN, '').trim()}` };
    return { input: { to: recipientIn(reminded), ...message }, ...(found?.at && { at: found.at }) };
  }
  const [, told, message = ''] = TELLING.exec(text) ?? [];
  return told ? { input: { to: recipientIn(told), ...(message.trim() && { text: message.trim() }) } } : undefined;
}
