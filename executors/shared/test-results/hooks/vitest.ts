/**
 * Listens to the events that Vitest gives its reporters. A `--reporter` flag would replace those in the config, and the
 * JSON reporter leaves out unhandled errors.
 */
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Layout } from './protocol.ts';
import { Report } from './report.ts';

/** A file, a suite or a test. */
interface Task {
  name: string;
  filepath?: string;
  tasks?: Task[];
  fails?: boolean;
  result?: { state: string; errors?: unknown[] };
}

interface Vitest {
  state: { getFiles(): Task[]; getUnhandledErrors(): unknown[] };
  report(event: string, ...args: unknown[]): Promise<void>;
}

/** Version 3 sends both. Earlier ones send only the first, and later ones only the second. */
const ENDS_OF_RUN = ['onFinished', 'onTestRunEnd'];

function addTask(report: Report, { tasks, fails, result }: Task, name: string[]): void {
  if (tasks) {
    if (result?.errors?.length) report.add('broken', name);
    for (const task of tasks) addTask(report, task, [...name, task.name]);
  } else if (result?.state === 'fail') report.add('failed', name);
  else if (result?.state === 'pass' && !fails) report.add('passed', name);
}

function addRun(report: Report, { state }: Vitest): void {
  for (const file of state.getFiles()) addTask(report, file, [file.filepath ?? file.name]);
  if (state.getUnhandledErrors().length) report.add('broken', ['unhandled error']);
  report.finish();
}

function listen(prototype: Vitest, report: Report): void {
  const tellReporters = prototype.report;
  let hasEnded = false;
  prototype.report = function (event, ...args) {
    if (!hasEnded && ENDS_OF_RUN.includes(event)) {
      hasEnded = true;
      report.attempt(() => addRun(report, this));
    }
    return tellReporters.call(this, event, ...args);
  };
}

/** The class is not public. It is in a file with a hash in its name, and is exported under a shortened name. */
async function findPrototype(packageFolder: string): Promise<Vitest> {
  const chunks = join(packageFolder, 'dist/chunks');
  for (const file of readdirSync(chunks).filter((name) => /^cli-api\..*\.js$/.test(name))) {
    const exported = await import(pathToFileURL(join(chunks, file)).href);
    const found = Object.values(exported).find((value) => typeof value === 'function' && value.name === 'Vitest');
    if (typeof found === 'function') return found.prototype;
  }
  throw new Error('The Vitest class was not found.');
}

export function watchVitest({ reports }: Layout, packageFolder: string): void {
  const report = Report.start(reports, 'vitest');
  findPrototype(packageFolder)
    .then((prototype) => listen(prototype, report))
    .catch(() => report.discard());
}
