import { oneLine, printable, SECOND, uptime } from '../../agents/api/basics.ts';
import { isTerminal, stderrPaint } from './terminal.ts';

const REDRAW_MS = 500;
const ERASE_LINE = '\r\x1b[K';

/** One line on stderr that says what long work is doing, and for how long. It is drawn only on a terminal. */
class ProgressLine {
  private timer?: NodeJS.Timeout;
  private text = '';
  private isDrawn = false;

  set(text: string): void {
    this.text = text;
    if (this.timer || !isTerminal('stderr')) return;
    const start = uptime();
    this.timer = setInterval(() => this.draw(uptime() - start), REDRAW_MS);
    this.timer.unref();
  }

  /** Call it before printing anything else. The next `set` counts from zero again. */
  clear(): void {
    clearInterval(this.timer);
    this.timer = undefined;
    if (this.isDrawn) process.stderr.write(ERASE_LINE);
    this.isDrawn = false;
  }

  private draw(elapsedMs: number): void {
    const width = (process.stderr.columns || 80) - 1;
    const line = oneLine(`${Math.round(elapsedMs / SECOND)}s ${printable(this.text)}`, width);
    process.stderr.write(ERASE_LINE + stderrPaint('dim', line));
    this.isDrawn = true;
  }
}

export const progressLine = new ProgressLine();
