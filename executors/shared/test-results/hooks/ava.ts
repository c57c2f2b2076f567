/**
 * Listens to the events that AVA gives its reporter. AVA takes no other reporter, its `--tap` would replace the usual
 * output, and its names for tests depend on which other test files there are.
 */
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Layout } from './protocol.ts';
import { Report } from './report.ts';

interface StateChange {
  type: string;
  testFile?: string;
  title?: string;
  knownFailing?: boolean;
}

interface RunStatus {
  emitStateChange(event: StateChange): void;
  suggestExitCode(...args: unknown[]): number;
}

const FAILURES_OUTSIDE_TESTS = [
  'hook-failed',
  'internal-error',
  'missing-ava-import',
  'process-exit',
  'shared-worker-error',
  'timeout',
  'uncaught-exception',
  'unhandled-rejection',
  'worker-failed',
];

function addEvent(report: Report, { type, testFile = 'ava', title, knownFailing }: StateChange): void {
  const name = title ? [testFile, title] : [testFile];
  if (type === 'test-passed' && !knownFailing) report.add('passed', name);
  if (type === 'test-failed') report.add('failed', name);
  if (FAILURES_OUTSIDE_TESTS.includes(type)) report.add('broken', name);
}

function listen(prototype: RunStatus, report: Report): void {
  const { emitStateChange, suggestExitCode } = prototype;
  prototype.emitStateChange = function (event) {
    addEvent(report, event);
    emitStateChange.call(this, event);
  };
  prototype.suggestExitCode = function (...args) {
    report.finish();
    return suggestExitCode.apply(this, args);
  };
}

export function watchAva({ reports }: Layout, packageFolder: string): void {
  const report = Report.start(reports, 'ava');
  // AVA needs this module before it can run a test, so it is changed in time. It is not public, and may be gone.
  import(pathToFileURL(join(packageFolder, 'lib/run-status.js')).href)
    .then((exported) => listen(exported.default.prototype, report))
    .catch(() => report.discard());
}
