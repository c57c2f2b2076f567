import { spawn } from 'node:child_process';
import type { Writable } from 'node:stream';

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
