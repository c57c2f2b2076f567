/** Counts the items of a list that has levels, and writes their labels, such as "14.2" or "(a)". */
import type { Numeral } from './numerals.ts';

export interface Level {
  start: number;
  /** "%1" stands for the number at the first level, and so on. It is empty for a bullet. */
  pattern: string;
  numeral: Numeral;
  /** It starts again after an item at one of this many top levels. By default, that is every level above it. */
  restartedBy?: number;
  /** Its label has all its numbers in digits, so that "Article IV" has "Section 4.1". */
  isAllDigits?: boolean;
}

/** By depth, from 0. */
export type Levels = (Level | undefined)[];

/** Word has nine levels, and LibreOffice ten. */
export const MAX_LEVELS = 10;
const MAX_PATTERN_LENGTH = 200;

export class ListCounter {
  private readonly numbers: (number | undefined)[] = [];

  /** Counts an item and returns its label. With `restartAt`, the item has that number. */
  next(levels: Levels, depth: number, restartAt?: number): string {
    const { numbers } = this;
    const level = levels[depth];
    if (!level) return '';
    const previous = numbers[depth];
    numbers[depth] = restartAt ?? (previous === undefined ? level.start : previous + 1);
    for (let above = 0; above < depth; above++) numbers[above] ??= levels[above]?.start;
    for (let below = depth + 1; below < numbers.length; below++) {
      if (depth < (levels[below]?.restartedBy ?? below)) numbers[below] = undefined;
    }
    return level.pattern.slice(0, MAX_PATTERN_LENGTH).replace(/%(10|[1-9])/g, (_, position: string) => {
      const index = Number(position) - 1;
      const number = numbers[index];
      const numeral = levels[index]?.numeral;
      if (number === undefined || !numeral) return '';
      const written = numeral(number);
      return level.isAllDigits && /\D/.test(written) ? String(number) : written;
    });
  }
}
