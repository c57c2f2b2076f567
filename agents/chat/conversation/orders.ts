/** English orders about what the home already has: to cancel, move, snooze, pause, retry, explain or forget it. */

import type { Traits } from '../../../executors/traits.ts';
import type { Intent } from '../../../schemas/index.ts';
import type { Present } from '../../base/time.ts';
import type { Found } from '../../base/when/index.ts';
import { readLength } from '../../base/when/index.ts';
import { readInquiry } from './inquiry-words.ts';
import { isTakingBack } from './phrases.ts';
import { withoutRun } from './runs.ts';
import { OWN_KIND } from './targets.ts';

/** An intent as the rules have read it. One that is in doubt is carried out only once the owner has said yes to it. */
export type Reading = Intent & { isInDoubt?: boolean };

/** What the rules need to know of the world. */
export interface Context {
  present: Present;
  /** Whether all of the words are a time, a recurrence, or a change to one. */
  isTime(words: string): boolean;
  /** Whether the words point at something of the home's, as "that" and "the dentist one" do, or name something open. */
  isTarget(words: string): boolean;
  /** Whether an executor claims the words as a task. */
  isTask(words: string): boolean;
  /** Empty if none claims them. */
  traitsOfClaimant(words: string): Traits;
  /** The message replies to another, or comes with a file or a forward, and so "that" has something to mean. */
  hasSubjectAtHand: boolean;
  /** The words as "remind me …", if they ask for a reminder. */
  asReminder(words: string): string | undefined;
  /** The time that the words have in them, if any, and the words without it. */
  findTime(words: string): Found;
  /** The target that a remark such as "yoga has finished" means, given the one that an order beside it has. */
  narrowTarget(target: string, remark: string): Pick<Reading, 'target' | 'isInDoubt'>;
}

type Rule = (text: string, context: Context) => Intent | undefined;

/** The first group of the pattern, if the text matches. */
const capture = (pattern: RegExp, text: string): string | undefined => pattern.exec(text)?.[1]?.trim();

