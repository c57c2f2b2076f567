/**
 * The `.env` format. Quoting follows the dotenv package, which is not used itself because it skips a bad line in silence
 * and cuts `pass#word` at the `#`. No error shows a line: it may hold a secret.
 */
import { decodeText } from '../../schemas/text.ts';
import { type LoopError, usageError } from '../base/errors.ts';
import type { Env } from '../base/programs.ts';
import { findDamage, lineAt } from './damage.ts';

export interface Assignment {
  name: string;
  value: string;
  /** The offset of the name. */
  start: number;
  /** The offset of the end of the value's last line. */
  end: number;
}

type Value = Pick<Assignment, 'value' | 'end'>;

const BLANK_OR_COMMENT = /[^\S\n]*(?:#|\n|$)/y;
const NAME = /([^\S\n]*(?:export[^\S\n]+)?)([\w.-]+)(?:[^\S\n]*=|:(?=[^\S\n]))/y;
const CURLY_QUOTED = /^[“‘](.*)[”’][ \t]*(?:#.*)?$/s;
const QUOTES = ['"', "'", '`'];
const ESCAPED: Record<string, string> = { n: '\n', r: '\r' };

function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}

function endOfLine(text: string, offset: number): number {
  const end = text.indexOf('\n', offset);
  return end < 0 ? text.length : end;
}

/** Only double quotes have escapes. */
function unquote(quoted: string): string {
  const inner = quoted.slice(1, -1);
  if (!quoted.startsWith('"')) return inner;
  return inner.replace(/\\([nr"\\$])/g, (_, letter: string) => ESCAPED[letter] ?? letter);
}

/** The offset of the quote that closes the one at `opening`. Undefined if there is none, or if more text follows it. */
function findClosingQuote(text: string, opening: number): number | undefined {
  const quote = text[opening];
  for (let offset = opening + 1; offset < text.length; offset++) {
    if (quote === '"' && text[offset] === '\\') {
      offset++;
      continue;
    }
    if (text[offset] !== quote) continue;
    if (matchAt(BLANK_OR_COMMENT, text, offset + 1)) return offset;
    if (text[offset - 1] !== '\\') return undefined;
  }
  return undefined;
}

/** Null if it opens a quote that is not closed. */
function readValue(text: string, start: number): Value | null {
  const end = endOfLine(text, start);
  const line = text.slice(start, end);
  const trimmed = line.trimStart();
  const first = trimmed.charAt(0);
  const bare = line.replace(/\s#.*/s, '').trim();
  if (!QUOTES.includes(first)) return { value: CURLY_QUOTED.exec(trimmed)?.[1] ?? bare, end };

  const opening = end - trimmed.length;
  const closing = findClosingQuote(text, opening);
  if (closing !== undefined) return { value: unquote(text.slice(opening, closing + 1)), end: endOfLine(text, closing) };
  // Quotes around the whole line may hold more of their own kind, as in 'it's'.
  if (bare.length > 1 && bare.endsWith(first)) return { value: unquote(bare), end };
  // A password may well start with a backtick.
  return first === '`' ? { value: bare, end } : null;
}

function readAssignment(text: string, start: number): Assignment | null {
  const match = matchAt(NAME, text, start);
  if (!match) return null;
  const [whole, prefix = '', name = ''] = match;
  const value = readValue(text, start + whole.length);
  if (!value) return null;
  return { name, start: start + prefix.length, ...value };
}

const BAD_LINE = {
  message: 'this is not NAME=value, or a quote is not closed.',
  hint: 'Write it as NAME=value or NAME="value", or start the line with #.',
};

/** In the file's order, with offsets into `decodeText(bytes)`. Variables in values are not expanded. */
export function assignmentsIn(bytes: Uint8Array, file: string): Assignment[] {
  const text = decodeText(bytes);
  const errorAt = (offset: number, { message, hint }: typeof BAD_LINE): LoopError =>
    usageError('bad_config', `${file}:${lineAt(text, offset)}: ${message}`, hint);
  // A zero byte spoils the whole file. Other damage does no harm in a comment, so it is looked for in each value.
  const damage = findDamage(text, bytes);
  if (damage && text.includes('\0')) throw errorAt(damage.offset, damage);

  const assignments: Assignment[] = [];
  let offset = 0;
  while (offset < text.length) {
    if (matchAt(BLANK_OR_COMMENT, text, offset)) {
      offset = endOfLine(text, offset) + 1;
      continue;
    }
    const assignment = readAssignment(text, offset);
    if (!assignment) throw errorAt(offset, BAD_LINE);
    if (damage && assignment.value.includes('\ufffd')) throw errorAt(offset, damage);
    assignments.push(assignment);
    offset = assignment.end + 1;
  }
  return assignments;
}

export function parseEnv(bytes: Uint8Array, file: string): Env {
  return Object.fromEntries(assignmentsIn(bytes, file).map(({ name, value }) => [name, value]));
}

/** Single quotes come first, because dotenv and shells also read them back unchanged. */
export function quoteValue(value: string): string {
  if (/^[\w:,./@+=-]*$/.test(value)) return value;
  if (!/['\n\r]/.test(value)) return `'${value}'`;
  const escaped = value.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n').replaceAll('\r', '\\r');
  return `"${escaped}"`;
}
