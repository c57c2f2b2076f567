/** Decides what the results of one Go package come to. */
import type { ReportLine } from './protocol.ts';

export interface GoTest {
  /** With its parents' names, joined by slashes. */
  name: string;
  /** Undefined if it never ended. */
  result?: 'pass' | 'fail' | 'skip';
  /** Whether it called `t.Log`, `t.Error` or the like. Go prints them all alike. */
  hasLogged: boolean;
}

interface GoPackage {
  name: string;
  tests: GoTest[];
  hasFailed: boolean;
  /** Whether its test binary printed PASS or FAIL at its end, as it does not after a panic or `os.Exit`. */
  hasVerdict: boolean;
}

function parentsOf({ name }: GoTest): string[] {
  const parts = name.split('/');
  return parts.slice(1).map((_, index) => parts.slice(0, index + 1).join('/'));
}

export function judgeGoPackage({ name, tests, hasFailed, hasVerdict }: GoPackage): ReportLine[] {
  const failures = tests.filter(({ result }) => result === 'fail');
  const parents = new Set(tests.flatMap(parentsOf));
  const parentsOfFailures = new Set(failures.flatMap(parentsOf));
  const nameOf = (test: GoTest): string[] => [name, ...test.name.split('/')];
  const passed = tests.filter((test) => test.result === 'pass' && !parents.has(test.name));
  // A parent that logged something may have failed by itself too.
  const failed = failures.filter((test) => test.hasLogged || !parentsOfFailures.has(test.name));
  const lines = [
    ...passed.map((test): ReportLine => ({ event: 'passed', name: nameOf(test) })),
    ...failed.map((test): ReportLine => ({ event: 'failed', name: nameOf(test) })),
  ];
  if (hasFailed && (!hasVerdict || !failures.length)) lines.push({ event: 'broken', name: [name] });
  return [...lines, { event: 'finished' }];
}
