/** Reads the counts that pytest prints, and the failures that it lists just before them. */
import { joinName, newRun, type Run } from '../run.ts';
import { captureEach, numberBefore, type Section, splitAtSummaries } from './lines.ts';

const SUMMARY = /^(?:=+ )?(?:\d+ [a-z][a-z ]*(?:, \d+ [a-z][a-z ]*)*|no tests ran) in [\d.]+ ?s/;
/** A test's id may end with parameters in brackets, which can hold anything. A message follows after a dash. */
const FAILURE = /^(?:FAILED|ERROR) ([^\s[]+(?:\[.*?\])?)(?: - |$)/;

function nameOf(id: string): string {
  const [path = ''] = id.split('[', 1);
  return joinName(path.split('::')) + id.slice(path.length);
}

function readRun({ body, summary }: Section): Run {
  // What a failed test printed comes before this heading, and may look like results.
  const heading = body.findLastIndex((line) => /^=+ short test summary info/.test(line));
  const failures = [...new Set(captureEach(body.slice(heading + 1), FAILURE))];
  const broken = failures.filter((id) => !id.includes('::'));
  return {
    ...newRun('pytest'),
    failed: failures.filter((id) => id.includes('::')).map(nameOf),
    passedCount: numberBefore('passed', summary),
    failedCount: Math.max(numberBefore('failed', summary) + numberBefore('error', summary) - broken.length, 0),
    broken,
  };
}

export const readPytest = (lines: string[]): Run[] => splitAtSummaries(lines, SUMMARY).map(readRun);
