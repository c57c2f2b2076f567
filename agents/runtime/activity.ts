import { oneLine } from '../base/text.ts';
import type { Settings } from './settings.ts';

const LONGEST_LINE = 200;

/** The latest line of progress from each loop that this process is working on. */
export class Activity {
  /** Called with each new line, for a command that shows progress. */
  onProgress: (loop: string, line: string) => void = () => {};
  private readonly lines = new Map<string, string>();

  constructor(private readonly settings: Pick<Settings, 'secrets'>) {}

  report(loop: string, text: string): void {
    const line = oneLine(this.settings.secrets.redact(text), LONGEST_LINE);
    this.lines.set(loop, line);
    this.onProgress(loop, line);
  }

  latest(loop: string): string | undefined {
    return this.lines.get(loop);
  }

  all(): [loop: string, line: string][] {
    return [...this.lines];
  }

  end(loop: string): void {
    this.lines.delete(loop);
  }
}
