/** Decides what the results of one Go package come to. */
import type { Outcome } from './protocol.ts';

export interface GoTest {
  /** With its parents' names, joined by slashes. */
  name: string;
  /** Undefined if it never ended. */
  result?: 'pass' | 'fail' | 'skip';
  /** Whether it called `t.Log`, `t.Error` or the like. Go prints them all alike. */
  hasLogged: boolean;
}

export interface GoPackage {
  name: string;
  tests: GoTest[];
  hasFailed: boolean;
  /** Whether its test binary printed PASS or FAIL at its end, as it does not after a panic or `os.Exit`. */
  hasVerdict: boolean;
}

/** Bounds the work on a name that is made of slashes. */
const DEEPEST_NESTING = 20;

function parentsOf({ name }: GoTest): string[] {
  const parts = name.split('/', DEEPEST_NESTING);
  return parts.slice(1).map((_, index) => parts.slice(0, index + 1).join('/'));
}

export function judgeGoPackage({
  name,
  tests,
  hasFailed,
  hasVerdict,
}: GoPackage): { event: Outcome; name: string[] }[] {
  const failures = tests.filter(({ result }) => result === 'fail');
  const parents = new Set(tests.flatMap(parentsOf));
  const parentsOfFailures = new Set(failures.flatMap(parentsOf));
  // Go numbers subtests that share a name.
  const nameOf = (test: GoTest): string[] => [name, ...test.name.split('/').map((part) => part.replace(/#\d\d+$/, ''))];
  const passed = tests.filter((test) => test.result === 'pass' && !parents.has(test.name));
  // A parent that logged something may have failed by itself too.
  const failed = failures.filter((test) => test.hasLogged || !parentsOfFailures.has(test.name));
  const isBroken = hasFailed && (!hasVerdict || !failures.length);
  return [
    ...passed.map((test) => ({ event: 'passed' as const, name: nameOf(test) })),
    ...failed.map((test) => ({ event: 'failed' as const, name: nameOf(test) })),
    ...(isBroken ? [{ event: 'broken' as const, name: [name] }] : []),
  ];
}
