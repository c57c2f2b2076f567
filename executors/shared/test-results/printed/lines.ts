/** Ways to pick things out of the lines that a runner printed. */

export interface Section {
  /** The lines since the summary before. */
  body: string[];
  summary: string;
  /** The summary and the few lines after it, for runners that give each total a line. */
  totals: string;
}

const LINES_OF_TOTALS = 6;

/** One section for each line that matches. */
export function splitAtSummaries(lines: string[], pattern: RegExp): Section[] {
  const ends = lines.flatMap((line, index) => (pattern.test(line) ? [index] : []));
  return ends.map((end, place) => {
    const start = (ends[place - 1] ?? -1) + 1;
    const endOfTotals = Math.min(end + LINES_OF_TOTALS, ends[place + 1] ?? lines.length);
    return {
      body: lines.slice(start, end),
      summary: lines[end] ?? '',
      totals: lines.slice(end, endOfTotals).join('\n'),
    };
  });
}

/** The first group of each line that matches. */
export const captureEach = (lines: string[], pattern: RegExp): string[] =>
  lines.flatMap((line) => pattern.exec(line)?.[1] ?? []);

export const countLines = (lines: string[], pattern: RegExp): number =>
  lines.filter((line) => pattern.test(line)).length;

/** As in `3 passed`. Zero if there is none. */
export const numberBefore = (label: string, text: string): number =>
  Number(new RegExp(String.raw`(?<!\d)(\d{1,9}) ${label}`).exec(text)?.[1] ?? 0);

/** As in `Failures: 3`. Zero if there is none. */
export const numberAfter = (label: string, text: string): number =>
  Number(new RegExp(String.raw`${label} *(\d{1,9})`).exec(text)?.[1] ?? 0);
