/** Adds up what a check's runners reported and what they printed, without counting a run twice. */
import { dirname } from 'node:path';
import type { Reports } from './reports.ts';
import { hasFailure, newRun, type Run } from './run.ts';
import type { TestResults } from './types.ts';

/** Any of these can print TAP, which does not say who printed it. */
const TAP_PRINTERS = ['tap', 'node', 'vitest', 'jest', 'mocha', 'ava'];

const familyOf = (runner: string): string => (TAP_PRINTERS.includes(runner) ? 'tap' : runner);

const total = (runs: Run[], count: 'passedCount' | 'failedCount'): number =>
  runs.reduce((sum, run) => sum + run[count], 0);

/** What a family of runners printed beyond its reports. */
function findUnreported(family: string, printed: Run[], reported: Run[]): Run[] {
  if (!reported.length) return printed;
  // Runners count parents and hooks in their own way, so the counts may differ even if every run has a report.
  if (printed.length <= reported.length) return [];
  const passedCount = Math.max(total(printed, 'passedCount') - total(reported, 'passedCount'), 0);
  const failedCount = Math.max(total(printed, 'failedCount') - total(reported, 'failedCount'), 0);
  return [{ ...newRun(family), passedCount, failedCount }];
}

function selectRuns({ runs: reported, unexplained }: Reports, printed: Run[]): Run[] {
  const runsOf = (family: string, runs: Run[]): Run[] => runs.filter(({ runner }) => familyOf(runner) === family);
  const families = [...new Set(printed.map(({ runner }) => familyOf(runner)))];
  const unreported = families.flatMap((family) =>
    findUnreported(family, runsOf(family, printed), runsOf(family, reported)),
  );
  const silent = [...unexplained].filter((runner) => !runsOf(familyOf(runner), unreported).some(hasFailure));
  return [...reported, ...unreported, ...silent.map((runner) => ({ ...newRun(runner), broken: [runner] }))];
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
    passedCount: total(runs, 'passedCount'),
    failedCount: total(runs, 'failedCount'),
    broken: [...new Set(namesOf('broken'))],
  };
}
