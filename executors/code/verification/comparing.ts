/** Compares two runs of one check, test by test as far as their results go. */
import { couldNotStart, failsOnlyKnownTests, isKnownFailure } from '../../shared/test-results/known-failures.ts';
import type { TestResults } from '../../shared/test-results/types.ts';
import type { CommandResult, Trial } from '../../shared/trial.ts';

export const checksOf = ({ ran }: Trial): CommandResult[] => ran.filter(({ stage }) => stage === 'check');

/** Each name in `others` takes away one like it, since two tests may share a name. */
export function without(names: string[], others: string[]): string[] {
  const left = new Map<string, number>();
  for (const name of others) left.set(name, (left.get(name) ?? 0) + 1);
  const rest: string[] = [];
  for (const name of names) {
    const count = left.get(name) ?? 0;
    if (count) left.set(name, count - 1);
    else rest.push(name);
  }
  return rest;
}

/** The tests and files that failed in a run, as far as it names them. */
export const failuresOf = (run: CommandResult | undefined): string[] =>
  run?.failures && run.tests ? [...run.tests.failed, ...run.tests.broken] : [];

export const failureCountOf = ({ failedCount, broken }: TestResults): number => failedCount + broken.length;

/** Whether every test that failed in the run is known by name. */
export const namesItsFailures = (run: CommandResult | undefined): boolean =>
  run !== undefined && (!run.failures || (run.tests !== undefined && run.tests.failed.length >= run.tests.failedCount));

/** A shell line in which something follows the tests, or a runner is told to stop at its first failure. */
const STOPS_AT_FAILURE =
  /(test|jest|mocha|\bava\b|\btap\b|spec|tox).{0,500}(&&|\|\||;)\s*\S|\s(-x|--bail|--maxfail|--exitfirst|-failfast|--fail-fast)\b|cargo test(?!.*--no-fail-fast)/;

/** Whether a failing test may keep the command from running more, or hide that more has failed. */
function mayHideFailures({ command, finished: { output } }: CommandResult): boolean {
  // npm and its like print each script before they run it.
  const scripts = output.match(/^[>$] .{1,500}/gm) ?? [];
  return [command, ...scripts].some((line) => STOPS_AT_FAILURE.test(line)) || /stopping after \d+ failure/.test(output);
}

export type Standing =
  | { kind: 'green' }
  /** It fails only by tests that failed on the base, and that the owner has listed. */
  | { kind: 'known failures'; names: string[]; mayHideMore: boolean }
  /** No more fails than on the base, and nothing else as far as names show. `names` leaves out the known failures. */
  | { kind: 'already red'; names: string[]; count: number }
  /** No test could start, and no more is broken than on the base. */
  | { kind: 'still broken' }
  | { kind: 'red'; newFailures: string[] };

export const wasAlreadyFailing = ({ kind }: Standing): boolean => kind === 'already red' || kind === 'still broken';

export function standingOf(now: CommandResult, onBase: CommandResult | undefined, known: string[]): Standing {
  if (!now.failures) return { kind: 'green' };
  const failing = failuresOf(now);
  const newFailures = without(failing, failuresOf(onBase));
  const count = now.tests ? failureCountOf(now.tests) : 0;
  const countOnBase = onBase?.failures && onBase.tests ? failureCountOf(onBase.tests) : 0;
  const isNamed = namesItsFailures(now) && namesItsFailures(onBase);
  // The base's tests may have failed without failing its command.
  const namedOnBase = onBase?.tests ? [...onBase.tests.failed, ...onBase.tests.broken] : [];
  // With no failing test, something else has made the command fail.
  if (!count || count > countOnBase || now.finished.timedOut || (isNamed && newFailures.length))
    return { kind: 'red', newFailures: namesItsFailures(onBase) ? without(failing, namedOnBase) : [] };
  if (now.tests && couldNotStart(now.tests)) return { kind: 'still broken' };
  if (isNamed && failsOnlyKnownTests(now.tests, known))
    return { kind: 'known failures', names: failing, mayHideMore: mayHideFailures(now) };
  return { kind: 'already red', names: failing.filter((name) => !isKnownFailure(name, known)), count };
}

/** What turned green in one check. `tests` is empty if its runner does not name them. */
interface Recovery {
  tests: string[];
}

/**
 * New tests may keep a file from loading on the base's code. Then only the base's own run shows which of that file's
 * tests were failing. That run is used only if more tests pass now than passed in it.
 */
function oldFailuresOf(red: TestResults, green: TestResults, onBase: CommandResult | undefined): string[] {
  const hasNewPass = green.passedCount > (onBase?.tests?.passedCount ?? 0);
  return hasNewPass ? [...red.failed, ...without(failuresOf(onBase), red.failed)] : red.failed;
}

/**
 * Undefined unless something that fails in `red` passes in `green`. A test that no longer runs has not passed. If `red`
 * is the base with new tests, `onBase` is the base without them.
 */
export function findRecovery(
  red: CommandResult | undefined,
  green: CommandResult | undefined,
  onBase?: CommandResult,
): Recovery | undefined {
  if (!red?.failures || !green) return undefined;
  const stillFails = green.failures > 0;
  if (!red.tests || !green.tests || !failureCountOf(red.tests)) return stillFails ? undefined : { tests: [] };
  if (!namesItsFailures(red) || !namesItsFailures(green)) {
    const passesMore = green.tests.passedCount > red.tests.passedCount;
    const failsLess = failureCountOf(green.tests) < failureCountOf(red.tests);
    return passesMore && failsLess ? { tests: [] } : undefined;
  }
  const { passed, passedCount } = green.tests;
  const passesMore = passedCount > red.tests.passedCount;
  const hasPassed = (name: string): boolean => (passed.length < passedCount ? passesMore : passed.includes(name));
  const tests = without(red.tests.failed, green.tests.failed).filter(hasPassed);
  // A test that newly fails may be in a file that has only begun to load.
  const hasNewFailure = without(green.tests.failed, oldFailuresOf(red.tests, green.tests, onBase)).length > 0;
  const files = passesMore && !hasNewFailure ? without(red.tests.broken, green.tests.broken) : [];
  return tests.length || files.length ? { tests: [...tests, ...files] } : undefined;
}
