/** Reads Maven's log. */
import { newRun, type Run } from '../run.ts';

/** A module's totals. The line for a single class goes on with the time that it took. */
const TOTALS = /^(?:\[\w+\] )?Tests run: (\d+), Failures: (\d+), Errors: (\d+), Skipped: (\d+)(?:, Flakes: \d+)?$/;
const FAILED_GOAL = /^\[ERROR\] Failed to execute goal (?:\S+ \(\S+\) )?on project ([^\s:]+): (.*)/;
const FORK_FAILURE = /^\[ERROR\] .*(?:The forked VM terminated|There was (?:an error|a timeout) in the fork)/;

/** All modules are one run, as they are in Surefire's reports. */
export function readMaven(lines: string[]): Run[] {
  const totals = lines.map((line) => TOTALS.exec(line)).filter((match) => match !== null);
  if (!totals.length) return [];
  const run = newRun('maven');
  for (const match of totals) {
    const [ran = 0, failures = 0, errors = 0, skipped = 0] = match.slice(1).map((count) => Number(count.slice(0, 9)));
    run.failedCount += failures + errors;
    run.passedCount += Math.max(ran - failures - errors - skipped, 0);
  }
  return [run];
}

/** The modules that failed for another reason than a failing test. Surefire's reports do not show these. */
export function readMavenErrors(lines: string[]): Run[] {
  const broken: string[] = [];
  let project: string | undefined;
  for (const line of lines) {
    const [, failedProject, reason = ''] = FAILED_GOAL.exec(line) ?? [];
    project = failedProject ?? project;
    if (failedProject && !reason.startsWith('There are test failures')) broken.push(failedProject);
    else if (project && FORK_FAILURE.test(line)) broken.push(project);
  }
  return broken.length ? [{ ...newRun('maven build'), broken }] : [];
}
