/** The ways in which people ask for a reminder. All of them are rewritten as "remind me …". */

/** With its usual slips of the thumb. */
const REMIND = 'r(?:e?mind(?:ing)?|emi[nm]?d|emnd|emin[gs]?|eimnd|emnid|emidn|emaind|emined|mn?d)';
const SET = '(?:(?:set|add|create|make|put|schedule)(?: up| me)? (?:an? )?)';

/** Each opening, and what takes its place. */
const OPENINGS: [opening: string, replacement: string][] = [
  [`${REMIND} me\\b`, 'remind me'],
  [`${SET}?(daily|weekly|monthly|yearly) reminder\\b:?`, 'remind me $1'],
  [`${SET}?(?:new )?reminder(?: for me| for(?= )| ?[:-]|(?= )|$)`, 'remind me'],
  [
    '(?:(?:give|send|drop) me|i need|(?:can|could) i (?:get|have)) an? (?:quick |little )?(?:reminder|nudge|shout|ping|poke|prod|buzz|heads.up)\\b(?! (?:when|if|once)\\b)(?: for(?= ))?',
    'remind me',
  ],
  ['(?:ping|nudge|prod|poke|nag|bug|buzz) me\\b(?! (?:when|if|once)\\b)', 'remind me'],
  ['(?:tell|text|message|notify|alert) me(?= (?:at|in|on|tomorrow|tonight|every)\\b.* to )', 'remind me'],
  ["(?:do ?n[o’']?t (?:let me )?forget|remember)(?= to )", 'remind me'],
  ["do ?n[o’']?t let me forget\\b", 'remind me'],
  ["make sure (?:that )?i\\b(?: (?:remember|do ?n[o’']?t forget)(?: to)?)?", 'remind me to'],
  ['wake me(?: up)?\\b', 'remind me to wake up'],
  [`${SET}?timer(?: for)?(?= (?:\\d|an? |half|ten|five))`, 'remind me that the time is up in'],
  [`${SET}?(\\d+) ?-?(min|mins|minute|hour) timer\\b`, 'remind me in $1 $2 that the time is up'],
  [`${SET}(?:my )?alarm for(?= \\d+(?:[:.]\\d\\d)?(?! ?(?:min|h)))`, 'remind me of the alarm at'],
  [`${SET}(?:my )?alarm(?: for)?\\b`, 'remind me of the alarm'],
];

/** Matches a request, in lower case, that opens in any of those ways. */
export const REMINDER_OPENING = new RegExp(`^(?:${OPENINGS.map(([opening]) => opening).join('|')})`);

const REMINDING = /^remind (?:the )?@?([\p{L}\p{N}_-]+)(?:[:,]?\s+([\s\S]*))?$/iu;
/** What joins a reminder's subject to the words before it. It may match nothing. */
const LEAD_IN = /^(?:[:,-]\s*)?(?:(?:to|that|about|abt|of|re|for|2)\s+)?/i;
const TRAILING_COURTESY = /(?:[\s,.!?]*\b(?:please|pls|plz|thanks|thank you|thx|ty|cheers|ta|x))?[\s,.!?]{0,20}$/i;

export interface Reminder {
  /** As it was typed, such as "me". */
  recipient: string;
  /** All that follows the recipient. It may hold a time. */
  rest: string;
}

function withUsualOpening(request: string): string {
  if (!REMINDER_OPENING.test(request.slice(0, 200).toLowerCase())) return request;
  for (const [opening, replacement] of OPENINGS) {
    const pattern = new RegExp(`^${opening}`, 'i');
    if (pattern.test(request)) return request.replace(pattern, replacement);
  }
  return request;
}

/** Undefined if the request is no reminder. */
export function parseReminder(request: string): Reminder | undefined {
  const [, recipient, rest = ''] = REMINDING.exec(withUsualOpening(request)) ?? [];
  return recipient ? { recipient, rest } : undefined;
}

/** What a reminder is about, once its time has been taken out of `rest`. It is empty if nothing was said. */
export function subjectOfReminder({ rest }: Reminder): string {
  const subject = rest.trim().replace(LEAD_IN, '');
  const ending = subject.slice(-40);
  return subject.slice(0, -40) + ending.replace(TRAILING_COURTESY, '');
}
