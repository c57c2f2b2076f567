/**
 * Reads "add milk to my shopping list", "append X to notes.md" and "save that as report.md". The same verbs open many
 * requests for a coding agent, so a request is claimed only if it gives the very words to write, for a list or for notes.
 */
import type { FileInput } from '../../schemas/index.ts';
import { anyOf, POLITE } from '../shared/wording.ts';

const VERB = /^(add|append|put|stick|pop|save|store|write|jot|note)(?: (?:up|down))?(?=[\s:])/i;
const PREPOSITION = /\s(to the (?:end|bottom) of|at the (?:end|bottom) of|to|onto|on|into|in|as)\s/gi;
const CLOSING = new RegExp(`(?:,? ${anyOf(`${POLITE} too as_well for_me`)}){0,3}[.!?]{0,3}$`, 'i');
const QUOTED = /^(?:"([^"]+)"|“([^”]+)”|‘([^’]+)’|`([^`]+)`|'((?:[^']|\b'\b)+)')$/;
const EARLIER_ANSWER =
  /^(?:all (?:of )?)?(?:that|this|it|(?:that|this|the|your) (?:last )?(?:answer|result|reply|summary))(?: up| down)?$/i;
const LONGEST_TARGET = 200;

const FILE = /^(?:(?:my|the|our|a)(?: new)? )?(?:file (?:called |named )?)?(\S+|["'`“‘].+["'`”’])(?: file)?$/i;
const TEXT_EXTENSION = /\.(?:md|markdown|txt|text|org|rst|log|csv)$/i;
/** These are part of a project, and a change to one is a coding agent's work. */
const PROJECT_FILE =
  /(?:^|\/)(?:readme|changelog|changes|contributing|licen[sc]e|security|agents|claude|requirements|constraints|cmakelists|robots)\b[^/]*$/i;
const LIST =
  /^(?:(my|our|the) )?((?:[\p{L}\p{N}'’-]+ ){0,3}\p{L}*-?list|groceries|shopping|to-?dos?|notes|ideas|journal|diary)$/iu;
/** The names of lists and notes that people keep for themselves. */
const PERSONAL =
  /(?:\b|_)(?:shopping|grocer(?:y|ies)|to[- ]?dos?|packing|reading|wish|bucket|guests?|gifts?|christmas|chores|errands|books|movies|films|notes|ideas|journal|diary|inbox)(?:list)?(?:\b|_)/i;
const TECHNICAL_LIST =
  /\b(?:\w*ignore|allow|deny|block|white|black|exclu\w+|include|skip|linked|array|dependenc\w+|imports?|exports?|param\w*|arguments?|options?|dropdown|users?|release)[- ]?(?:list|notes)/i;
const PROGRAMMING =
  /\b(?:tests?|logic|support|buttons?|pagination|sorting|filter(?:ing)?|search|validation|endpoints?|field|column|checkbox(?:es)?|component|feature|functions?|method|handling|caching|mode|animations?|icons?|styl\w+|scroll\w*|drag|api|ability|option)\b/i;
/** Words that describe a text for someone to compose, and are not that text. */
const DESCRIPTION =
  /^(?:(?:an?|the|some|more) (?:\S+ ){0,2})?(?:sections?|paragraphs?|chapter|headings?|header|table|summary|examples?|docs|documentation|instructions|description|explanation|overview|introduction|newline|output|contents|results?|(?:note|line|entry|list|link|item|sentence)s? (?:about|on|for|of|to|that|\w+ing))\b|^(?:everything|what|whatever|all|today['’]s) /i;
/** On these lists, "eggs and bread" is two items. On others, "call Bob and ask" is one. */
const LIST_OF_THINGS = /shopping|grocer|packing/i;
const ITEM_SEPARATOR =
  /,\s(?:and\s)?|\s(?:and|&)\s(?!(?<=\b(?:mac|macaroni|half|salt|sweet|fish) \S+ )(?:cheese|half|vinegar|sour|chips)\b)/i;
const TIME_AFTER_LIST =
  /(?<=\blist),? (?:(?:for|by|at|on|in|next|this|every) ){0,2}(?:\w*day|tonight|tomorrow|later|week|month|morning|evening|\d).{0,30}$/i;

/** A request, split into its parts. */
interface Sentence {
  verb: string;
  /** What is to be written, as it was typed. */
  object: string;
  /** In lower case, as is `verb`. */
  preposition: string;
  target: Target;
  /** The object stands after a colon, so it is the very words. */
  isDictated: boolean;
}

interface Target {
  input: Pick<FileInput, 'path' | 'list'>;
  name: string;
  /** The request says "my" or "our". */
  isOwn: boolean;
}

export const unquote = (text: string): string | undefined => QUOTED.exec(text)?.slice(1).find(Boolean);

function parseTarget(typed: string): Target | undefined {
  if (typed.length > LONGEST_TARGET) return undefined;
  const words = typed.trim().replace(CLOSING, '');
  const isOwn = /^(?:my|our) /i.test(words);
  const [, file = ''] = FILE.exec(words) ?? [];
  const path = unquote(file) ?? file;
  if (TEXT_EXTENSION.test(path)) return PROJECT_FILE.test(path) ? undefined : { input: { path }, name: path, isOwn };
  const [, , list] = LIST.exec(words) ?? [];
  // Such a word shows that the list's name starts later in the sentence.
  if (!list || /(?:^| )(?:my|our|the|an?|on|in|to(?! do)) /i.test(list) || TECHNICAL_LIST.test(list)) return undefined;
  return { input: { list }, name: list, isOwn };
}

/** "add to my shopping list: milk". The object may also start on the next line. */
function parseDictation(verb: string, rest: string): Sentence | undefined {
  const opening = /^ (?:(?:this|these|the following) )?(?:to|onto|on|into|in) ([^:\n]+):(?=\s|$)/i.exec(rest);
  const [matched = '', words = ''] = opening ?? [];
  const target = parseTarget(words);
  return target && { verb, object: rest.slice(matched.length).trim(), preposition: 'to', target, isDictated: true };
}

function parseSentence(request: string): Sentence | undefined {
  const [opening, verb] = VERB.exec(request) ?? [];
  if (!opening || !verb) return undefined;
  const rest = request.slice(opening.length).trimEnd();
  const dictation = parseDictation(verb.toLowerCase(), rest);
  if (dictation) return dictation;
  for (const { 0: matched, 1: preposition = '', index } of rest.matchAll(PREPOSITION)) {
    const target = parseTarget(rest.slice(index + matched.length));
    const object = rest.slice(0, index).trim();
    if (target && object)
      return { verb: verb.toLowerCase(), object, preposition: preposition.toLowerCase(), target, isDictated: false };
  }
  return undefined;
}

/** Undefined unless the text consists of quotations, such as `"eggs" and "bread"`. */
function quotationsIn(text: string): string[] | undefined {
  const pieces = text.split(/(?<=["'”’`])(?:,? and |, )(?=["'“‘`])/).map(unquote);
  return pieces.every((piece) => piece !== undefined) ? pieces : undefined;
}

/** For an object that is not quoted. */
function isLiteral({ verb, object, target }: Sentence): boolean {
  const isPersonal = PERSONAL.test(target.name);
  const isPlacing = /^(?:put|stick|pop|jot|note)$/.test(verb);
  if (target.input.path) {
    if (DESCRIPTION.test(object) || /^(?:write|save|store)$/.test(verb)) return false;
    return verb === 'append' || isPersonal || /list|tasks/i.test(target.name);
  }
  if (!/list$/i.test(target.name) && DESCRIPTION.test(object)) return false;
  const isOwn = target.isOwn || isPlacing;
  if (isOwn && isPersonal) return true;
  return (isOwn || isPersonal) && !PROGRAMMING.test(object);
}

/** `name` is that of the list, or of its file. Quotes keep an item whole. */
export function itemsIn(text: string, name: string): string[] {
  const quotations = quotationsIn(text);
  if (quotations) return quotations.flatMap((quotation) => quotation.split(/\n+/));
  const lines = text.split('\n').map((line) => line.replace(/^\s*[-*•]\s/, ''));
  const items = LIST_OF_THINGS.test(name) ? lines.flatMap((line) => line.split(ITEM_SEPARATOR)) : lines;
  return items.map((item) => item.trim()).filter(Boolean);
}

/** For "save that as report.md" and "add it to my notes". */
function inputForAnswer(sentence: Sentence): FileInput | undefined {
  const { target, preposition } = sentence;
  if (target.input.list && (preposition === 'as' || !isLiteral(sentence))) return undefined;
  return { ...target.input, answer: preposition === 'as' ? 'replace' : 'append' };
}

function inputForWords(sentence: Sentence): FileInput | undefined {
  const { verb, object, preposition, target, isDictated } = sentence;
  const quotations = quotationsIn(object);
  const isForOwner = Boolean(target.input.path) || target.isOwn || PERSONAL.test(target.name);
  const isClaimed = quotations || isDictated ? isForOwner : isLiteral(sentence);
  if (!isClaimed || preposition === 'as') return undefined;
  if (!object) return target.input;

  const isProse = /^(?:append|write|save|store)$/.test(verb) && target.input.path;
  if (isProse) return { ...target.input, line: quotations?.join('\n') ?? object };
  return { ...target.input, items: itemsIn(object, target.name) };
}

function inputFor(sentence: Sentence): FileInput | undefined {
  const meansAnswer = !sentence.isDictated && EARLIER_ANSWER.test(sentence.object);
  return meansAnswer ? inputForAnswer(sentence) : inputForWords(sentence);
}

/** As in "add milk to my shopping list and bread to my todo list", where the first list is not part of an item. */
function namesSecondTarget({ object, isDictated }: Sentence): boolean {
  if (isDictated || quotationsIn(object)) return false;
  return [...object.matchAll(PREPOSITION)].some(({ 0: matched, index }) => {
    const following = object.slice(index + matched.length, index + LONGEST_TARGET);
    const [words = '', ...more] = following.split(/,| (?:and|then|plus|&)(?: |$)/i);
    const target = more.length ? parseTarget(words) : undefined;
    return target !== undefined && (target.input.path !== undefined || target.isOwn || /list$/i.test(target.name));
  });
}

export function understand(request: string): { input: FileInput } | undefined {
  const sentence = parseSentence(request);
  const input = sentence && !namesSecondTarget(sentence) ? inputFor(sentence) : undefined;
  return input && { input };
}

/** One that also gives a time or a second file is claimed but not understood, so that it is refused and no agent gets it. */
export function isWriteRequest(firstLine: string): boolean {
  const sentences = [firstLine, firstLine.replace(TIME_AFTER_LIST, '')].map(parseSentence);
  return sentences.some((sentence) => sentence && inputFor(sentence));
}
