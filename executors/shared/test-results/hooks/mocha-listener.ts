/** Listens to the events that Mocha gives its reporter. */
import type { EventEmitter } from 'node:events';
import { createRequire } from 'node:module';
import { MOCHA_REPORT_VARIABLE } from './protocol.ts';
import { Report } from './report.ts';

/** A test or a hook. */
interface Runnable {
  type: string;
  file?: string;
  titlePath(): string[];
}

interface Mocha {
  suite: EventEmitter;
  run(...args: unknown[]): EventEmitter;
  loadFilesAsync?(...args: unknown[]): Promise<void>;
}

const nameOf = (runnable: Runnable): string[] => [runnable.file ?? '', ...runnable.titlePath()].filter(Boolean);

function listenToRun(prototype: Mocha, report: Report): void {
  const { run } = prototype;
  prototype.run = function (...args) {
    const runner = run.apply(this, args);
    runner.on('pass', (test: Runnable) => report.add('passed', nameOf(test)));
    runner.on('fail', (failed: Runnable) => report.add(failed.type === 'test' ? 'failed' : 'broken', nameOf(failed)));
    runner.on('end', () => {
      report.finish();
      process.on('uncaughtExceptionMonitor', () => report.add('broken', ['unhandled error']));
    });
    return runner;
  };
}

/** A file that does not load ends Mocha before it has a runner. */
function listenToLoading(prototype: Mocha, report: Report): void {
  const { loadFilesAsync } = prototype;
  if (!loadFilesAsync) return;
  prototype.loadFilesAsync = async function (...args) {
    let loading = 'mocha';
    this.suite.on('pre-require', (_context, file: string) => {
      loading = file;
    });
    try {
      await loadFilesAsync.apply(this, args);
    } catch (error) {
      report.add('broken', [loading]);
      throw error;
    }
  };
}

// The workers of --parallel load this file too. They find no variable, and the main process reports for them.
const paths = process.env[MOCHA_REPORT_VARIABLE];
if (paths) {
  delete process.env[MOCHA_REPORT_VARIABLE];
  process.argv = process.argv.filter((arg) => !/^--require=.*\/mocha-listener\.cjs$/.test(arg));
  const [reportPath, packageFolder] = JSON.parse(paths);
  const exported = createRequire(`${packageFolder}/`)(packageFolder);
  const { prototype } = exported.default ?? exported;
  const report = new Report(reportPath);
  listenToRun(prototype, report);
  listenToLoading(prototype, report);
}
