/** Adds a reporter to Vitest. Its own JSON reporter leaves out unhandled errors, and the errors of a suite's hooks. */
import { join } from 'node:path';
import { addFlags, restartNode, valuesOf } from './process.ts';
import { type Layout, VITEST_REPORTER } from './protocol.ts';
import { Report } from './report.ts';

/** A file, a suite or a test. */
interface Task {
  name: string;
  filepath?: string;
  tasks?: Task[];
  fails?: boolean;
  result?: { state: string; errors?: unknown[] };
}

interface ViteServer {
  config: { test?: { reporters?: unknown } };
}

/** `server` is the name before version 3. */
interface Vitest {
  vite?: ViteServer;
  server?: ViteServer;
}

const COMMANDS_WITHOUT_TESTS = ['bench', 'list', 'init', 'complete'];

function addTask(report: Report, { tasks, fails, result }: Task, name: string[]): void {
  if (tasks) {
    if (result?.errors?.length) report.add('broken', name);
    for (const task of tasks) addTask(report, task, [...name, task.name]);
  } else if (result?.state === 'fail') report.add('failed', name);
  else if (result?.state === 'pass' && !fails) report.add('passed', name);
}

function reporterClass(report: Report, onConfig: (reporters: unknown[]) => void): unknown {
  let hasEnded = false;
  return class {
    onInit(vitest: Vitest): void {
      onConfig([(vitest.vite ?? vitest.server)?.config.test?.reporters ?? []].flat());
    }

    /** Version 3 calls both this and `onTestRunEnd`. Earlier ones call only this, and later ones only that. */
    onFinished(files: Task[] = [], errors: unknown[] = []): void {
      if (hasEnded) return;
      hasEnded = true;
      for (const file of files) addTask(report, file, [file.filepath ?? file.name]);
      if (errors.length) report.add('broken', ['unhandled error']);
      report.finish();
    }

    onTestRunEnd(modules: { task: Task }[], errors: unknown[]): void {
      const files = modules.map(({ task }) => task);
      this.onFinished(files, errors);
    }
  };
}

export function watchVitest({ hooks, reports }: Layout): void {
  const ownersArgv = [...process.argv];
  if (COMMANDS_WITHOUT_TESTS.includes(ownersArgv[2] ?? '')) return;
  const report = Report.start(reports, 'vitest');
  const namesReporter = ['--reporter', '--reporters'].some((flag) => valuesOf(flag, ownersArgv).length);
  const restoreArgv = (): unknown => process.argv.splice(0, process.argv.length, ...ownersArgv);

  // A --reporter flag replaces the config's reporters, which are known only now. No test has run yet, so Vitest is
  // started again with them: as flags beside ours if they are plain names, and otherwise without ours.
  function keepConfiguredReporters(configured: unknown[]): void {
    restoreArgv();
    if (namesReporter || configured.every((reporter) => reporter === 'default')) return;
    report.discard();
    const preload: string[] = [];
    if (configured.every((reporter) => typeof reporter === 'string')) {
      preload.push('--require', join(hooks, 'preload.cjs'));
      addFlags(configured.map((reporter) => `--reporter=${reporter}`));
    }
    restartNode([...preload, ...process.execArgv, ...process.argv.slice(1)]);
  }

  Reflect.set(globalThis, VITEST_REPORTER, reporterClass(report, keepConfiguredReporters));
  addFlags([`--reporter=${join(hooks, 'vitest-reporter.mjs')}`, ...(namesReporter ? [] : ['--reporter=default'])]);
}
