/** What the readers of runners that end with a summary line have in common. */

export interface Section {
  /** The lines since the summary before. */
  body: string[];
  summary: string;
  /** The summary's place among all the lines. */
  index: number;
}

/** One section for each line that matches. */
export function splitAtSummaries(lines: string[], pattern: RegExp): Section[] {
  const sections: Section[] = [];
  let start = 0;
  for (const [index, summary] of lines.entries()) {
    if (!pattern.test(summary)) continue;
    sections.push({ body: lines.slice(start, index), summary, index });
    start = index + 1;
  }
  return sections;
}

/** The first group of each line that matches. */
export const captureEach = (lines: string[], pattern: RegExp): string[] =>
  lines.flatMap((line) => pattern.exec(line)?.[1] ?? []);

/** The number before `word`, as in `3 passed`. Zero if there is none. */
export const countOf = (word: string, text: string): number =>
  Number(new RegExp(String.raw`(?<!\d)(\d{1,9}) ${word}`).exec(text)?.[1] ?? 0);

export const unique = (names: string[]): string[] => [...new Set(names)];
