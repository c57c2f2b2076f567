/**
 * Runs a check, and obtains its results test by test. Hooks have each known runner write a report beside its usual
 * output. A run that leaves no usable report is read from that output.
 */
import { existsSync, mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import type { Finished } from '../../capabilities/sandbox.ts';
import type { ProjectCheckout } from '../set-up/index.ts';
import { combineRuns } from './combine.ts';
import { changeTimeOf } from './files.ts';
import { layoutOf } from './hooks/protocol.ts';
import { installHooks } from './install.ts';
import { readPrintedRuns } from './printed/index.ts';
import { readReports } from './reports.ts';
import type { TestResults } from './types.ts';

export interface CheckRun {
  finished: Finished;
  tests?: TestResults;
  durationMs: number;
}

/** Spares other projects a search of their whole checkout, and the loading of an XML parser. */
const mayHaveRunJUnit = (cwd: string, command: string, output: string): boolean =>
  /\bmvn|maven|gradle|\[INFO\] BUILD|Tests run: |^> Task /m.test(`${command}\n${output}`) ||
  existsSync(join(cwd, 'pom.xml'));

export async function runCheck(checkout: ProjectCheckout, command: string, timeoutMs?: number): Promise<CheckRun> {
  const { cwd, folder, home } = checkout;
  const runFolder = mkdtempSync(join(home, '.test-results-'));
  const startedAt = changeTimeOf(runFolder);
  const layout = layoutOf(runFolder);
  const env = installHooks(layout, { command, cwd, env: checkout.environment().projectVariables ?? {} });

  const start = performance.now();
  const finished = await checkout.shell(command, { env, timeoutMs });
  const durationMs = Math.round(performance.now() - start);

  const reports = readReports(layout.reports);
  if (mayHaveRunJUnit(cwd, command, finished.output)) {
    const { readSurefireReports } = await import('./surefire.ts');
    reports.runs = reports.runs.concat(readSurefireReports(folder, startedAt));
  }
  const tests = combineRuns(reports, readPrintedRuns(finished.output), folder);
  return tests ? { finished, tests, durationMs } : { finished, durationMs };
}
