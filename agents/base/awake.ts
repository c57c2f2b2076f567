import { spawn } from 'node:child_process';
import type { Writable } from 'node:stream';
import { COUNTS_SLEEP } from './clock.ts';

/** Each holds off idle sleep while `cat` runs. `cat` ends with its input, so it never outlives this process. */
const INHIBITOR =
  process.platform === 'darwin'
    ? { program: 'caffeinate', args: ['-i', 'cat'] }
    : { program: 'systemd-inhibit', args: ['--what=idle', '--who=fileloop', '--why=A loop is running', 'cat'] };

/** Work that ends sooner is not worth starting a process for. */
const START_AFTER_MS = 3000;

/** Returns its input. Closing that ends it. */
function startInhibitor(): Writable {
  const child = spawn(INHIBITOR.program, INHIBITOR.args, { stdio: ['pipe', 'ignore', 'ignore'] });
  child.on('error', () => {});
  child.stdin.on('error', () => {});
  return child.stdin;
}

/** Keeps the machine from idle sleep until the returned function is called. Where there is no way to, it does nothing. */
export function stayAwake(): () => void {
  let input: Writable | undefined;
  const timer = setTimeout(() => {
    input = startInhibitor();
  }, START_AFTER_MS);
  return () => {
    clearTimeout(timer);
    input?.end();
  };
}

/** The most that one sleep takes from a time limit. */
const STEP_MS = 1000;

/** Like `setTimeout`, but the time that the machine sleeps is not counted. It returns the function that cancels it. */
export function afterAwakeTime(ms: number, onTime: () => void, countsSleep = COUNTS_SLEEP): () => void {
  let timer: NodeJS.Timeout;
  function wait(leftMs: number): void {
    // A step that a sleep falls in ends late, and still counts only as its own length.
    const stepMs = countsSleep ? Math.min(leftMs, STEP_MS) : leftMs;
    timer = setTimeout(() => (stepMs < leftMs ? wait(leftMs - stepMs) : onTime()), stepMs);
  }
  wait(ms);
  return () => clearTimeout(timer);
}
