/** Finds JSON in a model's reply, which may also hold prose, code fences and reasoning. */
import { loadPackage } from './lazy.ts';
import { runWithinLimit } from './time-limit.ts';

const LONGEST_SEARCHED = 1_000_000;
/** jsonrepair takes quadratic time on a value with many faults. */
const REPAIR_LIMIT_MS = 1000;

/** The lookbehind keeps the search linear: an unclosed string would be read again from each escaped quote in it. */
const STRING = /(?<!\\)"[^"\\]*(?:\\.[^"\\]*)*"/s;
const COMMENT = /\/\/[^\n]*|\/\*.*?(?:\*\/|$)/s;
const STRING_OR_BRACKET = new RegExp(String.raw`${STRING.source}|[[\]{}]`, 'gs');
const STRING_OR_FILLER = new RegExp(String.raw`(${STRING.source})|${COMMENT.source}|[\s,]`, 'gs');

/** The position after the bracket that closes the one at `start`. Undefined if it is never closed. */
function findEndOfValue(text: string, start: number): number | undefined {
  const tokens = STRING_OR_BRACKET;
  tokens.lastIndex = start;
  let depth = 0;
  for (let match = tokens.exec(text); match; match = tokens.exec(text)) {
    const [token] = match;
    if (token === '[' || token === '{') depth++;
    if (token === ']' || token === '}') depth--;
    if (depth === 0) return tokens.lastIndex;
  }
  return undefined;
}

/** The outermost bracketed parts that start like JSON. It stops at one that is never closed. */
function findBracketedValues(text: string): string[] {
  const values: string[] = [];
  const opening = /\{\s*["}]|\[\s*[-\d"[{\]tfn]/g;
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    const end = findEndOfValue(text, match.index);
    if (end === undefined) break;
    values.push(text.slice(match.index, end));
    opening.lastIndex = end;
  }
  return values;
}

const isOneBracketedValue = (text: string): boolean => /^[[{]/.test(text) && findEndOfValue(text, 0) === text.length;

/** Undefined if the text is not valid JSON. */
function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The text without what a repair may change: commas, comments, spacing, and how a string writes a line break. */
const contentOf = (text: string): string => text.replace(STRING_OR_FILLER, '$1').replaceAll('\n', '\\n');

/**
 * A repair that changes the content is refused. jsonrepair would close a string that was cut short, drop an ellipsis
 * or a backslash, and read the prose `[see above]` as a list of one string.
 */
function repairJson(text: string, jsonrepair: (text: string) => string): string | undefined {
  try {
    const repaired = jsonrepair(text);
    return contentOf(repaired) === contentOf(text) ? repaired : undefined;
  } catch {
    return undefined;
  }
}

/** Maps each text to its repair, if it has one. Empty if repairing them all takes too long. */
function repairEach(texts: string[]): Map<string, string | undefined> {
  if (!texts.length) return new Map();
  const { jsonrepair } = loadPackage<typeof import('jsonrepair')>('jsonrepair');
  const repairs = runWithinLimit(REPAIR_LIMIT_MS, () => {
    return new Map(texts.map((text) => [text, repairJson(text, jsonrepair)]));
  });
  return repairs?.value ?? new Map();
}

/** The values of those texts that are valid JSON, or can be repaired. */
function parseEach(texts: string[]): unknown[] {
  const faulty = texts.filter((text) => parseJson(text) === undefined && isOneBracketedValue(text));
  const repairs = repairEach(faulty);
  return texts.map((text) => parseJson(repairs.get(text) ?? text)).filter((value) => value !== undefined);
}

export const withoutReasoning = (reply: string): string =>
  reply.replace(/^[\s\S]*<\/(think|thinking|reasoning)>|<(think|thinking|reasoning)>[\s\S]*$/gi, '');

/** Each complete JSON value in a reply, the last first. A value that was cut short is left out, with all inside it. */
export function jsonValuesIn(reply: string): unknown[] {
  const wholeReply = parseEach([reply.trim()]);
  if (wholeReply.length) return wholeReply;
  const text = withoutReasoning(reply).slice(0, LONGEST_SEARCHED);
  const unfenced = text.trim().replace(/^```\w*|```$/g, '');
  return parseEach([unfenced.trim(), ...findBracketedValues(text)]).reverse();
}
