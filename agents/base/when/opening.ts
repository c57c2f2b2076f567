/** Whether a time at the start of a task says when to do it, or is only what the task is about. */

import { MONTH, TOMORROW, WEEKDAY } from './day-words.ts';
import { opensWithForeignTime } from './foreign.ts';
import { hasDay, hasHour, hasOnly, type Parts } from './parts.ts';
import type { Phrase } from './phrases.ts';
import { isPast } from './sentence.ts';

/** Enough for any time, and for the first words of the task. */
export const OPENING_LENGTH = 200;

const FIRST_WORD = `(?:[\\d@+]|(?:${WEEKDAY}s?|${MONTH}|${TOMORROW}|to(?:day|ni\\w+)|on|at|in|this|next|every(?:day)?|each|from|starting|after|around|day after|the (?:day|\\d\\w+|first|last|end)|an? (?:week|fortnight|month|hour)|half|quarter|once|twice|noon|midnight|eod|end|first|last|later|week\\w+|(?:hour|dai|night|fortnight|month|quarter|year|annual)ly)\\b)`;

/** A quick test, since every request gets it. */
export function mayOpenWithTime(sentence: string): boolean {
  const start = sentence.slice(0, 40).trimStart().toLowerCase();
  return new RegExp(`^${FIRST_WORD}`).test(start) || opensWithForeignTime(start.split(' ', 3).join(' '));
}

const REQUEST =
  /^(?:please|pls|(?:can|could|would|will) you|i(?: want| need|'d like| would like)|(?:send|tell|give|show|remind|message|text|ping|notify|e?mail|let) (?:me|us|the|an?)|send|tell|give|remind|summari[sz]e|find|fetch|get|look|see|write|make|create|add|remove|delete|fix|ask|go|do|take|read|compare|clean|prepare|generate|what|how|which|who|(?:check|run|test|build|deploy|report|review|update|list|search|research|open|post|back|watch|scan|screenshot|merge|push|start|stop) (?:the|an?|my|our|all|if|whether|for|that|on|up|it|this|\ufffc))(?![a-z])/;
const STATEMENT =
  /\b(?:is|are|was|were|has|have|had|did|does|(?:is|was|does|did|do|wo|ca)n't|fails|breaks|broke|crashes|hangs|gets|got|goes|went|runs|shows|takes|keeps|seems|[a-z]{3,}ed)\b/;
const NOUN_PHRASE = /^(?:the|an?|my|our|it|there|we|i|of)\b/;

/** Whether nothing later in the sentence could add to it. */
export function isComplete(parts: Parts): boolean {
  const { every } = parts;
  return hasHour(parts) && (hasDay(parts) || Boolean(every?.ms) || every?.days === 1);
}

/** These mean at once, or number a list. */
const NO_DELAY = /^(?:today|now|this week|this month|from now on|first thing|soon|[\d.]+)$/;

type Verdict = 'time' | 'doubtful' | undefined;

function judgeByRest(words: string, parts: Parts, mark: string, rest: string): Verdict {
  if (REQUEST.test(rest)) return 'time';
  if (STATEMENT.test(rest.split(/[,.;:]/, 1)[0] ?? '') || hasOnly(parts, ['vague'])) return undefined;
  const isSure = new RegExp(`^(?:every|each|on|at|in|next|${TOMORROW}|tonight)\\b|\\bat \\d`).test(words);
  if (!isSure) return mark === ',' ? 'doubtful' : undefined;
  return NOUN_PHRASE.test(rest) ? 'doubtful' : 'time';
}

/** Undefined if the phrase is part of the task. It is `doubtful` if what follows is neither a request nor a statement. */
export function judgeOpening(text: string, phrase: Phrase): Verdict {
  const [parts = {}] = phrase.readings;
  const words = text.slice(0, phrase.end);
  const [, mark = '', rest = ''] = /^( ?[,:;.-]?) ?(.*)/.exec(text.slice(phrase.end)) ?? [];
  if (phrase.start > 0 || rest.startsWith("'") || isPast(parts) || NO_DELAY.test(words)) return undefined;
  // The words that follow cannot be judged in another language, so the time has to be more than a day.
  if (opensWithForeignTime(words))
    return hasHour(parts) || parts.repeats || (mark === ',' && parts.days) ? 'time' : undefined;
  return judgeByRest(words, parts, mark, rest);
}
