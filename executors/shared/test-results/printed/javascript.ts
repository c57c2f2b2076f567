/** Reads the usual output of the JavaScript runners: the counts, and the names of failures where they are clear. */
import { joinName, newRun, type Run } from '../run.ts';
import { captureEach, countOf, splitAtSummaries, unique } from './summaries.ts';

/** node:test's `spec` reporter. Its counts include the parents of subtests, and files that did not load. */
export function readNodeSpec(lines: string[]): Run[] {
  return splitAtSummaries(lines, /^ℹ tests \d+$/).map(({ index }) => {
    const totals = lines.slice(index, index + 8);
    const totalOf = (word: string): number => Number(captureEach(totals, new RegExp(`^ℹ ${word} (\\d{1,9})$`))[0] ?? 0);
    return { ...newRun('node'), passedCount: totalOf('pass'), failedCount: totalOf('fail') + totalOf('cancelled') };
  });
}

export function readVitest(lines: string[]): Run[] {
  return splitAtSummaries(lines, /^ +Tests {2}(?:\d+ \w+|no tests)/).map(({ body, summary, index }) => {
    const run = { ...newRun('vitest'), passedCount: countOf('passed', summary) };
    run.failedCount = countOf('failed', summary);
    let list: string[] | undefined;
    for (const line of body) {
      if (/^⎯+ Failed Suites \d/.test(line)) list = run.broken;
      if (/^⎯+ Failed Tests \d/.test(line)) list = run.failed;
      // A project's name may come before the file's, and a file's name is repeated in brackets.
      const name = /^ FAIL {2}(?:\|[^|]+\| +)?(.+)/.exec(line)?.[1];
      if (name) list?.push(list === run.broken ? name.replace(/ \[ \S+ \]$/, '') : name);
    }
    if (/^ +Errors {2}\d/.test(lines[index + 1] ?? '')) run.broken.push('unhandled error');
    // A test is printed once for each of its errors.
    return run.failed.length > run.failedCount ? { ...run, failed: unique(run.failed) } : run;
  });
}

export function readJest(lines: string[]): Run[] {
  return splitAtSummaries(lines, /^Tests: +\d+ \w+/).map(({ body, summary }) => {
    const failed: string[] = [];
    const broken: string[] = [];
    let file = 'jest';
    for (const line of body) {
      file = /^ ?(?:PASS|FAIL) +(\S.*?)(?: \(\d[^()]*\))?$/.exec(line)?.[1] ?? file;
      const title = /^ {2}● (.+)/.exec(line)?.[1];
      if (title === 'Test suite failed to run') broken.push(file);
      else if (title && title !== 'Console') failed.push(joinName([file, ...title.split(' › ')]));
    }
    const counts = { passedCount: countOf('passed', summary), failedCount: countOf('failed', summary) };
    // Failures are printed again at the end of a long run.
    return { ...newRun('jest'), ...counts, failed: counts.failedCount ? unique(failed) : [], broken };
  });
}

/** After its counts, Mocha numbers each failure and gives its suites and title on lines of their own. */
function readMochaFailures(lines: string[]): string[] {
  const names: string[] = [];
  let parts: string[] | undefined;
  for (const line of lines) {
    const start = `  ${names.length + 1}) `;
    if (line.startsWith(start)) parts = [line.slice(start.length)];
    else parts?.push(line.trim());
    if (!parts || !line.endsWith(':')) continue;
    names.push(joinName(parts).slice(0, -1));
    parts = undefined;
  }
  return names;
}

export function readMocha(lines: string[]): Run[] {
  const sections = splitAtSummaries(lines, /^ +\d+ passing\b/);
  return sections.map(({ summary, index }, place) => {
    const after = lines.slice(index + 1, sections[place + 1]?.index);
    const failedCount = Number(captureEach(after.slice(0, 2), /^ +(\d{1,9}) failing$/)[0] ?? 0);
    const failed = readMochaFailures(after).slice(0, failedCount);
    return { ...newRun('mocha'), passedCount: countOf('passing', summary), failedCount, failed };
  });
}

const AVA_TOTAL =
  /^ {2}\d+ (?:tests? (?:passed|failed|skipped|todo)|known failures?|hooks? failed|uncaught exceptions?|unhandled rejections?)\b/;

/** AVA gives each of its totals a line, and leaves out the passes if a test failed. */
export function readAva(lines: string[]): Run[] {
  const firstTotals = splitAtSummaries(lines, AVA_TOTAL).filter(({ body }, place) => place === 0 || body.length > 0);
  return firstTotals.map(({ body, index }) => {
    const totals = lines
      .slice(index, index + 8)
      .filter((line) => AVA_TOTAL.test(line))
      .join('\n');
    const failedCount = countOf('tests? failed', totals);
    return {
      ...newRun('ava'),
      passedCount: failedCount ? captureEach(body, /^ {2}✔ (.+)/).length : countOf('tests? passed', totals),
      failedCount,
      broken: /hook|uncaught|unhandled/.test(totals) ? ['unhandled error'] : [],
    };
  });
}
