/**
 * Tells a question about the home itself from a question about the owner's files. It is about the home if every one of its
 * words is in the small vocabulary below, however they are put together.
 */

import { STOP_WORDS, wordSet } from '../../../executors/shared/vocabulary.ts';
import type { Intent } from '../../../schemas/index.ts';
import { plainWords } from './phrases.ts';

/** The first subject that has a word of the question wins. */
const SUBJECTS: [Intent['tool'], Set<string>][] = [
  [
    'cost',
    wordSet(
      'cost costs costing spent spend spending money bill budget usage tokens expensive burned burnt charged owe damage',
    ),
  ],
  ['explain', wordSet('fail failed fails failing failure failures wrong error errors broke break problem problems')],
  ['recall', wordSet('remember remembered remembering memory memories know stored facts')],
  [
    'schedules',
    wordSet(
      'schedules scheduled recurring repeating repeat repeats regular regularly watching watches monitoring tracking cron crons routines',
    ),
  ],
  [
    'waiting',
    wordSet(`waiting awaiting pending queue queued okay reminders upcoming coming outstanding running approve approval approvals status plate
      progress lined doing working happening going open left needs need next tasks schedule deck backlog`),
  ],
  [
    'report',
    wordSet(
      'done do did ran finish finished complete completed accomplish accomplished recap report rundown happened miss missed been activity summary',
    ),
  ],
  ['help', wordSet('help commands menu instructions capable capabilities')],
];

/** With the stop words, these only carry a question. */
const CARRYING =
  wordSet(`whats whatve whatre whatd hows thats theres got get gotten gone went show list give tell send see check let lemme im ive ya
  youve youre yourself bot up w far still right now currently current active atm rn moment set setup stuff things thing job jobs
  task one ones request everything total quick brief little update daily weekly pages sites api please pls actually even exactly
  attention basis reply answer look side end today todays tomorrow tmrw tonight yesterday overnight last latest past week month year morning night day days
  hours hour since monday tuesday wednesday thursday friday saturday sunday lately recently away out asleep rest later earth work worked`);

const PERIOD =
  /\b(?:since .+|today|yesterday|overnight|(?:this|last) (?:morning|night|week|month|year)|(?:in |over )?the (?:last|past) .+)/;
const ASKING =
  /^(?:whats?|there (?:is|are)|whatve|whatd|hows?|why|explain why|catch me up|which|any|anything|is|are|do|did|have|has|got|show|list|(?:give|tell|send) me|see|check|can|let|lemme|my|quick)\b/;
const WHOLE: [Intent['tool'], RegExp][] = [
  [
    'help',
    /^(?:help )?(?:who are you|what (?:else |all |(?:sorts?|kinds?) of (?:things|stuff) )?(?:can|do) (?:you|i)(?: actually| even)? (?:do|say|ask(?: you)?|help(?: me)? with)(?: for me| here| exactly| again)?|how (?:does this (?:thing |bot )?work|do (?:i use (?:you|this)|you work))(?: again)?)$/,
  ],
  [
    'report',
    /\bbeen (?:doing|working on|up to)\b|\b(?:get|got) up to\b|\bwork(?:ed)? on (?:today|yesterday)|\byou (?:completed|finished)\b/,
  ],
  [
    'waiting',
    /^what(?:s| is| have i got| do i have) on(?: (?:for |on )?(?:today|tomorrow|tmrw|(?:this|next) week|\w+day))?$/,
  ],
];
/** A question with one of these phrases is about the home, whatever its other words. */
const TELLING: [Intent['tool'], RegExp][] = [
  [
    'schedules',
    /^(?=.*\b(?:i|me|my|you)\b)(?:what\w*|which|show|list)\b.*\b(?:(?:recurring|repeating|periodic) (?:things|stuff|jobs|reminders|ones)|on repeat)\b/,
  ],
  [
    'waiting',
    /^(?:anything|is there anything|whats?)\b.*\b(?:waiting? (?:on|for) me|need me to (?:ok|approve|sign))\b/,
  ],
  [
    'cost',
    /^how much (?:money|costs?) (?:have|did) you\b|^(?:what|how much) (?:has|have) (?:you|this (?:bot|thing|service)) cost\b/,
  ],
  [
    'explain',
    /^(?:explain )?why\b.* (?:the|my|that) (?:last )?(?:task|message|screenshot|reminder) (?:has )?(?:failed|not gone through)$/,
  ],
  ['report', /\bwhat you(?: have|ve) done\b/],
];
/** With one of these, a few words are a remark or an order, and not a heading such as "pending reminders". */
const NO_LABEL =
  /^(?:remember|repeat|approve|schedule|do|done|open|set|update|send|tell|give)\b|\b(?:i|im|ive|we|its|thats|next|left|going|doing|working|needs?|know)\b/;
const LONGEST_INQUIRY = 120;
const MOST_WORDS_IN_LABEL = 4;

/** Whether the word is one of those of which a question about the home is made. */
export const isKnown = (word: string): boolean =>
  STOP_WORDS.has(word) || CARRYING.has(word) || /^\d+h?$/.test(word) || SUBJECTS.some(([, words]) => words.has(word));

/** "Do" and "did" also only carry a question, as in "did I do it?". */
function isAboutReport(words: string): boolean {
  return (
    /\b(?:you|ya|youve)\b/.test(words) || /\b(?:got done|ran|recap|report|rundown|happened|miss|activity)\b/.test(words)
  );
}

export function readInquiry(text: string): Intent | undefined {
  const plain = plainWords(text);
  if (plain.length > LONGEST_INQUIRY) return undefined;
  const when = PERIOD.exec(plain)?.[0];
  const intentFor = (tool: Intent['tool']): Intent => (tool === 'explain' ? { tool, target: '' } : { tool, when });
  const words = plain
    .replace(/\bsince .+/, '')
    .split(' ')
    .filter(Boolean);
  const [wholeTool] = WHOLE.find(([, pattern]) => pattern.test(plain)) ?? [];
  if (wholeTool === 'help') return { tool: wholeTool };
  const [toldTool] = TELLING.find(([, pattern]) => pattern.test(plain)) ?? [];
  if (toldTool && ASKING.test(plain)) return intentFor(toldTool);
  if (!words.every(isKnown)) return undefined;
  if (wholeTool) return { tool: wholeTool, when };

  const [tool] = SUBJECTS.find(([, each]) => words.some((word) => each.has(word))) ?? [];
  const isLabel = words.length <= MOST_WORDS_IN_LABEL && !NO_LABEL.test(plain);
  const isAsked = ASKING.test(plain) || isLabel || /^(?:recap|rundown|summary) of/.test(plain);
  if (!tool || !isAsked || (tool === 'report' && !isAboutReport(plain))) return undefined;
  return intentFor(tool);
}
