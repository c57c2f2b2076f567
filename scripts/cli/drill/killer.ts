/** Loaded ahead of the command that is being drilled. It counts writes and sends, and is fatal just before one of them. */
import childProcess from 'node:child_process';
import fs from 'node:fs';
import { ClientRequest } from 'node:http';

const fatal = Number(process.env.LOOP_DRILL_POINT);
const WRITES = ['writeFile', 'write', 'appendFile', 'rename', 'link', 'unlink', 'rm', 'rmdir', 'mkdir', 'fsync'];
let [points, depth] = [0, 0];

function count(owner: object, name: string): void {
  const methods = owner as Record<string, (...args: unknown[]) => unknown>;
  const original = methods[name];
  methods[name] = function (this: unknown, ...args) {
    if (!depth && args[0] !== 1 && args[0] !== 2 && ++points === fatal) process.kill(process.pid, 'SIGKILL');
    depth++;
    try {
      return original?.apply(this, args);
    } finally {
      depth--;
    }
  };
}

for (const name of WRITES) count(fs, `${name}Sync`);
count(childProcess, 'execFile');
count(ClientRequest.prototype, 'end');
process.on('exit', () => console.error(`points ${points}`));
