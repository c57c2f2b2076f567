/** A node:test reporter that turns the runner's events into the lines of a report. */

import { resolve } from 'node:path';
import { Transform } from 'node:stream';
import { COVERAGE_THRESHOLD } from '../types.ts';
import { importsNodeTest } from './node-test.ts';
import type { Outcome, ReportLine } from './protocol.ts';
import { Report } from './report.ts';

interface EventData {
  name: string;
  nesting: number;
  file?: string;
  message?: string;
  skip?: unknown;
  todo?: unknown;
  expectFailure?: unknown;
  details?: { type?: string; error?: { failureType?: string } };
}

/** Node reports these failures only as remarks at the end of a run. */
const FAILURE_REMARK = /^(?:Error|Warning): .*(asynchronous activity|coverage does not meet)/;

const standsForFile = ({ name, nesting, file }: EventData): boolean => nesting === 0 && resolve(name) === file;

class Run {
  /** The names of the tests that have started, by depth. A test's children start and end before it ends. */
  private started: string[] = [];
  /** For each file, how many of its top-level tests have no result yet. Node hides a crash that follows a failure. */
  private readonly pending = new Map<string, number>();
  /** At each depth, whether a child of the test there has failed. */
  private readonly hasFailedChild: boolean[] = [];

  read(type: string, data: EventData): ReportLine | undefined {
    if (type === 'test:enqueue') this.countPending(data, 1);
    if (type === 'test:start') this.start(data);
    if (type === 'test:pass' || type === 'test:fail') return this.end(data, type === 'test:pass');
    const remark = type === 'test:diagnostic' && FAILURE_REMARK.exec(data.message ?? '');
    if (!remark) return undefined;
    return { event: 'broken', name: [remark[1]?.startsWith('coverage') ? COVERAGE_THRESHOLD : 'unhandled error'] };
  }

  unfinishedFiles(): string[] {
    return [...this.pending].filter(([, count]) => count > 0).map(([file]) => file);
  }

  private countPending(data: EventData, change: number): void {
    const { file, nesting } = data;
    if (file && nesting === 0 && !standsForFile(data)) this.pending.set(file, (this.pending.get(file) ?? 0) + change);
  }

  private start({ name, nesting }: EventData): void {
    this.started = [...this.started.slice(0, nesting), name];
    this.hasFailedChild[nesting] = false;
  }

  private end(data: EventData, hasPassed: boolean): ReportLine | undefined {
    this.countPending(data, -1);
    if (standsForFile(data)) return this.endFile(resolve(data.name), hasPassed);
    const event = hasPassed ? this.outcomeOfPass(data) : this.outcomeOfFailure(data);
    if (!event) return undefined;
    const file = data.file ? [data.file] : [];
    return { event, name: [...file, ...this.started.slice(0, data.nesting), data.name] };
  }

  /** Node gives a result to a file that has no tests, or that fails outside them. A plain script is one test. */
  private endFile(file: string, hasPassed: boolean): ReportLine | undefined {
    const isPlainScript = !this.pending.has(file) && !importsNodeTest(file);
    if (isPlainScript) return { event: hasPassed ? 'passed' : 'failed', name: [file] };
    return hasPassed ? undefined : { event: 'broken', name: [file] };
  }

  private outcomeOfPass({ nesting, skip, todo, expectFailure, details }: EventData): Outcome | undefined {
    const isParent = details?.type === 'suite' || this.started.length > nesting + 1;
    return isParent || skip !== undefined || todo !== undefined || expectFailure ? undefined : 'passed';
  }

  private outcomeOfFailure({ nesting, todo, details }: EventData): Outcome | undefined {
    if (todo !== undefined) return undefined;
    if (nesting > 0) this.hasFailedChild[nesting - 1] = true;
    if (details?.error?.failureType === 'subtestsFailed' && this.hasFailedChild[nesting]) return undefined;
    return details?.type === 'suite' ? 'broken' : 'failed';
  }
}

const report = new Report(new URL(import.meta.url).searchParams.get('report') ?? '');
const run = new Run();

/** It writes to the report itself. With --test-force-exit, Node 20 would not wait for a destination to be written. */
const reporter = new Transform({
  writableObjectMode: true,
  transform({ type, data }: { type: string; data: EventData }, _encoding, done) {
    report.attempt(() => {
      const line = run.read(type, data);
      if (line) report.write(line);
    });
    done();
  },
  flush(done) {
    for (const file of run.unfinishedFiles()) report.add('broken', [file]);
    report.finish();
    done();
  },
});

// Node would warn of a leak if this is the third reporter.
reporter.on('pipe', (events) => events.setMaxListeners(0));

export default reporter;
