/** The command line of an agent of the kind `command` or `acp`. */

import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { findProgram, usageError } from '../../../agents/api/basics.ts';

/** A word of a line that has quotes at most. */
const WORD = /(?:[^\s'"]|'[^']*'|"[^"]*")+/g;
const QUOTED = /'([^']*)'|"([^"]*)"/g;
/** Outside single quotes, these ask for more of a shell than splitting words. */
const NEEDS_SHELL = /[|&;<>()$`\\*?~\n]|^\w+=/;

/** The agent runs in each task's own folder, so a file that is named from this one must be named in full. */
function withFullPath(word: string): string {
  const looksLikeFile = /[./]/.test(word) && !/^\.\.?\/?$/.test(word);
  return looksLikeFile && existsSync(word) ? resolve(word) : word;
}

export function parseCommandLine(line: string): string[] {
  if (NEEDS_SHELL.test(line.replace(/'[^']*'/g, ''))) return ['sh', '-c', line];
  if (/['"]/.test(line.replace(WORD, ''))) throw usageError('usage', 'The command has an open quote.', 'Close it.');
  const words = (line.match(WORD) ?? []).map((word) => withFullPath(word.replace(QUOTED, '$1$2')));
  const [program] = words;
  if (!program) throw usageError('usage', 'The agent needs a command line.', 'Give one with --command "PROGRAM ARGS".');
  if (!findProgram(program, process.env.PATH))
    throw usageError('no_agent', `${program} is not a program on PATH.`, 'Install it, or give its path.');
  return words;
}
