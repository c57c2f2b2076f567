/** Adds up what a check's runners reported and what they printed, without counting a run twice. */
import { dirname } from 'node:path';
import type { Reports } from './reports.ts';
import { newRun, type Run } from './run.ts';
import type { TestResults } from './types.ts';

/** Pairing takes time for each report and each printed run. Past this many pairs, they are paired in order. */
const MOST_PAIRS = 1_000_000;

const distance = (a: Run, b: Run): number =>
  Math.abs(a.passedCount - b.passedCount) + Math.abs(a.failedCount - b.failedCount);

/** Drops the printed run whose counts are nearest to each report's. Runners count parents and hooks in their own way. */
function withoutReported(printed: Run[], reported: Run[]): Run[] {
  if (printed.length <= reported.length) return [];
  if (printed.length * reported.length > MOST_PAIRS) return printed.slice(reported.length);
  const left = [...printed];
  for (const report of reported) {
    const nearest = left.reduce((best, run) => (distance(run, report) < distance(best, report) ? run : best));
    left.splice(left.indexOf(nearest), 1);
  }
  return left;
}

/** AVA joins the parts of a name with ›, and Mocha's TAP joins them with spaces. */
const lastWordOf = (name: string): string => name.slice(name.lastIndexOf(' ') + 1);

/** TAP does not say who printed it. It is taken for a reported runner's if that has tests that end like most of its own. */
function attributeTap(printed: Run[], reported: Run[]): Run[] {
  const runnerOf = new Map<string, string>();
  for (const { runner, passed, failed, broken } of reported) {
    if (runner === 'node') continue;
    for (const name of [...passed, ...failed, ...broken]) runnerOf.set(lastWordOf(name), runner);
  }
  return printed.map((run) => {
    if (run.runner !== 'tap') return run;
    const runners = [...run.passed, ...run.failed].map((name) => runnerOf.get(lastWordOf(name)));
    const known = runners.filter((runner) => runner !== undefined);
    return known[0] && known.length * 2 >= runners.length ? { ...run, runner: known[0] } : run;
  });
}

function selectRuns({ runs: reported, unexplained }: Reports, allPrinted: Run[]): Run[] {
  const printed = attributeTap(allPrinted, reported);
  const runners = new Set([...printed.map(({ runner }) => runner), ...unexplained]);
  const unreported = [...runners].flatMap((runner) => {
    const isOwn = (run: Run): boolean => run.runner === runner;
    const left = withoutReported(printed.filter(isOwn), reported.filter(isOwn));
    const isSilent = left.length < unexplained.filter((other) => other === runner).length;
    return isSilent ? [...left, { ...newRun(runner), broken: [runner] }] : left;
  });
  return [...reported, ...unreported];
}

/** Makes paths relative to the checkout. Its HOME and TMPDIR are folders beside it, which are as temporary. */
function withoutScratchPaths(name: string, folder: string): string {
  const relative = name.replaceAll(`file://${folder}/`, '').replaceAll(`${folder}/`, '');
  const [start = '', ...rest] = relative.split(`${dirname(folder)}/`);
  return [start, ...rest.map((part) => part.replace(/^[\w-]+/, ''))].join('<scratch>');
}

/** `folder` is the checkout's. Undefined if there is no run. */
export function combineRuns(reports: Reports, printed: Run[], folder: string): TestResults | undefined {
  const runs = selectRuns(reports, printed);
  if (!runs.length) return undefined;
  const namesOf = (list: 'passed' | 'failed' | 'broken'): string[] =>
    runs.flatMap((run) => run[list].map((name) => withoutScratchPaths(name, folder)));
  return {
    passed: namesOf('passed'),
    failed: namesOf('failed'),
    passedCount: runs.reduce((sum, run) => sum + run.passedCount, 0),
    failedCount: runs.reduce((sum, run) => sum + run.failedCount, 0),
    broken: [...new Set(namesOf('broken'))],
  };
}
