/**
 * Runs a JavaScript regular expression on RE2, which never backtracks.
 *
 * The two disagree on what `\s`, `.`, many escapes and the `i` flag match, and re2js's own translation leaves that as
 * it is. So JavaScript is asked which of the text's characters each atom matches, and RE2 is given that list.
 */
import type { RE2JS } from 're2js';
import { loadPackage } from './lazy.ts';

export interface LinearPattern {
  test(text: string): boolean;
  /** Removes every match. Absent if the pattern is not global, or if RE2 might end a match somewhere else. */
  remove?(text: string): string;
}

const SUPPORTED_FLAGS = /^([gims]*|u)$/;
const REPEAT = String.raw`(?:[*+?]|\{\d+(?:,\d*)?\})\??`;
const GROUP_OPENING = String.raw`\((?:\?(?:<[=!]|<[^>]+>|.))?`;
const CLASS = String.raw`\[(?:[^\]\\]|\\.)*\]`;
const ESCAPE = String.raw`\\(?:x[\da-fA-F]{2}|u[\da-fA-F]{4}|c[a-zA-Z]|0\d|.)`;
const UNICODE_ESCAPE = String.raw`\\[upP]\{[^}]+\}|\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w`;
const TOKEN = new RegExp([REPEAT, GROUP_OPENING, CLASS, ESCAPE, '.'].join('|'), 'gs');
const UNICODE_TOKEN = new RegExp(`${UNICODE_ESCAPE}|${TOKEN.source}`, 'gsu');
const IS_REPEAT = new RegExp(`^${REPEAT}$`);
/** Backreferences, the old escapes that look like them, lookaheads, and groups that change the flags. */
const UNSUPPORTED = /^(\\([1-9kc]|0\d)|\(\?[^:<])$/;
const ASSERTIONS = ['^', '$', '\\b', '\\B'];
const LOOKBEHINDS = ['(?<=', '(?<!'];
const NO_CHARACTER = String.raw`[^\x00-\x{10ffff}]`;

/**
 * Without the `u` flag each half of an emoji is a character. RE2 would join them, so each is moved to a private-use
 * code point.
 */
const STAND_IN_OFFSET = 0xf0000;
const withStandIns = (text: string): string =>
  text.replace(/[\ud800-\udfff]/g, (half) => String.fromCodePoint(half.charCodeAt(0) + STAND_IN_OFFSET));
const withoutStandIns = (text: string): string =>
  text.replace(/[\u{fd800}-\u{fdfff}]/gu, (standIn) =>
    String.fromCharCode((standIn.codePointAt(0) ?? 0) - STAND_IN_OFFSET),
  );

/** Call this before `compileLinear` is run under a time limit, which could leave the library half loaded. */
export function loadLinearEngine(): typeof RE2JS {
  return loadPackage<typeof import('re2js')>('re2js').RE2JS;
}

/**
 * Whether a repeated group can match the empty string. The engines may then end a match at different places: after an
 * empty repetition, JavaScript tries the group's other ways to match, and RE2 moves on.
 */
function repeatsEmptyGroup(tokens: string[]): boolean {
  const openings: number[] = [];
  for (const [index, token] of tokens.entries()) {
    if (token.startsWith('(')) openings.push(index);
    if (token !== ')') continue;
    const group = tokens.slice(openings.pop(), index + 1);
    if (!IS_REPEAT.test(tokens[index + 1] ?? '')) continue;
    if (group.some((each) => LOOKBEHINDS.includes(each))) return true;
    const withoutAssertions = group.map((each) => (ASSERTIONS.includes(each) ? '(?:)' : each));
    if (new RegExp(withoutAssertions.join('')).test('')) return true;
  }
  return false;
}

function translateToken(token: string, translateAtom: (atom: string) => string): string {
  if ([...ASSERTIONS, ...LOOKBEHINDS, '|', ')'].includes(token)) return token;
  if (token.startsWith('(')) return '(?:';
  // RE2 takes a count with a leading zero for plain text.
  if (IS_REPEAT.test(token)) return token.replace(/\d+/g, (count) => String(Number(count)));
  return translateAtom(token);
}

/** The result holds for texts made of the characters in `sample`. Undefined if RE2 cannot give the same answers. */
export function compileLinear(pattern: RegExp, sample: string): LinearPattern | undefined {
  const tokens: string[] = pattern.source.match(pattern.unicode ? UNICODE_TOKEN : TOKEN) ?? [];
  if (!SUPPORTED_FLAGS.test(pattern.flags) || tokens.some((token) => UNSUPPORTED.test(token))) return undefined;
  // To RE2, only \n ends a line.
  const looksForLineEnds = pattern.multiline && (tokens.includes('^') || tokens.includes('$'));
  if (looksForLineEnds && /[\r\u2028\u2029]/.test(sample)) return undefined;

  const encode = pattern.unicode ? (text: string): string => text : withStandIns;
  const alphabet = [...new Set(pattern.unicode ? sample : sample.split(''))];
  const translateAtom = (atom: string): string => {
    const matcher = new RegExp(atom, pattern.flags.replace('g', ''));
    const matching = alphabet.filter((character) => matcher.test(character));
    const escapes = matching.map((character) => `\\x{${encode(character).codePointAt(0)?.toString(16)}}`);
    return escapes.length ? `[${escapes.join('')}]` : NO_CHARACTER;
  };
  const source = tokens.map((token) => translateToken(token, translateAtom)).join('');

  const engine = loadLinearEngine();
  const multiline = pattern.multiline ? engine.MULTILINE : 0;
  let compiled: RE2JS;
  try {
    compiled = engine.compile(source, engine.LOOKBEHINDS | multiline);
  } catch {
    // RE2 has limits of its own, such as 1,000 on a count.
    return undefined;
  }
  const test = (text: string): boolean => compiled.test(encode(text));
  if (!pattern.global || repeatsEmptyGroup(tokens)) return { test };
  return { test, remove: (text) => withoutStandIns(compiled.matcher(encode(text)).replaceAll('')) };
}
