/** Reads the lines of `cargo test`. Stable Rust has no structured output: its JSON and JUnit formats are nightly only. */
import { joinName, type Run } from '../run.ts';
import { captureEach, numberBefore } from './lines.ts';

const START = /^running \d+ tests?$/;
const SUMMARY = /^test result: (?:ok|FAILED)\. /;
const PASSED = /^test (.+) \.\.\. ok$/;
const FAILED = /^test (.+) \.\.\. FAILED$/;

/** A documentation test is named `src/lib.rs - path::to::item (line 3)`. */
function nameOf(test: string): string {
  const path = test.replace(/ - (?:should panic|compile fail|compile)$/, '').replace(/ (?:- )?\(line \d+\)$/, '');
  return joinName(path.split(/::| - /));
}

/** The list at the end is whole even if the tests' own output has broken into the lines of results. */
function readFailures(body: string[]): string[] {
  const start = body.lastIndexOf('failures:');
  return start < 0 ? captureEach(body, FAILED) : captureEach(body.slice(start), /^ {4}(\S.*)/);
}

function readBinary(lines: string[]): Run {
  const end = lines.findIndex((line) => SUMMARY.test(line));
  const summary = lines[end];
  const body = summary ? lines.slice(0, end) : lines;
  const passed = captureEach(body, PASSED).map(nameOf);
  const failed = readFailures(body).map(nameOf);
  return {
    runner: 'cargo',
    passed,
    failed,
    passedCount: summary ? numberBefore('passed', summary) : passed.length,
    failedCount: summary ? numberBefore('failed', summary) : failed.length,
    broken: summary ? [] : ['cargo test'],
  };
}

/** A name has no file. Cargo gives that on stderr, which may arrive out of step with the results, and not with -q. */
export function readCargo(lines: string[]): Run[] {
  const starts = lines.flatMap((line, index) => (START.test(line) ? [index] : []));
  return starts.map((start, place) => readBinary(lines.slice(start, starts[place + 1])));
}
