/** Reads "tell team: deploy is done" and "remind me tomorrow at 9 to call the bank". */
import type { MessagingInput } from '../../schemas/index.ts';
import { trimEndMatching } from '../shared/trim.ts';

type ReadTime = (words: string) => string | null;

interface Understood {
  input: MessagingInput;
  /** When to send it. */
  at?: string;
}

interface Reminder {
  subject: string;
  at?: string;
}

const RECIPIENT = '(?:to )?(?:the )?@?([\\p{L}\\p{N}_-]+)';
const TELLING = new RegExp(
  `^(?:tell|notify|ping|message|text|let|send(?: an? (?:message|note))?) ${RECIPIENT}(?: know)?\\s*(?:[:,]|that\\b)?\\s*([^]*)$`,
  'iu',
);
const REMINDING = new RegExp(`^remind ${RECIPIENT}[:,]?\\s+([^]+)$`, 'iu');
/** What joins a reminder's subject to the words before it. It may match nothing. */
const LEAD_IN = /^(?:[:,]\s*)?(?:(?:to|that|about|of)\s+)?/i;
const MAX_TIME_WORDS = 9;

export function normalizeRecipient(words: string): string {
  const name = words.trim();
  return /^(me|myself|us)$/i.test(name) ? 'owner' : name.replace(/^the /i, '');
}

/** Each way to take a time from the start or the end of the text, the longest first. */
function* splitOffTime(text: string): Generator<{ time: string; subject: string }> {
  const words = text.split(/(?<=\s)(?=\S)/);
  for (let count = Math.min(MAX_TIME_WORDS, words.length - 1); count > 0; count--) {
    yield { time: words.slice(0, count).join(''), subject: words.slice(count).join('') };
    yield { time: words.slice(-count).join(''), subject: words.slice(0, -count).join('') };
  }
}

/** Undefined if the text seems to start with a time that cannot be read, which is not guessed at. */
function parseReminder(text: string, readTime: ReadTime): Reminder | undefined {
  for (const { time, subject } of splitOffTime(text)) {
    const at = readTime(trimEndMatching(time, /[\s.,:!]/));
    if (at) return { subject, at };
  }
  const startsWithSubject = Boolean(LEAD_IN.exec(text)?.[0]);
  return startsWithSubject ? { subject: text } : undefined;
}

function understandReminder(request: string, readTime: ReadTime): Understood | undefined {
  const [, recipient, rest = ''] = REMINDING.exec(request) ?? [];
  if (!recipient) return undefined;
  const to = normalizeRecipient(recipient);
  const reminder = parseReminder(rest, readTime);
  if (!reminder) return { input: { to } };
  const subject = reminder.subject.replace(LEAD_IN, '').trim();
  const input = { to, text: `Reminder: ${subject}` };
  return reminder.at ? { input, at: reminder.at } : { input };
}

function understandMessage(request: string): Understood | undefined {
  const [, recipient, rest = ''] = TELLING.exec(request) ?? [];
  if (!recipient) return undefined;
  const to = normalizeRecipient(recipient);
  const text = rest.trim();
  return { input: text ? { to, text } : { to } };
}

export function understand(request: string, readTime: ReadTime): Understood | undefined {
  return understandReminder(request, readTime) ?? understandMessage(request);
}
