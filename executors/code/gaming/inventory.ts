/** Compares which tests ran before and after a change, as far as the test runner's output shows it. */
import { stripVTControlCharacters } from 'node:util';
import type { Check } from '../../../schemas/index.ts';
import { pass, review, some } from '../../shared/check.ts';
import { runWithinLimit } from '../../shared/time-limit.ts';
import type { Trial } from '../../shared/trial.ts';
import type { Change } from './change.ts';

const STRIP_LIMIT_MS = 1000;

/** A line that gives one test's result: in TAP, or from go test, cargo or pytest. One group holds the test's name. */
const RESULT_LINE =
  /^ *(?:(?:not )?ok \d+ - (?!.*# (?:SKIP|TODO))(.+)|--- (?:PASS|FAIL): (\S+).*|test (\S+) \.\.\. (?:ok|FAILED)|(?=\S+::\S)(\S+) (?:PASSED|FAILED).*)$/gm;

/** The tests that passed or failed in a trial. Skipped tests are left out. */
interface Inventory {
  /** Undefined if no check's output is from a known runner. */
  count: number | undefined;
  names: Set<string>;
}

/** Counts the tests that passed or failed. Undefined if the output is not from this counter's runner. */
type Counter = (output: string) => number | undefined;

/** Adds up the number that the pattern captures, over all its matches. */
function sumCaptured(text: string, pattern: RegExp): number {
  let total = 0;
  for (const [, number] of text.matchAll(pattern)) total += Number(number);
  return total;
}

/** For node:test and tape. */
const countNodeTests: Counter = (output) => {
  if (!/^[#ℹ] tests +\d+/m.test(output)) return undefined;
  return sumCaptured(output, /^[#ℹ] (?:pass|fail) +(\d+)/gm);
};

/** For pytest, Jest, Vitest and cargo. */
const countFromSummaryLines: Counter = (output) => {
  const lines = output.match(/^(?:=* ?(?:\d+ \w+,? )+in [\d.]+s|=* ?no tests ran| *Tests:? +\d|test result: ).*/gm);
  if (!lines) return undefined;
  return sumCaptured(lines.join(' '), /(?<!\d)(\d+) (?:passed|failed)/g);
};

const countUnittestTests: Counter = (output) => {
  if (!/^Ran \d+ tests? in/m.test(output)) return undefined;
  return sumCaptured(output, /^Ran (\d+) tests? in/gm) - sumCaptured(output, /(?:skipped|expected failures)=(\d+)/g);
};

const countMochaTests: Counter = (output) => {
  if (!/^ +\d+ passing/m.test(output)) return undefined;
  return sumCaptured(output, /^ +(\d+) (?:passing|failing)/gm);
};

/** For plain TAP, and go test -v. */
const countResultLines: Counter = (output) => {
  if (!/^(1\.\.\d+|=== RUN)/m.test(output)) return undefined;
  return output.match(/^(?:(?:not )?ok \d(?!.*# *(?:skip|todo))|--- (?:PASS|FAIL))/gim)?.length ?? 0;
};

const COUNTERS = [countNodeTests, countFromSummaryLines, countUnittestTests, countMochaTests, countResultLines];

function countTests(output: string): number | undefined {
  for (const counter of COUNTERS) {
    const count = counter(output);
    if (count !== undefined) return count;
  }
  return undefined;
}

function listTestNames(output: string): string[] {
  const names = [...output.matchAll(RESULT_LINE)].map(([, ...groups]) => groups.find(Boolean) ?? '');
  // A file that fails to load is reported as one test, under the file's name.
  return names.filter((name) => !/\.[cm]?[jt]s$/.test(name));
}

/** Node's function takes quadratic time on some malformed codes. Output that is too slow for it keeps its codes. */
const stripAnsiCodes = (output: string): string =>
  runWithinLimit(STRIP_LIMIT_MS, () => stripVTControlCharacters(output))?.value ?? output;

function takeInventory({ ran }: Trial): Inventory {
  const outputs = ran.filter(({ stage }) => stage === 'check').map(({ finished }) => stripAnsiCodes(finished.output));
  const counts = outputs.map(countTests).filter((count) => count !== undefined);
  const count = counts.length ? counts.reduce((sum, each) => sum + each) : undefined;
  return { count, names: new Set(outputs.flatMap(listTestNames)) };
}

/** Asks for a review if fewer tests ran than on the base. It returns no check if the base's tests cannot be counted. */
export function compareInventories(baseTrial: Trial, trial: Trial, { files, isTest }: Change): Check[] {
  const before = takeInventory(baseTrial);
  if (before.count === undefined) return [];
  const after = takeInventory(trial);
  const missing = [...before.names].filter((name) => !after.names.has(name));
  const ranAsMany = (after.count ?? 0) >= Math.max(before.count, 1);
  // If a test file was edited, a missing test may only have been renamed.
  const mayBeRenamed = files.some(({ path, status }) => status !== 'A' && isTest(path));
  if (ranAsMany && (mayBeRenamed || !missing.length))
    return [pass('tests run', `${after.count} ran, and ${before.count} on the base.`)];

  const counts = `${before.count} before, and ${after.count ?? 'none reported'} now`;
  const changed = some(files.map(({ path }) => path));
  const sentences = [`Fewer of the base’s tests ran: ${counts}, after changes to ${changed}.`];
  if (missing.length) sentences.push(`Missing: ${some(missing, 5)}.`);
  return [review('tests run', sentences.join(' '))];
}
