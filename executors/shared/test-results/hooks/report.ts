/** Writes a runner's report. No method throws, because a hook must never fail the run that it watches. */
import { appendFileSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { formatLine, type Outcome, type ReportLine } from './protocol.ts';

export class Report {
  private isDiscarded = false;

  constructor(readonly path: string) {}

  /** Makes an empty report, which will end with this process's exit code. */
  static start(folder: string, runner: string): Report {
    const report = new Report(join(folder, `${runner}.${Date.now()}-${process.pid}.jsonl`));
    report.append('');
    process.on('exit', (code) => report.write({ event: 'exited', code: Number(code) }));
    return report;
  }

  add(event: Outcome, name: string[]): void {
    this.write({ event, name });
  }

  finish(): void {
    this.write({ event: 'finished' });
  }

  write(line: ReportLine): void {
    this.append(formatLine(line));
  }

  /** Runs code that reads a runner's own objects, which another version of it may shape differently. */
  attempt(addResults: () => void): void {
    try {
      addResults();
    } catch {
      this.discard();
    }
  }

  /** For a run that turns out not to be watched. Its results are then read from its output. */
  discard(): void {
    this.isDiscarded = true;
    try {
      unlinkSync(this.path);
    } catch {
      // It was never written.
    }
  }

  private append(text: string): void {
    if (this.isDiscarded) return;
    try {
      appendFileSync(this.path, text);
    } catch {
      // The reader takes a report that lacks its end for a broken run.
    }
  }
}
