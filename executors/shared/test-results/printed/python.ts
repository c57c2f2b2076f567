/** Reads the usual output of pytest and of unittest. */
import { joinName, newRun, type Run } from '../run.ts';
import { captureEach, countOf, splitAtSummaries, unique } from './summaries.ts';

const PYTEST_SUMMARY = /^(?:=+ )?(?:\d+ [a-z][a-z ]*(?:, \d+ [a-z][a-z ]*)*|no tests ran) in [\d.]+ ?s/;
/** A test's id may end with parameters in brackets, which can hold anything. A message follows after a dash. */
const NODE_ID = String.raw`([^\s[]+(?:\[.*?\])?)`;
const PASSED = new RegExp(`^(?:PASSED ${NODE_ID}$|${NODE_ID} PASSED)`);
const FAILED = new RegExp(String.raw`^(?:FAILED|ERROR|SUBFAILED\S*) ${NODE_ID}(?: - |$)`);

function nameOfNode(id: string): string {
  const [path = ''] = id.split('[', 1);
  return joinName(path.split('::')) + id.slice(path.length);
}

export function readPytest(lines: string[]): Run[] {
  return splitAtSummaries(lines, PYTEST_SUMMARY).map(({ body, summary }) => {
    // What a failed test printed comes before this heading, and may look like results.
    const shortSummary = body.slice(body.findLastIndex((line) => /^=+ short test summary info/.test(line)) + 1);
    const failures = unique(captureEach(shortSummary, FAILED));
    const failed = failures.filter((id) => id.includes('::'));
    const broken = failures.filter((id) => !id.includes('::'));
    const passed = unique(body.flatMap((line) => PASSED.exec(line)?.slice(1).find(Boolean) ?? []));
    if (body.some((line) => /^(?:!+ (?:KeyboardInterrupt|_pytest\.outcomes\.Exit)|INTERNALERROR>)/.test(line))) {
      broken.push('pytest');
    }
    return {
      runner: 'pytest',
      passed: passed.filter((id) => id.includes('::')).map(nameOfNode),
      failed: failed.map(nameOfNode),
      passedCount: countOf('passed', summary),
      failedCount: Math.max(countOf('failed', summary) + countOf('error', summary) - broken.length, 0),
      broken,
    };
  });
}

/** The title, then its class in brackets. Since Python 3.11 the title is repeated there. */
const UNITTEST_FAILURE = /^(?:FAIL|ERROR|UNEXPECTED SUCCESS): (\S+) \(([^()\s]+)\)/;
const FIXTURE = /^(?:setUp|tearDown)(?:Class|Module)$/;

function readUnittestRun(body: string[], ran: number, verdict: string): Run {
  const run = newRun('unittest');
  const totalOf = (word: string): number => Number(new RegExp(`(?:\\(|, )${word}=(\\d{1,9})`).exec(verdict)?.[1] ?? 0);
  // A test has a heading for each of its subtests that fails.
  const failed = new Set<string>();
  let headings = 0;
  let unloaded = 0;
  for (const line of body) {
    const [, title, place] = UNITTEST_FAILURE.exec(line) ?? [];
    if (!title || !place) continue;
    headings++;
    const owner = place.endsWith(`.${title}`) ? place.slice(0, -title.length - 1) : place;
    if (owner.startsWith('unittest.loader.')) {
      run.broken.push(title);
      unloaded++;
    } else if (FIXTURE.test(title)) run.broken.push(joinName([owner, title]));
    else failed.add(joinName([owner, title]));
  }
  const unnamed = totalOf('failures') + totalOf('errors') + totalOf('unexpected successes') - headings;
  run.failed = [...failed];
  run.failedCount = failed.size + Math.max(unnamed, 0);
  run.passedCount = Math.max(ran - unloaded - run.failedCount - totalOf('skipped') - totalOf('expected failures'), 0);
  return run;
}

export function readUnittest(lines: string[]): Run[] {
  return splitAtSummaries(lines, /^Ran \d+ tests? in /).map(({ body, summary, index }) => {
    const verdict = lines.slice(index + 1, index + 5).find((line) => /^(?:OK|FAILED)\b/.test(line));
    return readUnittestRun(body, countOf('test', summary), verdict ?? '');
  });
}
