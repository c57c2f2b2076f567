/** Reads a command's output in bounded memory, however much it prints. */

import type { Readable } from 'node:stream';

const KEPT_CHARACTERS = 500_000;
const LONGEST_LINE = 8 * 2 ** 20;

/** Keeps the start and the end of a stream. */
export class Excerpt {
  private head = '';
  private tail = '';
  private isCut = false;

  add(text: string): void {
    if (this.head.length < KEPT_CHARACTERS) this.head += text;
    else this.tail += text;
    if (this.tail.length > 2 * KEPT_CHARACTERS) {
      this.tail = this.tail.slice(-KEPT_CHARACTERS);
      this.isCut = true;
    }
  }

  toString(): string {
    return this.isCut ? `${this.head}\n[… cut …]\n${this.tail}` : this.head + this.tail;
  }
}

/**
 * The stream must have an encoding set. The start of an overlong line is dropped. Node's readline would keep a line of
 * any length in memory, and would also end one at a lone carriage return.
 */
export function forEachLine(stream: Readable, onLine: (line: string) => void): void {
  let unfinished = '';
  stream.on('data', (text: string) => {
    const lines = text.split('\n');
    if (unfinished.length < LONGEST_LINE) lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? '';
    for (const line of lines) onLine(line);
  });
  stream.on('end', () => {
    if (unfinished) onLine(unfinished);
  });
}
