/**
 * Writing to stdout and stderr. Node makes `process.stdout` and `process.stderr` on first use, which takes a tenth of
 * a short command's time, so this uses the file descriptors where it can.
 */

import { fstatSync, writeSync } from 'node:fs';
import { printable, systemCode } from '../../agents/api/basics.ts';
import { revealInvisible } from '../../schemas/invisible.ts';

const STYLE_CODES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 };
const DESCRIPTORS = { stdout: 1, stderr: 2 };

export type Style = keyof typeof STYLE_CODES;
export type Output = keyof typeof DESCRIPTORS;

const knownTerminals: Partial<Record<Output, boolean>> = {};

export function isTerminal(output: Output): boolean {
  knownTerminals[output] ??=
    fstatSync(DESCRIPTORS[output]).isCharacterDevice() && process[output].isTTY === true && process.env.TERM !== 'dumb';
  return knownTerminals[output];
}

/** Fails the command, unless the reader has only closed the pipe early, as `head` does. */
export function reportLostOutput(error: unknown): void {
  if (systemCode(error) !== 'EPIPE') process.exitCode = 1;
}

/** Outputs whose pipe has been full. Their text is queued in the stream, so all later text must go there too. */
const streamed = new Set<Output>();

export function print(output: Output, text: string): void {
  let rest = Buffer.from(text);
  try {
    while (rest.length && !streamed.has(output)) {
      const written = writeSync(DESCRIPTORS[output], rest);
      rest = rest.subarray(written);
    }
  } catch (error) {
    if (systemCode(error) !== 'EAGAIN') {
      reportLostOutput(error);
      return;
    }
    streamed.add(output);
    process[output].on('error', reportLostOutput);
  }
  if (rest.length) process[output].write(rest);
}

/** Ends the text with a newline if it has none. An empty text prints nothing. */
export function printLine(output: Output, text: string): void {
  if (text) print(output, text.endsWith('\n') ? text : `${text}\n`);
}

/** One value, as `--json` prints it. The caller has redacted it. */
export const printJson = (value: unknown): void => printLine('stdout', printable(JSON.stringify(value, null, 2)));

function applyStyle(output: Output, style: Style, text: string): string {
  if (!text || !isTerminal(output) || process.env.NO_COLOR) return text;
  return `\x1b[${STYLE_CODES[style]}m${text}\x1b[0m`;
}

export const paint = (style: Style, text: string): string => applyStyle('stdout', style, text);

export const stderrPaint = (style: Style, text: string): string => applyStyle('stderr', style, text);

const copyWithStrings = <Value>(value: Value, change: (text: string) => string): Value =>
  JSON.parse(JSON.stringify(value), (_key, part) => (typeof part === 'string' ? change(part) : part));

/** A deep copy in which no string can send control codes to a terminal. */
export const printableCopy = <Value>(value: Value): Value => copyWithStrings(value, printable);

/** A deep copy in which each invisible character is written as its code. */
export const revealedCopy = <Value>(value: Value): Value => copyWithStrings(value, revealInvisible);
