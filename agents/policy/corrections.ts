/**
 * Tells what the owner says that holds beyond one task from what does not. A sentence lasts if one of its clauses has the
 * form of a rule, a custom or a standing fact, and nothing ties it to the work in hand. The forms are those of English.
 */

import { anyOf } from './any-of.ts';
import { ownSentencesOf, type Sentence, sentencesOf } from './own-words.ts';
import { mayAskForSecret } from './secret-wording.ts';

const PROJECT = '(?:repo|repository|project|codebase|team|company)';
/** A short name for a thing. It has none of the words with which a request, a condition or a second clause is made. */
const THING =
  "(?:(?!(?:let's|lets|can|please|we|i|to|do|don't|so|and|but|when|once|why|how|what|still|not|now) )[\\w`./'@-]+ ){1,4}";
/** Such as a number, a path, a host or a command. */
const VALUE = '\\S*(?:\\d|\\w[/.@_]\\w|\\w/|`)';
const HABIT =
  '(?:use|prefer|keep|run|deploy|support|target|follow|write|put|store|name|pin|commit|ship|require|allow|avoid|indent|build|test|release|do)';

/** An order has a verb in its plain form. "Always fails" and "never seen that" have another, and are reports. */
const REPORTING_WORD = `(?:(?:even|ever|once|actually|really|just|quite) )?(?:${[
  '(?!(?:embed|shed|shred)\\b)\\w+[^e\\W]ed',
  '(?!(?:focus|alias)\\b)\\w+[^s\\W]s',
  '\\w*[aeiouy]\\w*ing',
  'been|had|did|done|got|gotten|saw|seen|heard|knew|known|thought|said|told|meant|made|ran|went|gone|came|took|taken',
  'gave|given|found|sent|built|wrote|written|broke|broken|felt|kept|left|lost|met|understood|agreed|stuck|hung|threw',
  'the|an?|this|that|so|too|same|on|in|at|when|after|before|red|green|slow|flaky|wrong|null|undefined|true|false|mind',
].join('|')})(?![\\w./-]*\\w)`;

/** Words by which the owner says that it is to last. They outweigh a word that points at the work in hand. */
const SAID_TO_LAST = anyOf(
  '^(?:from now on|in (?:the )?future|going forward|next time|as a rule)\\b',
  '\\b(?:from now on|in future|going forward)$',
  '^(?:remember(?! when| how| what)|(?:keep|bear) in mind)\\b',
  `^(?:always|never|(?:do not|don't) ever) (?!${REPORTING_WORD})[\\w\`]`,
);

const RULE = anyOf(
  `^(?:${THING}|we |you )(?:should|must) (?:always|never)\\b`,
  `^${THING}(?:must|(?:is|are) (?:off.limits|not allowed|forbidden))\\b`,
  '^(?:by convention|in general|our (?:policy|convention|style|standard))\\b',
  `^(?:all|every) ${THING}(?:should|needs?|ha(?:s|ve) to|go(?:es)?)\\b`,
  '\\b(?:before|after) (?:every|each) (?:commit|push|merge|change|release)\\b|\\b(?:wherever|whenever) (?:possible|(?:we|you) can)\\b',
  // An order to leave a whole folder alone.
  "^(?:do not|don't) (?:touch|edit|modify|change|commit) (?:anything (?:in|under) |the )?`?[\\w./-]+/(?!\\w)",
);

const CUSTOM = anyOf(
  `^(?:for \\S+ |here )?we (?:(?:only|always|never|usually|generally|normally|typically|tend to|no longer|do not|don't) )?${HABIT} (?!it\\b|them\\b|have\\b|need\\b|into\\b)`,
  "^we(?:'re| are) (?:still )?(?:on \\S*(?: \\S*)?\\d)",
  `^i (?:prefer|(?:always|never)(?! ${REPORTING_WORD}| (?:get|see|hit|end up)\\b)|(?:do not|don't) (?:use|eat|drink|work))\\b`,
  `^(?:this|our|the) ${PROJECT} (?:only )?(?:uses|is|runs|requires|supports|targets|follows)\\b`,
  `\\bin (?:this|our) ${PROJECT}\\b`,
  `^(?:our|my) ${THING}(?:is|are|uses?|runs?|lives?|starts?|ends?) (?!\\w+(?:ing|ed)\\b|not\\b|broken)`,
);

/** Where a thing is, or what it is. */
const STANDING_FACT = anyOf(
  `^${THING}(?:lives?|listens?|runs|belongs?|(?:is|are) (?:kept|stored|hosted|deployed|run|built|managed)) (?:in|on|at|under|with|by) `,
  `^${THING}(?:is|are|go|goes) (?:on|at|in|under|to) (?:\\w+ ){0,2}${VALUE}`,
  `^${THING}(?:is|are) (?:auto-?)?(?:generated|vendored|deprecated|frozen|read-only)\\b`,
  `^(?:${THING})?(?:port|default branch|host|url|address|region|database|time ?zone|currency|period) is (?!not\\b|wrong|too\\b|down|\\w+(?:ing|ed)\\b)`,
);

/** One tool or form in place of another. With an article, it is about one spot in the work. */
const CHOICE =
  /^use (?!an? |the )\S+(?: \S+)?(?: here)?,? (?:not|instead of|rather than|never) (?!an? |the )\S+(?: \S+)?$/i;

