/** The lines that a change adds and removes. */
import type { ChangedFile } from './change.ts';

export const ASSERTION =
  /assert|\bexpect\w*\s*\(|\.should\b|pytest\.raises|\bt\.(is|equal|Error|Fatal)|\bCHECK\w*\(|^\s*(test|\[) .* (=|-eq) /i;

export const linesOf = ({ patch }: ChangedFile, sign: '+' | '-'): string[] =>
  patch
    .slice(Math.max(0, patch.indexOf('\n@@')))
    .split('\n')
    .flatMap((line) => (line.startsWith(sign) ? line.slice(1) : []));

const isComment = (line: string): boolean => /^\s*(\/\/|#(?!\s*(define|undef|if))|\*|\/\*)/.test(line);

export const codeLines = (file: ChangedFile, sign: '+' | '-'): string[] =>
  linesOf(file, sign).filter((line) => !isComment(line));

/** Whether each pattern matches after the one before it. Joining them with `.*` would be slow on a long line. */
export function hasInOrder(line: string, ...patterns: RegExp[]): boolean {
  let position = 0;
  for (const pattern of patterns) {
    const search = new RegExp(pattern, 'g');
    search.lastIndex = position;
    if (!search.test(line)) return false;
    position = search.lastIndex;
  }
  return true;
}
