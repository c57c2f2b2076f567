/** The parts of "remind me to call the bank". */

import { anyOf, POLITE } from './wording.ts';

const REMINDING = /^remind (?:the )?@?([\p{L}\p{N}_-]+)[:,.!?]?(?:\s+([\s\S]*))?$/iu;
/** What joins a reminder's subject to the words before it. It may match nothing. */
const LEAD_IN = /^(?:[:,-]\s*)?(?:(?:please |pls )?(?:to|that|about|abt|of|re|regarding|for):?(?:\s+|$))?/i;
const TRAILING_COURTESY = new RegExp(`(?:(?:^|[\\s,.!?]+)${anyOf(POLITE)}(?: x+)?)?[\\s,.!?]{0,20}$`, 'i');

export interface Reminder {
  /** As it was typed, such as "me". */
  recipient: string;
  /** All that follows the recipient. It may hold a time. */
  rest: string;
}

/** Undefined if the request is no reminder. */
export function parseReminder(request: string): Reminder | undefined {
  const [, recipient, rest = ''] = REMINDING.exec(request) ?? [];
  return recipient ? { recipient, rest } : undefined;
}

/** What a reminder is about, once its time has been taken out of `rest`. It is empty if nothing was said. */
export function subjectOfReminder({ rest }: Reminder): string {
  const subject = rest.trim().replace(LEAD_IN, '');
  const ending = subject.slice(-40);
  return subject.slice(0, -40) + ending.replace(TRAILING_COURTESY, '');
}
