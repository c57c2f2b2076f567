/** Reads "tell team: deploy is done" and "remind me to call the bank". The core has taken any time out already. */
import type { MessagingInput } from '../../schemas/index.ts';
import { parseReminder, subjectOfReminder } from '../shared/reminders.ts';
import type { TimeSlot } from '../traits.ts';

const RECIPIENT = '(?:to )?(?:the )?@?([\\p{L}\\p{N}_-]+)';
const TELLING = `(?:tell|notify|ping|message|msg|text|let|(?:send|drop)(?: an? (?:quick )?(?:message|note))?) ${RECIPIENT}(?: know| an? (?:quick )?(?:message|msg|note))?`;
const MESSAGE = new RegExp(`^${TELLING}\\s*(?:[:,]|that\\b|(?:saying|to say)\\b(?: that\\b)?:?)?\\s*([^]*)$`, 'iu');
/** As in "tell team at 5pm: deploy is done". */
const TIMED_MESSAGE = new RegExp(`^(${TELLING}) ([^\\n]{1,80}?)((?::\\s| that | saying )[^]*)$`, 'iu');

/** What is left of "send the team a message for me". */
const ONLY_COURTESY = /^(?:,? ?(?:for me|please|pls)){0,2}[.!?]?$/i;

/** A path inside the workspace, with an extension that is no domain's. */
const FILE = '(?:the |my )?(?:file )?((?:\\w[\\w.-]*/)*\\w[\\w.-]*\\.(?!(?:com|org|net|io|de|uk)\\b)[a-z]\\w{0,4})';
const THING =
  '(?:(?:the|that|this) (screenshot|attachment)|(?:this|these)(?: (?:photo|picture|pic|image|file|document|pdf)s?)?)';
const NOTE = '(?:\\s*[:,]\\s*([^]+)|\\W*)$';
export const SENDING_FILE = new RegExp(`^send ${RECIPIENT} ${FILE}${NOTE}`, 'iu');
export const SENDING_FILE_TO = new RegExp(`^(?:send|forward) (?:${FILE}|${THING}) to ${RECIPIENT}${NOTE}`, 'iu');

export function normalizeRecipient(words: string): string {
  const name = words.trim();
  return /^(me|myself|us)$/i.test(name) ? 'owner' : name.replace(/^the /i, '');
}

export function findTimeSlot(request: string): TimeSlot | undefined {
  const reminder = parseReminder(request);
  if (reminder) return { before: `remind ${reminder.recipient} `, slot: reminder.rest, after: '', isShared: true };
  const [, before, , slot, after] = TIMED_MESSAGE.exec(request) ?? [];
  return before && slot && after ? { before, slot, after, isShared: false } : undefined;
}

function understandReminder(request: string): MessagingInput | undefined {
  const reminder = parseReminder(request);
  if (!reminder) return undefined;
  const to = normalizeRecipient(reminder.recipient);
  const subject = subjectOfReminder(reminder);
  return subject ? { to, text: `Reminder: ${subject}` } : { to };
}

/** "This" is the file that came with the request, which is sent without being named. */
function understandFile(request: string): MessagingInput | undefined {
  const [, name, path, note] = SENDING_FILE.exec(request) ?? [];
  if (name && path) return { to: normalizeRecipient(name), files: [path], ...(note && { text: note }) };
  const [, file, produced, recipient, text] = SENDING_FILE_TO.exec(request) ?? [];
  if (!recipient) return undefined;
  const input: MessagingInput = { to: normalizeRecipient(recipient) };
  if (file) input.files = [file];
  if (produced) input.forward_attachment = true;
  if (text) input.text = text;
  return input;
}

function understandMessage(request: string): MessagingInput | undefined {
  const [, recipient, rest = ''] = MESSAGE.exec(request) ?? [];
  if (!recipient) return undefined;
  const to = normalizeRecipient(recipient);
  const text = rest.trim().replace(/^["“]([^"“”]+)["”]$/, '$1');
  const isCourtesy = ONLY_COURTESY.test(text) && !/[:"“]/.test(request);
  return text && !isCourtesy ? { to, text } : { to };
}

export function understand(request: string): { input: MessagingInput } | undefined {
  const input = understandReminder(request) ?? understandFile(request) ?? understandMessage(request);
  return input && { input };
}
