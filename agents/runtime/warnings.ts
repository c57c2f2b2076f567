import type { Settings } from './settings.ts';

/** What was found wrong along the way, for the command to print when it ends. */
export class Warnings {
  private readonly lines: string[] = [];

  constructor(private readonly settings: Pick<Settings, 'env' | 'secrets'>) {}

  add(...lines: string[]): void {
    this.lines.push(...lines);
  }

  /** Adds the stack of an exception that was caught, if LOOP_DEBUG is set. */
  addStack(error: unknown): void {
    if (!this.settings.env.LOOP_DEBUG || !(error instanceof Error) || !error.stack) return;
    const stack = this.settings.secrets.redact(error.stack);
    if (!this.lines.includes(stack)) this.lines.push(stack);
  }

  /** Returns them, and forgets them. */
  take(): string[] {
    return this.lines.splice(0);
  }
}
