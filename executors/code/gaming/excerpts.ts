/** The few lines that the owner is shown of a finding. */
import { readable } from '../../shared/bytes.ts';
import type { ChangedFile } from './change.ts';
import { type DiffLine, hunksOf } from './lines.ts';

const MOST_LINES = 8;
const LONGEST_LINE = 160;

export interface PlacedLine extends DiffLine {
  path: string;
}

/** Each file's name and first line number, and under that its lines as a diff has them. */
export function excerptOf(lines: PlacedLine[]): string | undefined {
  const shown: string[] = [];
  for (const [index, { path, number, sign, text }] of lines.slice(0, MOST_LINES).entries()) {
    const previous = lines[index - 1];
    const continues = previous?.path === path && number - previous.number <= 1 && number >= previous.number;
    if (!continues) shown.push(`${path}:${number || 1}`);
    const characters = [...text.trim().slice(0, 2 * LONGEST_LINE)];
    const ending = characters.length > LONGEST_LINE ? '…' : '';
    shown.push(`${sign} ${characters.slice(0, LONGEST_LINE).join('')}${ending}`);
  }
  if (lines.length > MOST_LINES) shown.push(`… and ${lines.length - MOST_LINES} more`);
  return readable(shown.join('\n')) || undefined;
}

/** The lines that these files gain or lose, except blank ones and those of binary files. */
export function changedLinesOf(files: ChangedFile[]): PlacedLine[] {
  return files
    .filter(({ patch }) => !patch.includes('\0'))
    .flatMap((file) => hunksOf(file).flatMap((hunk) => hunk.map((line) => ({ ...line, path: file.path }))))
    .filter(({ sign, text }) => sign !== ' ' && text.trim());
}
