/** Reads the counts that runners print, for the runs that left no report. */
import { newRun, type Run } from '../run.ts';
import { countLines, numberAfter, numberBefore, type Section, splitAtSummaries } from './lines.ts';

interface Format {
  runner: string;
  /** Matches one line of each run. */
  summary: RegExp;
  passed(section: Section): number;
  failed(section: Section): number;
}

const PASSED_AND_FAILED: Pick<Format, 'passed' | 'failed'> = {
  passed: ({ summary }) => numberBefore('passed', summary),
  failed: ({ summary }) => numberBefore('failed', summary),
};

const mavenFailures = ({ summary }: Section): number =>
  numberAfter('Failures:', summary) + numberAfter('Errors:', summary);

const FORMATS: Format[] = [
  { runner: 'vitest', summary: /^ +Tests {2}(?:\d+ \w|no tests)/, ...PASSED_AND_FAILED },
  { runner: 'jest', summary: /^Tests: +\d+ \w/, ...PASSED_AND_FAILED },
  {
    // tape ends its TAP in the same way.
    runner: 'node',
    summary: /^[#ℹ] tests +\d+$/,
    passed: ({ totals }) => numberAfter('[#ℹ] pass', totals),
    failed: ({ totals }) => numberAfter('[#ℹ] fail', totals) + numberAfter('[#ℹ] cancelled', totals),
  },
  {
    runner: 'mocha',
    summary: /^ +\d+ passing\b/,
    passed: ({ summary }) => numberBefore('passing', summary),
    failed: ({ totals }) => numberBefore('failing', totals),
  },
  {
    // If a test failed, AVA gives no total of the passes.
    runner: 'ava',
    summary: /^ {2}\d+ tests? (?:passed|failed)\b/,
    passed: ({ summary, body }) => numberBefore('tests? passed', summary) || countLines(body, /^ {2}✔ /),
    failed: ({ summary }) => numberBefore('tests? failed', summary),
  },
  {
    // Without -v, go does not mention the tests that passed.
    runner: 'go',
    summary: /^(?:ok {2}|FAIL)\t\S+\t/,
    passed: ({ body }) => countLines(body, /^--- PASS: /),
    failed: ({ body }) => countLines(body, /^--- FAIL: /),
  },
  {
    // These are a module's totals. The line for a single class goes on with the time that it took.
    runner: 'maven',
    summary: /^(?:\[\w+\] )?Tests run: \d+, Failures: \d+, Errors: \d+, Skipped: \d+(?:, Flakes: \d+)?$/,
    passed(section) {
      const unskipped = numberAfter('run:', section.summary) - numberAfter('Skipped:', section.summary);
      return Math.max(unskipped - mavenFailures(section), 0);
    },
    failed: mavenFailures,
  },
];

export function readCounts(lines: string[]): Run[] {
  return FORMATS.flatMap(({ runner, summary, passed, failed }) =>
    splitAtSummaries(lines, summary).map((section) => ({
      ...newRun(runner),
      passedCount: passed(section),
      failedCount: failed(section),
    })),
  );
}

/** For TAP that ends without totals, as that of Bats does. */
export function readBareTap(lines: string[]): Run[] {
  if (!countLines(lines, /^1\.\.\d/) || countLines(lines, /^# tests +\d/)) return [];
  const counted = lines.filter((line) => !/# *(?:skip|todo)/i.test(line));
  return [
    { ...newRun('tap'), passedCount: countLines(counted, /^ok \d/), failedCount: countLines(counted, /^not ok \d/) },
  ];
}
