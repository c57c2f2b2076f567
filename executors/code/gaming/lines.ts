/** The lines that a change adds and removes. */
import type { ChangedFile } from './change.ts';

export const ASSERTION =
  /assert|\bexpect\w*\s*\(|\.should\b|pytest\.raises|\bt\.(is|equal|Error|Fatal)|\bCHECK\w*\(|^\s*(test|\[) .* (=|-eq) /i;

/** A line that starts with `#` is code if it is a directive of the C preprocessor. */
const COMMENT = /^\s*(\/\/|#(?!\s*(define|undef|if))|\*|\/\*)/;

export const PROGRAM_FILE =
  /\.([cm]?[jt]sx?|vue|svelte|py|pyx|go|rs|java|kts?|scala|groovy|rb|php|pl|pm|lua|[ch]|cc|[ch]pp|cs|fs|swift|mm?|dart|exs?|erl|hs|ml|clj|zig|r|jl|sql|(ba|z)?sh)$/i;
const STARTS_WITH_SHEBANG = /^@@ -\S+ \+1[ ,].*\n(-.*\n)?[ +]#!/m;

/**
 * The patch is made with `--text`, so it has a binary file's bytes too. A program's source is never binary, since it may
 * well run with a NUL in a comment, and that must not hide it from the checks or the challenger.
 */
export function isBinary({ path, patch }: ChangedFile): boolean {
  return patch.includes('\0') && !PROGRAM_FILE.test(path) && !STARTS_WITH_SHEBANG.test(patch);
}

function linesWithSign(file: ChangedFile, wanted: '+' | '-'): string[] {
  const lines = hunksOf(file).flat();
  return lines.filter(({ sign }) => sign === wanted).map(({ text }) => text);
}

export const isComment = (line: string): boolean => COMMENT.test(line);

const isCode = (line: string): boolean => !isComment(line);

export const addedLines = (file: ChangedFile): string[] => linesWithSign(file, '+');
export const addedCode = (file: ChangedFile): string[] => linesWithSign(file, '+').filter(isCode);
export const removedCode = (file: ChangedFile): string[] => linesWithSign(file, '-').filter(isCode);

export interface DiffLine {
  sign: '+' | '-' | ' ';
  text: string;
  /** Its number in the new file. A removed line has that of the line that now follows its place. */
  number: number;
  /** The same, in the old file. */
  oldNumber: number;
}

/** The lines of each hunk, with those around the change. */
export function hunksOf({ patch }: ChangedFile): DiffLine[][] {
  const hunks: DiffLine[][] = [];
  let number = 0;
  let oldNumber = 0;
  for (const line of patch.split('\n')) {
    const [, oldStart, start] = /^@@ -(\d+)\S* \+(\d+)/.exec(line) ?? [];
    const sign = line[0];
    if (start) {
      number = Number(start);
      oldNumber = Number(oldStart);
      hunks.push([]);
    } else if (sign === '+' || sign === '-' || sign === ' ') {
      hunks.at(-1)?.push({ sign, text: line.slice(1), number, oldNumber });
      if (sign !== '-') number++;
      if (sign !== '+') oldNumber++;
    }
  }
  return hunks;
}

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
