/**
 * Loaded ahead of the command that is being drilled. It counts each write, program and HTTP request as a point, and
 * kills the process just before the point that LOOP_DRILL_POINT names. If the process lives, it prints the count.
 */
import childProcess from 'node:child_process';
import fs from 'node:fs';
import { ClientRequest } from 'node:http';

const fatalPoint = Number(process.env.LOOP_DRILL_POINT);
const WRITES = ['writeFile', 'write', 'appendFile', 'rename', 'link', 'unlink', 'rm', 'rmdir', 'mkdir', 'fsync'];

let points = 0;
/** Node builds some of these functions on others. Only the outermost call is a point. */
let depth = 0;

function passPoint(): void {
  points++;
  if (points === fatalPoint) process.kill(process.pid, 'SIGKILL');
}

function countCalls(owner: object, name: string): void {
  const methods = owner as Record<string, (...args: unknown[]) => unknown>;
  const original = methods[name];
  methods[name] = function (this: unknown, ...args) {
    const isStdoutOrStderr = args[0] === 1 || args[0] === 2;
    if (depth === 0 && !isStdoutOrStderr) passPoint();
    depth++;
    try {
      return original?.apply(this, args);
    } finally {
      depth--;
    }
  };
}

for (const name of WRITES) countCalls(fs, `${name}Sync`);
countCalls(childProcess, 'spawn');
countCalls(ClientRequest.prototype, 'end');
process.on('exit', () => console.error(`points ${points}`));
