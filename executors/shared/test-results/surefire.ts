/** Reads the JUnit XML files that Gradle, and Maven's Surefire and Failsafe plugins, write without being asked. */
import { join } from 'node:path';
import { Parser } from 'htmlparser2';
import { changeTimeOf, limitedReader, listFolder } from './files.ts';
import { addResult, newRun, type Run } from './run.ts';

/** htmlparser2's work on a tag grows with the tags still open, and real reports are only a few deep. */
const DEEPEST_ELEMENT = 16;
const DEEPEST_FOLDER = 10;
const REPORT_FOLDER = /\/((surefire|failsafe)-reports|build\/test-results\/[^/]+)$/;
const FOLDERS_WITHOUT_REPORTS = ['.git', 'node_modules', 'classes', 'test-classes'];

interface TestCase {
  className: string;
  title: string;
  /** The names of the elements in it. */
  marks: Set<string>;
}

/** Undefined unless the text is one whole report. */
function parseTestCases(xml: string): TestCase[] | undefined {
  const cases: TestCase[] = [];
  let depth = 0;
  let isMalformed = false;
  let hasSuite = false;
  const parser = new Parser(
    {
      onopentag(tag, { classname = '', name = '' }) {
        if (tag === 'testsuite') hasSuite = true;
        if (tag === 'testcase') cases.push({ className: classname, title: name, marks: new Set() });
        else cases.at(-1)?.marks.add(tag);
        depth++;
        if (depth <= DEEPEST_ELEMENT) return;
        isMalformed = true;
        parser.pause();
      },
      onclosetag() {
        depth--;
      },
    },
    { xmlMode: true },
  );
  // `end` would close whatever a report that was cut short has left open.
  parser.write(xml);
  return hasSuite && depth === 0 && !isMalformed ? cases : undefined;
}

function addTestCase(run: Run, { className, title, marks }: TestCase): void {
  const hasFailed = marks.has('failure') || marks.has('error');
  // A failure in a class's set-up is reported as a test without a name of its own.
  const isWholeClass = ['', className, 'initializationError'].includes(title);
  const name = [className, title];
  if (hasFailed && isWholeClass) addResult(run, 'broken', [className]);
  else if (hasFailed) addResult(run, 'failed', name);
  else if (!marks.has('skipped')) addResult(run, 'passed', name);
}

function parseReport(xml: string): Run | undefined {
  const cases = parseTestCases(xml);
  if (!cases) return undefined;
  const run = newRun('maven');
  for (const testCase of cases) addTestCase(run, testCase);
  return run;
}

function findReports(folder: string, depth = 0): string[] {
  const holdsReports = REPORT_FOLDER.test(folder);
  return listFolder(folder).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (holdsReports) return /^TEST-.*\.xml$/.test(entry.name) ? [path] : [];
    const mayHoldReports = entry.isDirectory() && !FOLDERS_WITHOUT_REPORTS.includes(entry.name);
    return mayHoldReports && depth < DEEPEST_FOLDER ? findReports(path, depth + 1) : [];
  });
}

/** One run for each report below `folder` that was written after `sinceMs`. Empty if any of them is faulty. */
export function readSurefireReports(folder: string, sinceMs: number): Run[] {
  const read = limitedReader();
  const paths = findReports(folder).filter((path) => changeTimeOf(path) > sinceMs);
  const runs = paths.map((path) => parseReport(read(path) ?? ''));
  return runs.every((run) => run !== undefined) ? runs : [];
}
