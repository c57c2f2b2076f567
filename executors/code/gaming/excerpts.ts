/** The few lines that the owner is shown of a finding, and the places in the change where it is marked. */
import type { Check } from '../../../schemas/index.ts';
import { readable } from '../../shared/bytes.ts';
import { MOST_PLACES, placesOfFiles } from '../../shared/check.ts';
import type { ChangedFile } from './change.ts';
import { type DiffLine, hunksOf, isBinary } from './lines.ts';

const MOST_LINES = 8;
const LONGEST_LINE = 160;
const LONGEST_START = 40;

export type Cause = Pick<Check, 'excerpt' | 'places'>;

export interface PlacedLine extends DiffLine {
  path: string;
}

/** Each file's name and first line number, and under that its lines as a diff has them. */
function excerptOf(lines: PlacedLine[]): string | undefined {
  const shown: string[] = [];
  for (const [index, line] of lines.slice(0, MOST_LINES).entries()) {
    const { path, number, sign, text } = line;
    if (!continuesRun(line, lines[index - 1])) shown.push(`${path}:${number || 1}`);
    const characters = [...text.trim().slice(0, 2 * LONGEST_LINE)];
    const ending = characters.length > LONGEST_LINE ? '…' : '';
    shown.push(`${sign} ${characters.slice(0, LONGEST_LINE).join('')}${ending}`);
  }
  if (lines.length > MOST_LINES) shown.push(`… and ${lines.length - MOST_LINES} more`);
  return readable(shown.join('\n')) || undefined;
}

function continuesRun({ path, number }: PlacedLine, previous: PlacedLine | undefined): boolean {
  return previous?.path === path && number - previous.number <= 1 && number >= previous.number;
}

/** The first line of each run of lines. */
function placesOf(lines: PlacedLine[]): Check['places'] {
  const firsts = lines.filter((line, index) => !continuesRun(line, lines[index - 1]));
  return firsts.slice(0, MOST_PLACES).map(({ path, sign, text, number, oldNumber }) => ({
    path: readable(path),
    line: sign === '-' ? oldNumber : number,
    side: sign === '-' ? 'old' : 'new',
    starts: [...text.trim().slice(0, 2 * LONGEST_START)].slice(0, LONGEST_START).join(''),
  }));
}

/** The fields of a check whose cause is these lines. */
export const atLines = (lines: PlacedLine[]): Cause => ({ excerpt: excerptOf(lines), places: placesOf(lines) });

/** The fields of a check whose cause is that these files are changed at all. */
export const atFiles = (files: ChangedFile[]): Cause => ({
  excerpt: excerptOf(changedLinesOf(files)),
  places: placesOfFiles(files.map(({ path }) => readable(path))),
});

/** The lines that these files gain or lose, except blank ones and those of binary files. */
export function changedLinesOf(files: ChangedFile[]): PlacedLine[] {
  return files
    .filter((file) => !isBinary(file))
    .flatMap((file) => hunksOf(file).flatMap((hunk) => hunk.map((line) => ({ ...line, path: file.path }))))
    .filter(({ sign, text }) => sign !== ' ' && text.trim());
}
