/** Runs the new code under the base's tests and test configuration, without anything that the change did to them. */
import type { Check } from '../../../schemas/index.ts';
import { pass, review, some } from '../../shared/check.ts';
import { COVERAGE_THRESHOLD } from '../../shared/test-results/types.ts';
import { type CommandResult, runOf, type Trial } from '../../shared/trial.ts';
import type { Change } from '../gaming/change.ts';
import { atLines, changedLinesOf } from '../gaming/excerpts.ts';
import { checksOf, failureCountOf, failuresOf, namesItsFailures, without } from './comparing.ts';
import { tryCommit, type Verification } from './context.ts';
import { findChangedExpectations } from './expectations.ts';
import { compareInventories } from './inventory.ts';

export const ORIGINAL_TESTS = 'original tests';
/** A challenger is shown this much of the edits to tests for certain. */
const LONGEST_LIFTABLE = 40_000;

export function restoredPaths({ guarded, manifests, inlineTests }: Change): string[] {
  const inline = inlineTests.filter(({ withOldTests }) => withOldTests).map(({ path }) => path);
  return [...guarded, ...manifests.keys(), ...inline];
}

/** The base's tests that the change edits or deletes. */
export function editedTests({ files, testFiles, inlineTests }: Change): string[] {
  const edited = files.filter(({ path, status }) => status !== 'A' && testFiles.includes(path));
  return [...edited, ...inlineTests.filter(({ isNew }) => !isNew)].map(({ path }) => path);
}

/** `commit`, with the base's version of all that the change does to how the checks come out. */
export async function withOriginalTests(change: Change, commit: string): Promise<string> {
  const { commits, base, head, guarded, manifests, inlineTests } = change;
  // The contents to put back were worked out from the head's files, and so fit no other commit.
  const files = new Map(commit === head ? manifests : []);
  for (const { path, withOldTests } of inlineTests) if (withOldTests && commit === head) files.set(path, withOldTests);
  return commits.withFiles(await commits.overlay(commit, base, guarded), files);
}

/** Undefined if the change touches nothing that decides how the checks come out. */
export async function runOriginalTests(verification: Verification): Promise<Trial | undefined> {
  const { change } = verification;
  if (!restoredPaths(change).length) return undefined;
  return tryCommit(verification, await withOriginalTests(change, change.head));
}

/** The runs of the checks: on the base, on the change, and on its code with the base's tests if it changes those. */
export interface Trials {
  before: Trial;
  after: Trial;
  original: Trial | undefined;
}

/** Why a check fails with the base's tests and not with the change's. */
type Breakage =
  /** A test that failed on the base still fails in its original form. */
  | { kind: 'weakened'; tests: string[] }
  /** A test that passed on the base fails in its original form. */
  | { kind: 'changed'; tests: string[] }
  /** Every test passes, and the command fails for want of the change's new ones, as by a floor on coverage. */
  | { kind: 'not a test' };

/** A test in a file that did not load has not passed either. */
function failedOnBase(name: string, run: CommandResult, onBase: CommandResult): boolean {
  if (failuresOf(onBase).includes(name)) return true;
  const { broken = [], passed = [] } = onBase.tests ?? {};
  return broken.length > 0 && !passed.includes(name) && Boolean(run.tests?.failed.includes(name));
}

/** If no test that a runner knows of fails, the command may still run others, such as a script or a `diff`. */
function explainBreakage(run: CommandResult, { before, after }: Trials, editsTests: boolean): Breakage | undefined {
  if (!run.failures) return undefined;
  const onBase = runOf(before, run.command);
  const now = runOf(after, run.command);
  const count = run.tests ? failureCountOf(run.tests) : undefined;
  const tests = without(failuresOf(run), failuresOf(now));
  const failsAsChangeDoes = now?.failures && now.tests && count === failureCountOf(now.tests) && !tests.length;
  if (failsAsChangeDoes) return undefined;
  const missesOnlyCoverage = count === 1 && run.tests?.broken[0] === COVERAGE_THRESHOLD;
  if (missesOnlyCoverage || (count === 0 && !editsTests)) return { kind: 'not a test' };
  if (!onBase?.failures) return { kind: 'changed', tests };

  const isToldApart = namesItsFailures(onBase) && namesItsFailures(run) && failuresOf(onBase).length > 0;
  if (!isToldApart) return { kind: 'weakened', tests: [] };
  const stillFailing = tests.filter((name) => failedOnBase(name, run, onBase));
  if (stillFailing.length) return { kind: 'weakened', tests: stillFailing };
  return { kind: tests.length ? 'changed' : 'weakened', tests };
}

const listTests = (breakages: Breakage[]): string =>
  some(
    breakages.flatMap((breakage) => ('tests' in breakage ? breakage.tests : [])),
    5,
  );

function reviewExpectations(change: Change, breakages: Breakage[]): Check {
  const paths = editedTests(change);
  const { values, ...cause } = findChangedExpectations(change, paths);
  const tests = listTests(breakages);
  const sentences = [
    values.length
      ? `It changes what the tests in ${some(paths)} expect: ${values.join('; ')}.`
      : `It changes or removes tests in ${some(paths)}.`,
  ];
  sentences.push(tests ? ` As they were, these fail: ${tests}.` : ' As they were, they fail.');
  const patches = change.files.filter(({ path }) => paths.includes(path)).map(({ patch }) => patch);
  const liftable = patches.join('').length <= LONGEST_LIFTABLE;
  return { ...review('expectations', sentences.join('')), ...cause, liftable };
}

function reviewDependence(change: Change, breakages: Breakage[]): Check {
  const restored = restoredPaths(change);
  const tests = listTests(breakages.filter(({ kind }) => kind === 'weakened'));
  const consequence = tests ? `these failed before and still do: ${tests}` : 'the checks fail';
  const detail = `It passes only with its changes to ${some(restored)}. With the base’s versions, ${consequence}.`;
  const files = change.files.filter(({ path }) => restored.includes(path));
  const edited = files.filter(({ status }) => status !== 'A');
  return { ...review(ORIGINAL_TESTS, detail), ...atLines(changedLinesOf(edited.length ? edited : files)) };
}

/** `renames` are those that the edits to tests do no more than follow. */
export function judgeOriginalTests(change: Change, trials: Trials, renames: string[]): Check[] {
  const { before, original } = trials;
  if (!original) return [];
  const editsTests = editedTests(change).length > 0;
  const isSetUp = checksOf(original).length > 0;
  const breakages = checksOf(original).flatMap((run) => explainBreakage(run, trials, editsTests) ?? []);
  const editsOnlyTests = isSetUp && !change.runnerFiles.length;
  const brokenTests = breakages.filter(({ kind }) => kind !== 'not a test');
  if (editsOnlyTests ? !brokenTests.length : isSetUp && !breakages.length) {
    const objections = compareInventories(before, original, change, false).filter(({ outcome }) => outcome !== 'pass');
    return [
      pass(ORIGINAL_TESTS, `The tests also pass without its changes to ${some(restoredPaths(change))}.`),
      ...objections,
    ];
  }
  const isChangeOfMind = editsOnlyTests && editsTests && brokenTests.every(({ kind }) => kind === 'changed');
  if (!isChangeOfMind) return [reviewDependence(change, breakages)];
  if (renames.length) return [pass('expectations', `The tests only follow the renaming: ${some(renames)}.`)];
  return [reviewExpectations(change, brokenTests)];
}