/** Words that limit it to this occasion. Nothing outweighs them. */
const THIS_ONCE = anyOf(
  '\\b(?:this (?:time|once|one|task|change|pr|patch|commit|case)|for now|right now|at the moment|today|tonight|tomorrow|yesterday)\\b',
  '\\b(?:lines? \\d+|typo)\\b',
);

/** Words that point at the work in hand, or that doubt what they say. */
const ABOUT_THIS_WORK = anyOf(
  '^(?:it|its|that|they|there|your)\\b',
  `\\b(?:this|these|those)\\b(?! ${PROJECT})`,
  '\\b(?:above|below|again|forgot|missed|was|were|did|maybe|perhaps|might|could|would|i think|not sure|if)\\b',
  '\\bthe (?:bug|error|problem|issue|failure|crash|fix|mistake)\\b',
);

/** A clause that passes judgement on the words that it starts with. */
const DISOWNS = /\b(?:is|was) (?:(?:bad|wrong|terrible) advice|nonsense|not true|a bad (?:rule|idea))\b/i;

/** What comes before the substance. */
const PREAMBLE =
  /^(?:(?:no|nope|yes|ok|okay|wrong|sorry|thanks|actually|also|btw|fyi|note|nit)[,.:!]+ |(?:actually|please|also|and|but|so|fyi|btw|no(?= we )) |[-*•] )+/i;
const BETWEEN_CLAUSES = /[,;:] | [-–—] | (?:because|since) /;

/** A question about how things are or are done, and not about what to do this once. */
const ASKS_FOR_FACT = /^(?:(?:on|in|to|at|under) )?(?:which|what|where|who|how)\b/i;
const ASKS_FOR_DECISION = /\b(?:should|shall|would|want|like|mean|meant|of the|one)\b/i;

/** A reply that gives nothing, or that only picks from what the question listed. */
const EMPTY_ANSWER = anyOf(
  '^(?:the |option |number )?(?:first|second|third|last|former|latter|other|same|[a-d1-9])(?: one| option)?\\W*$',
  '^(?:yes|no|yep|nope|ok|okay|sure|both|either|neither|none|any)\\b',
  "\\b(?:whatever|whichever|you (?:decide|choose|pick)|up to you|your call|don't (?:know|care|mind)|not sure|no idea|skip|try again)\\b",
);

const OBJECTION =
  /^(?:no|nope|wrong|actually|that's (?:wrong|not))\b|, not \w|\b(?:instead of|rather than|don't|do not)\b/i;

const LEAST_WORDS = 3;
/** A longer sentence is an explanation of the task. */
const LONGEST_SENTENCE = 240;
const LONGEST_BARE_ANSWER = 80;

const withPlainApostrophes = (text: string): string => text.replaceAll('’', "'");

/** The whole sentence, and each of its clauses. "That is wrong, we use pnpm" has one about the work, and one that lasts. */
function clausesOf(sentence: string): string[] {
  const words = withPlainApostrophes(sentence).replace(/[.!]+$/, '');
  return [words, ...words.split(BETWEEN_CLAUSES)].map((clause) => clause.replace(PREAMBLE, ''));
}

function isLastingClause(clause: string): boolean {
  if (DISOWNS.test(clause)) return false;
  if (SAID_TO_LAST.test(clause)) return true;
  return !ABOUT_THIS_WORK.test(clause) && [RULE, CUSTOM, STANDING_FACT, CHOICE].some((form) => form.test(clause));
}

function isLasting({ text, unquoted }: Sentence): boolean {
  const words = text.replace(PREAMBLE, '');
  const isStatement = words.split(' ').length >= LEAST_WORDS && !/\?|:$/.test(unquoted);
  if (!isStatement || words.length > LONGEST_SENTENCE || THIS_ONCE.test(unquoted)) return false;
  return clausesOf(unquoted).some(isLastingClause);
}

/** The sentences of a note that are worth keeping beyond its task, in the owner's words. */
export function lastingSentences(note: string): string[] {
  return ownSentencesOf(note)
    .filter(isLasting)
    .map(({ text }) => text.replace(PREAMBLE, ''));
}

/**
 * For an answer such as "8443", which means nothing without its question. It gives the one sentence that asked, if that
 * asked for a fact and the answer gives one. What else the agent said with it is its own claim, and is left out.
 */
export function lastingQuestion(question: string, answer: string): string | undefined {
  if (mayAskForSecret(question)) return undefined;
  const [asked, another] = sentencesOf(question)
    .map(({ text }) => text)
    .filter((text) => text.endsWith('?'));
  if (!asked || another || asked.length > LONGEST_SENTENCE || answer.length > LONGEST_BARE_ANSWER) return undefined;
  const asksForFact = ASKS_FOR_FACT.test(asked) && !ASKS_FOR_DECISION.test(asked) && !ABOUT_THIS_WORK.test(asked);
  const givesFact = !EMPTY_ANSWER.test(withPlainApostrophes(answer)) && !/[?\n]/.test(answer);
  return asksForFact && givesFact && !THIS_ONCE.test(`${asked} ${answer}`) ? asked : undefined;
}

/** Whether a follow-up sets something right or lays something down, as opposed to asking for the next thing. */
export function isCorrection(request: string): boolean {
  const clauses = ownSentencesOf(request).flatMap(({ unquoted }) => clausesOf(unquoted));
  const laysDown = clauses.some((clause) => SAID_TO_LAST.test(clause) || CUSTOM.test(clause));
  return laysDown || OBJECTION.test(withPlainApostrophes(request));
}
