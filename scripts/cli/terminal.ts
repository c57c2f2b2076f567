import { fstatSync, writeSync } from 'node:fs';
import { systemCode } from '../../agents/base/errors.ts';
import { oneLine, printable } from '../../agents/base/text.ts';
import { uptime } from '../../agents/base/time.ts';

const CODES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 };

export type Style = keyof typeof CODES;

export type Output = 'stdout' | 'stderr';

const DESCRIPTORS = { stdout: 1, stderr: 2 };

const terminals: Partial<Record<Output, boolean>> = {};

/** Node makes these streams on first use, at a tenth of a short command's time, so they are avoided where they can be. */
function isTerminal(output: Output): boolean {
  terminals[output] ??=
    fstatSync(DESCRIPTORS[output]).isCharacterDevice() && process[output].isTTY === true && process.env.TERM !== 'dumb';
  return terminals[output];
}

const streamed = new Set<Output>();

/** A reader that has gone, as `head` does, is no failure. */
export function reportLostOutput(error: unknown): void {
  if (systemCode(error) !== 'EPIPE') process.exitCode = 1;
}

export function print(output: Output, text: string): void {
  let rest = Buffer.from(text);
  try {
    while (rest.length && !streamed.has(output)) rest = rest.subarray(writeSync(DESCRIPTORS[output], rest));
  } catch (error) {
    if (systemCode(error) !== 'EAGAIN') {
      reportLostOutput(error);
      return;
    }
    // A pipe that is full needs the stream, and all that follows must queue behind it.
    streamed.add(output);
    process[output].on('error', reportLostOutput);
  }
  if (rest.length) process[output].write(rest);
}

const painter =
  (output: Output): ((style: Style, text: string) => string) =>
  (style, text) =>
    text && isTerminal(output) && !process.env.NO_COLOR ? `\x1b[${CODES[style]}m${text}\x1b[0m` : text;

export const paint = painter('stdout');
export const stderrPaint = painter('stderr');

/** A copy whose every string is safe to print. */
export const harmless = <Value>(value: Value): Value =>
  JSON.parse(JSON.stringify(value), (_key, part) => (typeof part === 'string' ? printable(part) : part));

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are the codes that `paint` adds
const widthOf = (cell: string): number => cell.replace(/\x1b\[\d+m/g, '').length;

export function table(rows: string[][]): string {
  const widths: number[] = [];
  for (const row of rows)
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, widthOf(cell));
  const pad = (cell: string, column: number): string => cell + ' '.repeat((widths[column] ?? 0) - widthOf(cell));
  return rows.map((row) => row.map(pad).join('  ').trimEnd()).join('\n');
}

export const indent = (text: string, by = '  '): string => text.replace(/^(?=.)/gm, by);

export const lines = (...parts: (string | false | null | undefined | 0)[]): string => parts.filter(Boolean).join('\n');

export const paragraphs = (...parts: (string | false | null | undefined | 0)[]): string =>
  parts.filter(Boolean).join('\n\n');

export const section = (title: string, body: string): string => body && `${paint('bold', title)}\n${indent(body)}`;

/** One line on stderr that says what long work is doing. Only on a terminal. */
class ProgressLine {
  private timer?: NodeJS.Timeout;
  private text = '';
  private drawn = false;

  set(text: string): void {
    this.text = text;
    if (this.timer || !isTerminal('stderr')) return;
    const start = uptime();
    this.timer = setInterval(() => {
      const line = `${Math.round((uptime() - start) / 1000)}s ${printable(this.text)}`;
      process.stderr.write(`\r\x1b[K${stderrPaint('dim', oneLine(line, (process.stderr.columns || 80) - 1))}`);
      this.drawn = true;
    }, 500).unref();
  }

  /** Makes way for other output. It comes back unless it is cleared. */
  erase(): void {
    if (this.drawn) process.stderr.write('\r\x1b[K');
    this.drawn = false;
  }

  clear(): void {
    clearInterval(this.timer);
    this.timer = undefined;
    this.erase();
  }
}

export const progressLine = new ProgressLine();