const RECALLING =
  /^(?:(?:do|did) (?:you|u) (?:still )?(?:remember|recall)|what (?:do (?:you|u) remember|did i (?:tell you|say)|have i told you) about|remind me(?: again)?(?= (?:what|where|who|which|how|when)(?:['’]?s)? (?!i (?:get|arrive|leave|am|wake)\b)))\s*(.*)$/i;

const readRecall: Rule = (text) => {
  const query = capture(RECALLING, text);
  return query === undefined ? undefined : { tool: 'recall', text: query };
};

const readForgetting: Rule = (text) => {
  const target = capture(
    /^(?:(?:you can )?forget|do ?n[o’']?t remember(?= (?:that|it)$)) (?:about |what i (?:said|told (?:you|u)) about |that (?=\w))?(.+)$/i,
    text,
  );
  const memory =
    capture(/^(?:delete|remove|erase|clear|wipe) (.+) from (?:your )?memory$/i, text) ??
    capture(
      /^(?:delete|remove|erase|clear|wipe) (?:what (?:you|u|i) (?:know|remember|said|told you)|(?:the|that|your) (?:memory|fact)) (?:about|of) (.+)$/i,
      text,
    );
  return (target ?? memory) ? { tool: 'forget', target: target ?? memory } : undefined;
};

const WENT_WRONG =
  "(?:did ?n[o’']?t (?:work|run|go through|send)|has ?n[o’']?t worked|fail|failed|failing|break|broke|crash|stop|stuck|waiting|not work|not working|work|go wrong|go through|run)";

const readWhy: Rule = (text, { isTarget }) => {
  if (
    /^(?:why(?: not)?|how come|what went wrong(?: there)?|what failed|did anything fail|what was the (?:error|problem|reason))$/i.test(
      text,
    )
  )
    return { tool: 'explain', target: '' };
  const target =
    capture(
      new RegExp(`^(?:why|how come)(?:['’]?d| did(?:n['’]?t)?| has| is| was)? (.+?) ${WENT_WRONG}$`, 'i'),
      text,
    ) ??
    capture(/^what (?:went wrong|happened) (?:with|w\/?|to) (.+)$/i, text) ??
    capture(/^(?:is|has) (.+) (?:done|finished)(?: yet)?$/i, text) ??
    capture(/^(?:when|what time)(?: is|['’]?s) (.+ reminder)$/i, text);
  return target && isTarget(target) ? { tool: 'explain', target } : undefined;
};

/** Each way to cut the words in two at a space, the longest second half first. */
function* halvesOf(text: string): Generator<[string, string]> {
  const words = text.split(/\s+/).filter(Boolean);
  for (let count = 0; count < words.length; count++)
    yield [words.slice(0, count).join(' '), words.slice(count).join(' ')];
}

const BEFORE_TIME = /^(?:to|for|until|till|til|back to|forward to|so (?:that )?it(?:['’]s| is| runs)|to run|to be) /i;

/** "The dentist one to Friday" is a target and a time. */
function splitOffTime(text: string, { isTime }: Context): Pick<Intent, 'target' | 'when'> | undefined {
  const halves = [
    ...halvesOf(
      text.replace(
        /,? (?:instead(?: of .*)?|rather than .*|not .*|(?:at the |on the )?same (?:time|day))$|,? instead,? same time$/i,
        '',
      ),
    ),
  ];
  // In "the pills one to 9pm", the time is not "one to 9pm", and in "the pills one" there is none.
  const marked = halves.filter(([, rest]) => BEFORE_TIME.test(rest));
  const unmarked = halves.filter(([target, rest]) => !target || !/^one\b/i.test(rest));
  for (const [target, rest] of [...marked, ...unmarked]) {
    const when = rest
      .replace(BEFORE_TIME, '')
      .replace(/^(?:back|out|off)(?: by)? (.+)/i, '$1 later')
      .replace(/^(?:forward|up)(?: by)? (.+)/i, '$1 earlier');
    if (isTime(when)) return { target: target.replace(/ (?:back|off|from .+)$/i, ''), when };
  }
  return undefined;
}

const readSnooze: Rule = (typed, context) => {
  const length = capture(/^give me (.+)$/i, typed);
  if (length && readLength(length)) return { tool: 'snooze', target: '', when: length };
  const text = typed.replace(
    /^(?:give me )?(?:(\w+) more|another (\w+)) (min\w*|hours?)(?: on (?:that|it))?$/i,
    'snooze $1$2 $3',
  );
  const rest = capture(/^(?:snooze|(?:remind|ask|tell|ping) me (?:again|later)|not now,?|later)(\b.*)$/i, text);
  if (rest === undefined) return undefined;
  const timed = splitOffTime(
    rest.replace(/\b(?:another|more) /i, '').replace(/(?<=^(?:in|for)? ?\d+)$/, ' minutes'),
    context,
  );
  if (/^snooze/i.test(text)) return { tool: 'snooze', ...(timed ?? { target: rest }) };
  if (!rest) return { tool: 'snooze', target: '', when: 'later' };
  return timed && context.isTarget(timed.target ?? '') ? { tool: 'snooze', ...timed } : undefined;
};

const readMove: Rule = (typed, context) => {
  const text = typed.replace(/^(?:no,? )?not [^,]+, /i, '');
  const [, verb = '', rest = text] =
    /^(move|change|resched(?:ule)?|push|shift|p(?:ost|re)pone|delay|bring|make|set|switch|update|put|bump|send|do|run|(?:i )?meant|i mean|(?:can|could|shall) we (?:do|say|make|move|change|push)|(?:let['’]?s )?say|how about|better make)\s+(.+)$/i.exec(
      text,
    ) ?? [];
  const isOnlyForPlans = /^(?:resched(?:ule)?|postpone)$/i.test(verb);
  const timed = splitOffTime(rest, context);
  const toAnotherTime = capture(/^(.+?)(?: to| on| at)? (?:a different|another|some other) (?:day|time)$/i, rest);
  if (verb && toAnotherTime && context.isTarget(toAnotherTime)) return { tool: 'move', target: toAnotherTime };
  if (!timed) return isOnlyForPlans ? { tool: 'move', target: rest } : undefined;
  // "Send the news at 7" may as well ask for one more.
  if (/^(?:send|do|run)$/i.test(verb) && !/\binstead\b/i.test(text)) return undefined;
  const { target = '' } = timed;
  // "Set a timer for 10 min" asks for a new one, whatever timers there are.
  if (/^(?:make|set|put)$/i.test(verb) && /^(?:up |me )?(?:an?|another)\b/i.test(rest)) return undefined;
  const isMeant = verb ? isOnlyForPlans || context.isTarget(target) || context.isTarget(withoutRun(target)) : !target;
  return isMeant ? { tool: 'move', ...timed } : undefined;
};

const readRewording: Rule = (text, { isTarget }) => {
  const [, target, words] = /^(?:change|rename|reword|edit|update) (.+?) to(?: say)?:? (.+)$/i.exec(text) ?? [];
  if (target && isTarget(target)) return { tool: 'reword', target, text: words };
  const unsaid = capture(/^(?:change|move|edit) (.+)$/i, text);
  return unsaid && isTarget(unsaid) ? { tool: 'move', target: unsaid } : undefined;
};

const NO_MORE_REMINDING =
  /^(?:(?:you can )?(?:stop|quit) (?:reminding|nagging|pinging|telling|sending|messaging|watching|checking|monitoring|tracking)|(?:do ?n[o’']?t|no need to|you do ?n[o’']?t (?:need|have) to) (?:remind|send)(?= me)|no more|unwatch|unsubscribe(?: me)?(?: from)?)\b(?: me)?(?: (?:to|about|of)\b)?(.*?)(?: any ?more| after all)?$/i;

const readCancel: Rule = (text, { isTarget }) => {
  if (isTakingBack(text)) return { tool: 'undo' };
  if (/^(?:stop|scrap|scratch|do ?n[o’']?t (?:send|do)(?: that| it| this)?(?: message)?)$/i.test(text))
    return { tool: 'cancel', target: '' };
  const named = capture(NO_MORE_REMINDING, text) ?? capture(/^(?:cancel|call off)\b(.*)$/i, text);
  if (named !== undefined) return { tool: 'cancel', target: named };
  // These verbs also open tasks.
  const target =
    capture(
      /^(?:stop|delete|del|rm|remove|nix|axe|drop|scrap|scratch|kill|clear|end|abort|ditch|bin|get rid of|turn off|switch off|take off|disable|deactivate|discontinue|never ?mind|nvm) (.+)$/i,
      text,
    ) ??
    capture(
      /^(?:i )?(?:do ?n[o’']?t|wo ?n[o’']?t|no longer) (?:need|want) (.+?)(?: any ?more| after all| now)?$/i,
      text,
    ) ??
    capture(/^(.+?) is (?:not|no longer) (?:needed|required)(?: any ?more)?$/i, text) ??
    capture(/^do ?n[o’']?t (?:bother with|worry about) (.+)$/i, text) ??
    capture(/^(?:turn|switch|take) (.+) off$/i, text);
  return target && isTarget(target) ? { tool: 'cancel', target } : undefined;
};

const WITH_NO_END =
  / (?:for (?:now|the time being|a (?:bit|while))|(?:until|till) (?:further notice|i (?:say|tell|let)\b.*))$/i;
const ON_HOLD = /^(?:put|set) (.+) on (?:hold|pause)\b/i;

const readPause: Rule = (text, { isTarget }) => {
  const paused =
    capture(/^stop (.+ (?:until|till) .+)$/i, text)?.replace(/^reminding me (?:to |about )?/i, '') ??
    capture(/^(?:pause|suspend|mute|hold off on|put on (?:hold|pause))\b(.*)$/i, text) ??
    capture(/^(?:stop|turn off) (.+ for now)$/i, text)?.replace(/^reminding me (?:to |about )?/i, '') ??
    (ON_HOLD.test(text) ? text.replace(ON_HOLD, '$1') : undefined);
  const isStopOfTask = /^(?:stop|turn) /i.test(text) && !isTarget(paused?.replace(/ (?:until|till) .+/i, '') ?? '');
  if (paused !== undefined && !isStopOfTask) {
    const [, target = '', when] =
      /^(.*?) ?\b(?:(?:until|till|til|for(?= \d| an? | the next)) (.+))?$/i.exec(paused.replace(WITH_NO_END, '')) ?? [];
    return { tool: 'pause', target, when };
  }
  return undefined;
};

const readSkipOrResume: Rule = (text, { isTarget }) => {
  const skipped = capture(/^skip\b(.*)$/i, text) ?? capture(/^no (.+ (?:today|tonight|tomorrow))$/i, text);
  if (skipped !== undefined && isTarget(withoutRun(skipped))) return { tool: 'skip', target: skipped };
  const resumed = capture(/^(?:resume|unpause|unmute)\b(.*?)(?: again)?$/i, text);
  if (resumed !== undefined) return { tool: 'resume', target: resumed };
  const target = capture(
    /^(?:restart|continue|re-?enable|(?:re-?)?activate|start|turn|switch|put) (.+?)(?: back on| up again| again)?$/i,
    text,
  );
  const isRestart = !/^(?:turn|switch|put) /i.test(text) || / back on$/i.test(text);
  return target && isRestart && isTarget(target) ? { tool: 'resume', target } : undefined;
};

const readRetry: Rule = (text, { isTarget }) => {
  const target = capture(/^(?:retry|redo|rerun)\b(.*)$/i, text) ?? capture(/^(?:try|run|do)\b(.*) again$/i, text);
  return target !== undefined && isTarget(target) ? { tool: 'retry', target } : undefined;
};

/** "Can I cancel the dentist one?" is an order. "Can I cancel my contract?" is a question about the owner's files. */
const readAskedOrder: Rule = (text, context) => {
  const [, opening = '', rest] = /^(how (?:do|can) i|can i|could i|may i) (.+)$/i.exec(text) ?? [];
  const order = rest ? readOrder(rest, context) : undefined;
  if (!order || !OWN_KIND.test(order.target ?? '')) return undefined;
  return /^how/i.test(opening) ? { tool: 'help' } : order;
};

/** The first that gives an intent wins. */
const RULES: Rule[] = [
  readWhy,
  readPause,
  readCancel,
  readSnooze,
  readRetry,
  readInquiry,
  readRecall,
  readForgetting,
  readSkipOrResume,
  readMove,
  readRewording,
  readAskedOrder,
];

/** `text` is one clause, with no courtesy or punctuation around it. */
export function readOrder(text: string, context: Context): Intent | undefined {
  for (const rule of RULES) {
    const intent = rule(text, context);
    if (intent) return intent;
  }
  return undefined;
}
