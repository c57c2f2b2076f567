/** Tells a sentence's own time from the times that belong to its subject. */

import { combine, hasDay, hasHour, hasOnly, type Parts } from './parts.ts';
import { addReadings, outlastsPeriod, type Phrase } from './phrases.ts';
import { vague } from './rule.ts';
import { inQuotes, type Text } from './text.ts';

export interface Choice {
  phrases: Phrase[];
  readings: Parts[];
  /** Words of time that belong to no phrase. */
  unread?: string[];
  /** Set if the readings may not be the sentence's time at all. */
  question?: string;
}

const LEAD_IN = /^(?:[,:]? (?:to|that|about|of|re)\b|\s?[:,-])/;
const POSSESSIVE = /^'s?\b/;
const DETERMINER = /\b(?:the|an?|my|our|your|his|her|their|\w+'s) $/;
const ABOUT_SUBJECT =
  /\b(?:for|of|since|about|re|is|are|was|were|be|due|starts?|ends?|leaves|opens|closes|expires|arrives) $/;
const FUNCTION_WORD =
  /^(?:$|\W{2}|\W$|\W\ufffc| (?:to|that|about|and|with|for|in|on|at|if|so|re|please|pls|from|the|a|my)\b)/;

const firstOf = ({ readings }: Phrase): Parts => readings[0] ?? {};
const before = (text: string, { start }: Phrase): string => text.slice(Math.max(0, start - 40), start);
const after = (text: string, { end }: Phrase): string => text.slice(end, end + 60);

export function isPast({ days = 0, weeks = 0, months = 0, which, length }: Parts): boolean {
  return which === 'last' || Math.min(days, weeks, months, ...Object.values(length ?? {})) < 0;
}

/** "Friday's report", "fridays meeting", "the daily digest", "the news from yesterday" or "run for an hour". */
function isSubjects(text: string, phrase: Phrase): boolean {
  const parts = firstOf(phrase);
  if (POSSESSIVE.test(after(text, phrase)) || hasOnly(parts, ['lasting'])) return true;
  if (phrase.start === 0) return false;
  const isAdjective = /^[a-z]+(?:ly|days?)$/.test(text.slice(phrase.start, phrase.end)) && parts.repeats;
  if (isAdjective && (DETERMINER.test(before(text, phrase)) || !FUNCTION_WORD.test(after(text, phrase)))) return true;
  return isPast(parts.from ?? parts);
}

/** "The 3pm meeting", "a table for 7pm" or "by Friday": the subject's, but with no other time it may be the one meant. */
function isAside(sentence: Text, phrase: Phrase): boolean {
  const text = sentence.plain;
  const parts = firstOf(phrase);
  const isTitle =
    phrase.start > 0 && /^(?:[A-Z][a-z]+ )+[A-Z][a-z]$/.test(sentence.slice(phrase.start, phrase.end + 3));
  if (isTitle) return true;
  if (phrase.isLimit || hasOnly(parts, ['from', 'until', 'except'])) return true;
  if (parts.repeats) return DETERMINER.test(before(text, phrase));
  return DETERMINER.test(before(text, phrase)) || ABOUT_SUBJECT.test(before(text, phrase));
}

/** An "every" that no rule has read, unless it is an object, as in "check every window". */
function findStrayRepeat(text: string, phrases: Phrase[]): string | undefined {
  for (const { 0: words, index } of text.matchAll(/\b(?:every|each)(?: [a-z\d]{1,20}){1,2}/g)) {
    const isRead = phrases.some(({ start, end }) => start <= index && index < end);
    const isObject =
      /\b(?:of|for|in|to|on|from|with|through|thru|over|check|fix|test|read|list|review|update|run|clean|close|lock|thank|email|call) $/.test(
        text.slice(Math.max(0, index - 10), index),
      );
    if (!isRead && !isObject && !words.startsWith('each other')) return words;
  }
  const isRecurring = phrases.some((phrase) => firstOf(phrase).repeats);
  return (
    isRecurring ? /\b(?:and|then) again\b/ : /\b(?:(?:and|then) again|for the next \S+ (?:days|weeks|months))\b/
  ).exec(text)?.[0];
}

/** Words that hang on a time and were not read, as in "tomorrow around then to…" or "daily except holidays". */
export function findLooseEnd(text: string, phrase: Phrase): string | undefined {
  const rest = after(text, phrase);
  const beforeLeadIn =
    /^,? ((?:at|in|around|after|before|by|during|or|when|\d+)(?: \S+){0,2}?) (?:to|that|about)\b/.exec(rest);
  if (phrase.start === 0 && beforeLeadIn) return beforeLeadIn[1];
  const sum = /^ ?([+-]\d\S*|\+ \d\S*)|^ ([3-9]\d{3})(?:,|$)/.exec(rest);
  if (sum) return sum[1] ?? sum[2];
  const number = /^ (\d\d?) [a-z]+(?<!s)\b/.exec(rest)?.[1];
  if (number && !hasHour(firstOf(phrase))) return number;
  const condition = firstOf(phrase).repeats
    ? /^,? ((?:except|excluding|but not|apart from|until|till|starting|during|while|or)(?: \S+){1,2})/
    : /^ (or \S+)$/;
  return condition.exec(rest)?.[1];
}

/** Whether the later phrase gives what the opening one lacks, as "at 3" does in "tomorrow to call Sam at 3". */
function completes(opening: Parts, later: Parts): boolean {
  if (later.repeats) return true;
  if (later.vague) return !hasHour(opening);
  if (opening.length?.ms || opening.every?.ms) return false;
  if (!hasDay(later)) return !hasHour(opening);
  if (hasDay(opening)) return false;
  // "Every month to pay the rent on the 1st".
  const { days = 0, months = 0 } = opening.every ?? {};
  return !opening.repeats || ((days >= 7 || months > 0) && Boolean(later.weekdays ?? later.monthDays));
}

/** Whether it says when a recurrence starts or stops. */
function boundsRecurrence(text: string, phrase: Phrase, recurrence: Parts): boolean {
  const parts = firstOf(phrase);
  if (!recurrence.repeats || text.startsWith('from', phrase.start)) return false;
  return (
    hasOnly(parts, ['from', 'until', 'except']) || (hasOnly(parts, ['lasting']) && outlastsPeriod(parts, recurrence))
  );
}

/** Phrases that are apart are one time only if each gives what the others lack. */
function areComplementary(phrases: Phrase[]): boolean {
  const all = phrases.map(firstOf);
  const days = all.filter((parts) => hasDay(parts) && !parts.repeats);
  const repeats = all.filter((parts) => parts.repeats);
  const isDayOfRecurrence = days.every((parts) => parts.weekdays ?? parts.monthDays);
  return (
    days.length <= 1 &&
    repeats.length <= 1 &&
    all.filter((parts) => parts.times).length <= 1 &&
    (!repeats.length || isDayOfRecurrence)
  );
}

function pickPhrases(text: string, candidates: Phrase[]): Phrase[] {
  const [first, ...others] = candidates;
  if (first?.start === 0 && (firstOf(first).repeats || LEAD_IN.test(after(text, first)))) {
    return [first, ...others.filter((other) => completes(firstOf(first), firstOf(other)))];
  }
  const isFixed = candidates.some((phrase) => hasHour(firstOf(phrase)) && !firstOf(phrase).vague);
  // "Before the flight at 6" is not at 6, so only vague words that come after the hour are passed over.
  return candidates.filter(
    (phrase, index) =>
      !(
        isFixed &&
        hasOnly(firstOf(phrase), ['vague']) &&
        candidates.slice(0, index).some((other) => hasHour(firstOf(other)))
      ),
  );
}

/** What is to be done can say which half of the day an hour is in. */
function halfFromSubject(text: string): Parts['half'] {
  const isMorning = /\b(?:wake|get up|breakfast)\b/.test(text);
  const isEvening = /\b(?:dinner|supper|go to bed)\b/.test(text);
  if (isMorning === isEvening) return undefined;
  return isMorning ? 'am' : 'pm';
}

function doubtAbout(text: string, chosen: Phrase[], quote: (phrase: Phrase) => string): string | undefined {
  const [first, second] = chosen;
  if (!first) return undefined;
  if (!second) {
    const isBareNumber = first.start > 0 && /^at \d+$/.test(text.slice(first.start, first.end));
    return isBareNumber && /^ [a-z]{3,}s\b/.test(after(text, first))
      ? `Is ${quote(first)} the time? If not, when?`
      : undefined;
  }
  const opensSubject = first.start === 0 && /^,? (?:that|about|of|re)\b/.test(after(text, first));
  const isDated =
    first.start === 0 && LEAD_IN.test(after(text, first)) && firstOf(second).month && !firstOf(first).repeats;
  const isOne = areComplementary(chosen) && !isDated && !(opensSubject && !firstOf(second).repeats);
  return isOne ? undefined : `I see both ${quote(first)} and ${quote(second)}. When should it be?`;
}

/** The phrases that are the sentence's time, and their readings together. */
export function choosePhrases(sentence: Text, all: Phrase[]): Choice {
  const text = sentence.plain;
  const quote = ({ start, end }: Phrase): string => inQuotes(sentence.slice(start, end));
  const possible = all.filter((phrase) => !isSubjects(text, phrase));
  const chosen = pickPhrases(
    text,
    possible.filter((phrase) => !isAside(sentence, phrase)),
  );
  const stray = findStrayRepeat(text, all);
  const [aside] = possible;
  if (!chosen.length && !stray) {
    if (!aside) return { phrases: [], readings: [] };
    return {
      phrases: [],
      readings: aside.readings,
      question: `I see ${quote(aside)}, but not when you want this. When should it be?`,
    };
  }

  let readings: Parts[] = [stray ? { repeats: true, vague: stray } : {}];
  for (const phrase of chosen) {
    const looseEnd = findLooseEnd(text, phrase);
    readings = addReadings(addReadings(readings, phrase.readings), [looseEnd ? vague(looseEnd) : {}]);
  }
  const bounds = all.filter((phrase) => !chosen.includes(phrase) && boundsRecurrence(text, phrase, readings[0] ?? {}));
  for (const phrase of bounds) readings = addReadings(readings, phrase.readings);
  const half = halfFromSubject(text);
  return {
    phrases: all.filter((phrase) => chosen.includes(phrase) || bounds.includes(phrase)),
    readings: readings.map(
      (parts) => (parts.times?.length === 1 && !parts.dayPart && combine(parts, { half })) || parts,
    ),
    unread: [stray, ...chosen.map((phrase) => findLooseEnd(text, phrase))].filter((words) => words !== undefined),
    question: doubtAbout(text, chosen, quote),
  };
}
