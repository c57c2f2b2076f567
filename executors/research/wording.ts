import { anyOf, startsWith } from '../shared/wording.ts';
import type { Wording } from '../traits.ts';

const QUESTION_WORDS = anyOf(
  'what why how where when which who whose is are was were(?!_(?:out|off|low|not|all|\\w+ing)\\b) does did do_(?:i|we|you|they|(?:my|our|the)_\\w+_(?:say|mention|cover|have)) can should has',
);
const READING_VERBS = anyOf(
  'summari[sz]e sum_up explain describe research find look search compare list define read recap outline quote',
);
const WRITING_VERBS = anyOf('write make create prepare compile build produce generate');
const KINDS_OF_PROSE = anyOf('summary overview report digest briefing list comparison explanation recap rundown');

export const WORDING: Wording[] = [
  { strength: 'phrase', pattern: /^(?:tell|show|give) (?:me|us) (?!a screen ?shot|.*https?:\S+ looks like)/ },
  {
    strength: 'phrase',
    pattern: startsWith(
      `${WRITING_VERBS}(?: me| up)?(?: an?| the)?(?: \\w+)? ${KINDS_OF_PROSE}(?: of| on| about| for| from|$)`,
    ),
  },
  { strength: 'verb', pattern: startsWith(QUESTION_WORDS) },
  {
    strength: 'verb',
    pattern:
      /^(?:whats|wheres|whens|whos|hows|tl;?dr)\b|^check (?:(?:\S+ ){0,6}https?:\/\/|(?:in )?(?:my|the) (?:notes|files)\b)/,
  },
  { strength: 'verb', pattern: /^(?:send|get|fetch) (?:me|us) (?!an? (?:screen ?shot|message|note|reminder))/ },
  { strength: 'verb', pattern: startsWith(READING_VERBS) },
  {
    strength: 'hint',
    pattern: /^(?:go through|have a \w+ at) https?:\S+ and tell me (?!when|.*\b(?:changes|drops|goes)\b)/,
  },
  // "Fix the login page?" is an order, for all its question mark.
  {
    strength: 'question',
    pattern: /^[^.!\n]*\?\s*$(?<!^(?:fix|add|implement|refactor|update|remove|rename|write|make)\b.*)/,
  },
];
