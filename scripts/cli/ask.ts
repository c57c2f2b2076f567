/** Questions to the user, for the wizards. Prompts go to stderr, so that stdout can hold JSON. */

import { createInterface } from 'node:readline';
import { Writable } from 'node:stream';
import { INTERRUPTED } from './signals.ts';

/** One reader serves every question, since a reader takes more than one line from a pipe at a time. */
let pipedLines: AsyncIterator<string> | undefined;

async function readPipedLine(): Promise<string> {
  pipedLines ??= createInterface({ input: process.stdin })[Symbol.asyncIterator]();
  const { value = '' } = await pipedLines.next();
  process.stderr.write('\n');
  return value;
}

async function readTypedLine(secret: boolean): Promise<string> {
  const input = process.stdin;
  const discard = new Writable({ write: (_chunk, _encoding, done) => done() });
  const reader = createInterface(secret ? { input, output: discard, terminal: true } : { input });
  reader.on('SIGINT', () => process.exit(INTERRUPTED));
  const { value = '' } = await reader[Symbol.asyncIterator]().next();
  reader.close();
  if (secret) process.stderr.write('\n');
  return value;
}

/** One line from the user, or an empty one at the end of piped input. A secret is not echoed. */
export async function ask(question: string, { secret = false } = {}): Promise<string> {
  process.stderr.write(`${question} `);
  const line = process.stdin.isTTY ? await readTypedLine(secret) : await readPipedLine();
  return line.trim();
}

/** Call it after the last question. Otherwise a pipe that is still open keeps the process from ending. */
export function closeInput(): void {
  if (pipedLines) process.stdin.destroy();
}
