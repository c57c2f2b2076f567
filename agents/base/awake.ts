import { spawn } from 'node:child_process';

/** Each holds off idle sleep while `cat` runs, and `cat` ends with its input, so this never outlives the process. */
const [PROGRAM = '', ...ARGS] =
  process.platform === 'darwin'
    ? ['caffeinate', '-i', 'cat']
    : ['systemd-inhibit', '--what=idle', '--who=fileloop', '--why=A loop is running', 'cat'];

/** Quick work is not worth a process. */
const AFTER_MS = 3000;

/** Returns the function that ends it. Where the machine offers no way, it does nothing. */
export function stayAwake(): () => void {
  let end = (): void => clearTimeout(timer);
  const timer = setTimeout(() => {
    const child = spawn(PROGRAM, ARGS, { stdio: ['pipe', 'ignore', 'ignore'] }).on('error', () => {});
    child.stdin.on('error', () => {});
    end = () => void child.stdin.end();
  }, AFTER_MS);
  return () => end();
}
