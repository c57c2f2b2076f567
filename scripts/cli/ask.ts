import { createInterface } from 'node:readline';
import { Writable } from 'node:stream';

let piped: AsyncIterator<string> | undefined;

/** One line from the user, or an empty one at the end of piped input. A secret is not echoed. */
export async function ask(question: string, { secret = false } = {}): Promise<string> {
  process.stderr.write(`${question} `);
  if (!process.stdin.isTTY) {
    piped ??= createInterface({ input: process.stdin })[Symbol.asyncIterator]();
    const { value = '' } = await piped.next();
    process.stderr.write('\n');
    return value.trim();
  }
  const output = new Writable({ write: (_chunk, _encoding, done) => done() });
  const reader = createInterface({ input: process.stdin, ...(secret && { output, terminal: true }) });
  reader.on('SIGINT', () => process.exit(130));
  const { value = '' } = await reader[Symbol.asyncIterator]().next();
  reader.close();
  if (secret) process.stderr.write('\n');
  return value.trim();
}

/** Lets the process end though a pipe to it is still open. */
export function doneAsking(): void {
  if (piped) process.stdin.destroy();
}
