/**
 * Tells what the owner says that holds beyond one task from what does not. A sentence lasts if it has the form of a rule,
 * a custom or a standing fact, and nothing in it ties it to the work in hand. The forms are those of English.
 */

const anyOf = (...patterns: string[]): RegExp => new RegExp(patterns.join('|'), 'i');

/** The start of a sentence or of a clause, where a verb gives an order. */
const OPENING = '(?:^|[,;:] | - |\\b(?:and|but|so|please) )';

/** Words by which the owner says that it is to last. They outweigh a word that points at the work in hand. */
const SAID_TO_LAST = anyOf(
  '\\b(?:from now on|in (?:the )?future|going forward|next time|as a rule|for (?:all )?future)\\b',
  `${OPENING}(?:remember|(?:keep|bear) in mind)\\b`,
  `${OPENING}(?:always|never(?! mind)|(?:do not|don't) ever) \\w`,
);

const RULE = anyOf(
  "\\b(?:should|must|can|to|we|i) (?:always|never)\\b|\\b(?:is|are) (?:always|never) \\w+ed\\b|\\bmust(?: not|n't)? be\\b",
  '\\b(?:by convention|in general|our (?:policy|convention|style|standard)|off.limits|not allowed|forbidden)\\b',
  '^(?:all|every|any) [\\w -]{1,40} (?:must|should|needs?|ha(?:s|ve) to|go(?:es)?)\\b',
  '\\b(?:before|after) (?:every|each|any|you commit|committing|pushing|merging)\\b',
);

const HABIT =
  'use|prefer|keep|run|deploy|support|target|follow|write|put|store|name|call|pin|commit|ship|require|allow|avoid|indent|build|test|release';

const CUSTOM = anyOf(
  `\\bwe (?:(?:only|usually|generally|normally|typically|still|now|all|tend to|try to|no longer) )?(?:${HABIT})\\b`,
  "\\bwe (?:do not|don't) (?!need|want|have|know|care)\\w|\\bwe(?:'re| are) (?:still |now )?on \\S*\\d",
  "\\bi (?:prefer|(?:do not|don't) (?:use|eat|drink|work))\\b",
  '\\b(?:this|our|the) (?:repo|repository|project|codebase|team|company) (?:only )?(?:uses|is|has|runs|requires|supports|targets|follows|does)\\b',
  '\\bin (?:this|our) (?:repo|repository|project|codebase|team|company)\\b',
  "^(?:our|my) [\\w' -]{1,40} (?:is|are|uses?|runs?|lives?|starts?|ends?) ",
);

/** Such as a number, a path, a host or a command. */
const VALUE = '\\S*(?:\\d|\\w[/.@_]\\w|\\w/|`)';

/** Where a thing is, or how it is done. */
const STANDING_FACT = anyOf(
  "^[\\w`./' -]{1,50} (?:lives?|listens?|runs?|belongs?|(?:is|are) (?:kept|stored|hosted|deployed|run|built|managed)) (?:in|on|at|under|with|by) ",
  `^[\\w\`./' -]{1,50} (?:is|are|go|goes) (?:on|at|in|under|to) (?:\\w+ ){0,2}${VALUE}`,
  "^[\\w`./' -]{1,50} (?:is|are) (?:auto-?)?(?:generated|vendored|deprecated|frozen|read-only|called|named)\\b",
  "^[\\w' -]{0,40}\\b(?:port|branch|host|url|address|version|region|database|time ?zone|currency|period|limit) is (?!not\\b|wrong|too\\b|\\w+(?:ing|ed)\\b)",
);

/** One thing in place of another. Unless it says where that holds, it is about the work in hand. */
const CHOICE = /^use \S+(?: \S+)?(?: here)?,? (?:not|instead of|rather than|never) (?!an? |the )\S+(?: \S+)?$/i;

