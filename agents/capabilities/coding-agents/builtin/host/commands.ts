/** Runs the agent's commands. What one leaves in the background goes on until the host ends. */

import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import type { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { tolerating } from '../../../../../executors/shared/system-errors.ts';
import { roughly } from '../../../../base/time.ts';
import { LONGEST_TEXT, type ToolResult } from './protocol.ts';

/** How long the end of a command's output is waited for, while something in the background holds its pipe open. */
const DRAIN_MS = 100;
const LONGEST_BACKGROUND_OUTPUT = 2000;

/**
 * Each command leads a process group, so that a timeout ends only that command. A watcher in the group ends it when
 * descriptor 3 closes, which happens however the host ends. Without it a group could outlive a sandbox that has no
 * process namespace. The watcher's parent exits, so that the command does not count it among its children.
 */
const WATCHED = `( (trap '' HUP INT TERM; read _ <&3; kill -s KILL 0) >/dev/null 2>&1 & ); exec "$@" 2>&1 3<&-`;

/** The start and the end of a stream, in bounded memory. */
class Output {
  private head = '';
  private tail = '';
  private length = 0;

  constructor(private readonly longest: number) {}

  add(text: string): void {
    const half = this.longest / 2;
    const room = half - this.head.length;
    this.head += text.slice(0, room);
    this.tail = (this.tail + text.slice(room)).slice(-half);
    this.length += text.length;
  }

  toString(): string {
    const cut = this.length - this.head.length - this.tail.length;
    return cut ? `${this.head}\n[… ${cut} characters cut …]\n${this.tail}` : this.head + this.tail;
  }
}

function killGroup({ pid }: ChildProcess): void {
  if (pid) tolerating(['ESRCH', 'EPERM'], () => process.kill(-pid, 'SIGKILL'));
}

export class Commands {
  /** The commands whose watchers are alive. The id of any other's group may have been given out again. */
  private readonly started = new Set<ChildProcess>();
  private background = new Output(LONGEST_BACKGROUND_OUTPUT);

  constructor(
    private readonly cwd: string,
    private readonly env: NodeJS.ProcessEnv,
  ) {}

  async run(command: string[], timeoutMs: number): Promise<ToolResult> {
    const { cwd, env } = this;
    const child = spawn('/bin/sh', ['-c', WATCHED, 'sh', ...command], {
      cwd,
      env,
      detached: true,
      stdio: ['ignore', 'pipe', 'ignore', 'pipe'],
    });
    await once(child, 'spawn');
    this.track(child);

    const output = new Output(LONGEST_TEXT - 2 * LONGEST_BACKGROUND_OUTPUT);
    const stdout = child.stdout as Readable;
    let hasReturned = false;
    stdout.setEncoding('utf8');
    stdout.on('data', (text: string) => (hasReturned ? this.background : output).add(text));
    const drained = new Promise((resolve) => stdout.on('close', resolve));

    let timedOut = false;
    const timer = setTimeout(() => {
      timedOut = true;
      killGroup(child);
    }, timeoutMs);
    const [code, signal] = (await once(child, 'exit')) as [number | null, NodeJS.Signals | null];
    clearTimeout(timer);
    await Promise.race([drained, sleep(DRAIN_MS)]);
    hasReturned = true;

    const exitCode = code ?? 128 + constants.signals[signal ?? 'SIGKILL'];
    const ending = timedOut
      ? `Timed out after ${roughly(timeoutMs)}, and was ended. Start a server in the background, with &.`
      : `Exit code ${exitCode}`;
    return { text: `${ending}\n${output}${this.takeBackgroundOutput()}`, failed: exitCode !== 0 };
  }

  killAll(): void {
    for (const child of this.started) killGroup(child);
  }

  private track(child: ChildProcess): void {
    const watcher = child.stdio[3] as Readable;
    this.started.add(child);
    watcher.on('error', () => this.started.delete(child));
    watcher.on('close', () => this.started.delete(child));
    watcher.resume();
  }

  private takeBackgroundOutput(): string {
    const text = this.background.toString();
    this.background = new Output(LONGEST_BACKGROUND_OUTPUT);
    return text && `\n[Meanwhile, from the background:]\n${text}`;
  }
}
