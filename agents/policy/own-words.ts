/** Tells a writer's own words from the text that they quote or paste. Where that is unclear, the text is left out. */

import { anyOf } from './any-of.ts';

export interface Sentence {
  text: string;
  /** The same, with what is between quotation marks blanked out. */
  unquoted: string;
}

/** A longer note is read only this far. */
const LONGEST_NOTE = 4000;

/** Such a block has a clear end, so a colon that leads to it leads to nothing more. */
const FENCED = /(?::\s*)?(```|~~~|""")[\s\S]*?(?:\1|$)/g;
const QUOTED_OR_INDENTED = /(?::\s*\n)?^(?:[ \t]*>|(?: {4}|\t)(?![ \t]*(?:[-*•]|\d+\.) )(?=[ \t]*\S)).*$/gm;

/** A double quotation mark that is not closed quotes all the rest. A single one may be an apostrophe. */
const QUOTATION = /(?<!\w)["“„«][^"“”»]*["“”»]?|(?<!\w)['‘](?:[^'’]|['’](?=\w))*['’](?!\w)|`[^`]*`/g;

/** How a line of a program's output starts. */
const OUTPUT = anyOf(
  '^(?:\\w+ )?[\\w.]*(?:error|exception|warning|fatal|panic)(?:\\[\\w+\\]| [a-z]*\\d+)?:',
  '^npm (?:err|warn)|^traceback \\(|^\\[(?:error|warn\\w*|info|debug)\\]',
  '^\\S+\\.\\w+[:(]\\d+(?:[:,]\\d+)?\\)?:',
  '^\\[?(?:\\d{4}-\\d\\d-\\d\\d[t ])?\\d\\d:\\d\\d:\\d\\d',
  '^(?:\\$|@@|#|//|[✕✗×]) (?!rules|conventions)|^e {3}',
);
/** A log level in capitals, or a program that gives its name before its complaint. */
const LABELLED_OUTPUT =
  /^(?:ERROR|WARN|INFO|DEBUG|FATAL|FAIL(?:ED)?)\b|^(?!no:|note:|nit:|rule:)[a-z][\w./-]*: .*\bmust be\b/;

/** After these, the rest of the paragraph is someone else's text, or text that is to be worked on. */
const CITES = anyOf(
  '(?<!\\b(?:i|we) (?:\\w+ )?)\\b(?:says?|said|reads|writes|wrote|states|claims?|claimed|prints|printed|shows|told me)[,:] ',
  '\\b(?:says|said|wrote|claims|claimed|according to)(?<!\\b(?:i|we) (?:\\w+ )?\\w+) [^.:]*: ',
  '\\b(?:sentences?|lines?|paragraph|text|comment|message|heading|wording|output|log|\\w*error|warning|readme|get|got): ',
  '\\b(?:fail|crash|die|exit|error|end|start|stop|replace)\\w* (?:[^.:]* )?with: ',
  '(?:^|[.!,] )(?:please )?(?:remove|delete|drop|replace|reword|rewrite|translate|add|insert|write|put|ignore) (?:this|these|the following|from|to)\\b(?:[^.:]|\\.\\w)*: ',
);

/** All of a sentence that ends in a colon and leads to the writer's own rules. */
const INTRODUCES_RULES = new RegExp(
  '^(?:\\W|\\b(?:no|and|also|please|here|are|is|a|few|some|one|two|three|more|my|our|the|these|follow|house|ground|general|' +
    'standing|project|team|repo|this|in|for|to|next|time|things?|that)\\b)*' +
    '(?:rules?|conventions?|polic(?:y|ies)|guidelines|reminders?|corrections?|remember|(?:keep|bear) in mind|from now on|' +
    'going forward|future|next time|notes?|important|(?:few|two|three) things)' +
    '(?: (?:for|in|of|to|this|these|the|our|repo|repository|project|team|here|future|follow|remember|next|time))*\\W*$',
  'i',
);

const BETWEEN_SENTENCES = /(?<=[.!?])(?<!\b(?:e\.g|i\.e|vs)\.)\s+/g;

/** It keeps the length, so that a place in the result is the same place in the text. A quoted word or path stays. */
function blankQuotations(text: string): string {
  const blank = (quotation: string, start: number): string => {
    if (!/\s/.test(quotation)) return quotation;
    const endsSentence = /[.!?].$/.test(quotation) && /^\s+[A-Z]/.test(text.slice(start + quotation.length));
    return `\`${'_'.repeat(quotation.length - 2)}${endsSentence ? '.' : '`'}`;
  };
  return text.replace(QUOTATION, blank);
}

function slice({ text, unquoted }: Sentence, start: number, end?: number): Sentence {
  return { text: text.slice(start, end), unquoted: unquoted.slice(start, end) };
}

function split(whole: Sentence, separator: RegExp): Sentence[] {
  const pieces: Sentence[] = [];
  let start = 0;
  for (const match of whole.unquoted.matchAll(separator)) {
    pieces.push(slice(whole, start, match.index));
    start = match.index + match[0].length;
  }
  return [...pieces, slice(whole, start)];
}

/** Without the sentence that the limit cuts. */
function startOf(note: string): string {
  if (note.length <= LONGEST_NOTE) return note;
  const start = note.slice(0, LONGEST_NOTE);
  return start.slice(0, [...start.matchAll(/(?<=[.!?])\s|\n/g)].at(-1)?.index ?? 0);
}

function linesOf(note: string): Sentence[] {
  const text = startOf(note).replace(FENCED, '\n').replace(QUOTED_OR_INDENTED, '\n');
  return split({ text, unquoted: blankQuotations(text) }, /\n/g);
}

function sentencesInLine(line: Sentence): Sentence[] {
  const tidy = (words: string): string => words.replace(/\s+/g, ' ').trim();
  return split(line, BETWEEN_SENTENCES)
    .map(({ text, unquoted }) => ({ text: tidy(text), unquoted: tidy(unquoted) }))
    .filter(({ text }) => text);
}

/** All the sentences that are outside blocks of code and of quoted lines. */
export const sentencesOf = (note: string): Sentence[] => linesOf(note).flatMap(sentencesInLine);

const isOutput = ({ unquoted }: Sentence): boolean =>
  [OUTPUT, LABELLED_OUTPUT].some((form) => form.test(unquoted.trim()));

type Place = 'own words' | 'after a colon' | 'pasted';

const cites = ({ unquoted }: Sentence): boolean => CITES.test(unquoted);

/** Where the line that follows these sentences of the writer's own is. */
function placeAfter(sentences: Sentence[]): Place {
  const last = sentences.at(-1)?.unquoted ?? '';
  if (/:\**$/.test(last) && !INTRODUCES_RULES.test(last)) return 'after a colon';
  return sentences.some(cites) ? 'pasted' : 'own words';
}

function beforeCiting(sentences: Sentence[]): Sentence[] {
  const index = sentences.findIndex(cites);
  return index < 0 ? sentences : sentences.slice(0, index);
}

/** Pasted output ends at an empty line. Other text that a colon leads to has no sure end, so it takes all the rest. */
export function ownSentencesOf(note: string): Sentence[] {
  const own: Sentence[] = [];
  let place: Place = 'own words';
  for (const line of linesOf(note)) {
    const sentences = sentencesInLine(line);
    if (!sentences.length) {
      if (place === 'pasted') place = 'own words';
    } else if (place === 'pasted' || isOutput(line)) {
      place = 'pasted';
    } else if (place === 'after a colon') {
      break;
    } else {
      own.push(...beforeCiting(sentences));
      place = placeAfter(sentences);
    }
  }
  return own;
}