/** An order to leave a folder alone. */
const KEEP_OUT =
  /^(?:do not|don't) (?:touch|edit|modify|change|commit) (?:anything (?:in|under) |the )?`?[\w./-]+\/(?!\w)/i;

/** Words that limit it to this occasion. Nothing outweighs them. */
const THIS_ONCE = anyOf(
  '\\b(?:this (?:time|once|one|task|change|pr|patch|commit|case)|for now|right now|at the moment|today|tonight|tomorrow|yesterday)\\b',
  '\\b(?:lines? \\d+|typo)\\b',
);

/** Words that point at the work in hand, or that doubt what they say. */
const ABOUT_THIS_WORK = anyOf(
  '^(?:it|its|this|that|these|those|they|there|here|you|your)\\b(?! (?:repo|repository|project|codebase|team|company|should (?:always|never)|must))',
  '\\b(?:this|these|those)\\b(?! (?:repo|repository|project|codebase|team|company))',
  '\\b(?:above|below|again|forgot|missed|was|were|did|maybe|perhaps|might|could|would|i think|not sure|if)\\b',
  '\\bthe (?:bug|error|problem|issue|failure|crash|fix|mistake)\\b',
);

/** What comes before the substance. */
const PREAMBLE =
  /^(?:(?:no|nope|yes|ok|okay|wrong|sorry|thanks|actually|also|btw|fyi|note|nit)[,.:!]+ |(?:actually|please|also) |[-*•] )+/i;

/** A question about how things are or are done, and not about what to do this once. */
const ASKS_FOR_FACT = /^(?:(?:on|in|to|at|under) )?(?:which|what|where|who|how)\b/i;
const ASKS_FOR_DECISION = /\b(?:should|shall|would|want|like|mean|meant|of the|one)\b/i;

/** A reply that gives nothing, or that only picks from what the question listed. */
const EMPTY_ANSWER = anyOf(
  '^(?:the |option |number )?(?:first|second|third|last|former|latter|other|same|[a-d1-9])(?: one| option)?\\W*$',
  "^(?:yes|no|yep|nope|ok|okay|sure|both|either|neither|none|any)\\b|\\b(?:whatever|whichever|you (?:decide|choose|pick)|up to you|your call|don't (?:know|care|mind)|no idea|skip)\\b",
);

const LEAST_WORDS = 3;
/** A longer sentence is an explanation of the task. */
const LONGEST_SENTENCE = 240;
const LONGEST_BARE_ANSWER = 80;
/** A longer note is read only this far. */
const LONGEST_NOTE = 4000;

/** Quoted lines and blocks of code are left out, since they are not the owner's own words. */
function sentencesOf(text: string): string[] {
  const prose = text.replace(/```[\s\S]*?(?:```|$)|^\s*>.*$/gm, '\n');
  const sentences = prose.split(/(?<=[.!?])(?<!\b(?:e\.g|i\.e|vs)\.)\s+|\n/);
  return sentences.map((sentence) => sentence.replace(/\s+/g, ' ').trim()).filter(Boolean);
}

const withPlainApostrophes = (text: string): string => text.replaceAll('’', "'");

function isLasting(sentence: string): boolean {
  if (sentence.length > LONGEST_SENTENCE || /[?:]$/.test(sentence)) return false;
  const words = withPlainApostrophes(sentence).replace(/[.!]+$/, '');
  if (words.split(' ').length < LEAST_WORDS || THIS_ONCE.test(words)) return false;
  if (SAID_TO_LAST.test(words)) return true;
  // "That is wrong, we use pnpm" has one clause about the work, and one that lasts.
  const clauses = [words, ...words.split(/[,;:] | [-–—] | because /)];
  const forms = [RULE, CUSTOM, STANDING_FACT, CHOICE, KEEP_OUT];
  return clauses.some((clause) => !ABOUT_THIS_WORK.test(clause) && forms.some((form) => form.test(clause)));
}

/** The sentences of a note that are worth keeping beyond its task, in the owner's words. */
export function lastingSentences(note: string): string[] {
  const sentences = sentencesOf(note.slice(0, LONGEST_NOTE));
  const whole = note.length > LONGEST_NOTE ? sentences.slice(0, -1) : sentences;
  return whole.map((sentence) => sentence.replace(PREAMBLE, '')).filter(isLasting);
}

/**
 * For an answer such as "8443", which means nothing without its question. It gives the one sentence that asked, if that
 * asked for a fact and the answer gives one. What else the agent said with it is its own claim, and is left out.
 */
export function lastingQuestion(question: string, answer: string): string | undefined {
  const [asked, another] = sentencesOf(question.slice(0, LONGEST_NOTE)).filter((sentence) => sentence.endsWith('?'));
  if (!asked || another || asked.length > LONGEST_SENTENCE || answer.length > LONGEST_BARE_ANSWER) return undefined;
  const asksForFact = ASKS_FOR_FACT.test(asked) && !ASKS_FOR_DECISION.test(asked) && !ABOUT_THIS_WORK.test(asked);
  const givesFact = !EMPTY_ANSWER.test(withPlainApostrophes(answer)) && !/[?\n]/.test(answer);
  return asksForFact && givesFact && !THIS_ONCE.test(`${asked} ${answer}`) ? asked : undefined;
}

/** Whether a follow-up sets something right, or lays something down, as opposed to asking for the next thing. */
export function isCorrection(request: string): boolean {
  const words = withPlainApostrophes(request.slice(0, LONGEST_NOTE));
  const objects =
    /^(?:no|nope|wrong|actually|that's (?:wrong|not))\b|, not \w|\b(?:instead of|rather than|don't|do not)\b/i;
  return (
    objects.test(words) || [SAID_TO_LAST, CUSTOM].some((form) => sentencesOf(words).some((each) => form.test(each)))
  );
}
