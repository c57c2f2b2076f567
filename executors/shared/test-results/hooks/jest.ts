/**
 * Takes from Jest's `runCLI` the results that `--json` prints. The flag itself would move console output to stderr and
 * drop the coverage table, and `--reporters` would replace the config's.
 */
import Module from 'node:module';
import type { Layout } from './protocol.ts';
import { Report } from './report.ts';

interface FileResult {
  testFilePath: string;
  testExecError?: unknown;
  testResults: { ancestorTitles: string[]; title: string; status: string; failing?: boolean }[];
}

interface Results {
  testResults: FileResult[];
  runExecError?: unknown;
}

interface Core {
  runCLI(...args: unknown[]): Promise<{ results: Results }>;
}

function addFile(report: Report, { testFilePath, testExecError, testResults }: FileResult): void {
  if (testExecError) report.add('broken', [testFilePath]);
  for (const { ancestorTitles, title, status, failing } of testResults) {
    const name = [testFilePath, ...ancestorTitles, title];
    if (status === 'failed') report.add('failed', name);
    if (status === 'passed' && !failing) report.add('passed', name);
  }
}

function addRun(report: Report, { testResults, runExecError }: Results): void {
  for (const file of testResults) addFile(report, file);
  if (runExecError) report.add('broken', ['unhandled error']);
  report.finish();
}

function withReport(core: Core, report: Report): Core {
  async function runCLI(...args: unknown[]): Promise<{ results: Results }> {
    const outcome = await core.runCLI(...args);
    report.attempt(() => addRun(report, outcome.results));
    return outcome;
  }
  return { ...core, runCLI };
}

export function watchJest({ reports }: Layout): void {
  const report = Report.start(reports, 'jest');
  const load = Module.prototype.require;
  // The package's exports are read-only, so those who require it get a copy.
  Module.prototype.require = function (this: Module, id: string) {
    const exported = load.call(this, id);
    return id === '@jest/core' ? withReport(exported, report) : exported;
  };
}
