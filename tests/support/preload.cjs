// Loaded into the built CLI with --require, to do to it what the world does. The product has no test hooks.
const fs = require('node:fs');
const childProcess = require('node:child_process');

const { at, action, countTo, countReads, clockShiftMs, boot, gate, killOnOpen } = JSON.parse(
  process.env.TEST_FAULT ?? '{}',
);
delete process.env.TEST_FAULT;
const { writeFileSync, existsSync } = fs;

let writes = 0;
let depth = 0;

function interfere(name) {
  writes++;
  if (action === 'full' && writes >= at && /write|append|mkdir|^link/i.test(name)) {
    throw Object.assign(new Error(`ENOSPC: no space left on device, ${name}`), { code: 'ENOSPC', syscall: name });
  }
  if (writes === at && action !== 'full') process.kill(process.pid, action);
}

function intercept(module, name) {
  const original = module[name];
  module[name] = function (...args) {
    if (!depth && !(name === 'writeSync' && args[0] <= 2)) interfere(name);
    depth++;
    try {
      return original.apply(this, args);
    } finally {
      depth--;
    }
  };
}

if (at || countTo) {
  for (const name of ['writeFile', 'write', 'appendFile', 'rename', 'link', 'unlink', 'rm', 'rmdir', 'mkdir', 'fsync'])
    intercept(fs, `${name}Sync`);
  for (const name of ['execFile', 'spawn']) intercept(childProcess, name);
  // A request is a write to the world.
  intercept(require('node:http').ClientRequest.prototype, 'end');
}
if (countReads) for (const name of ['readFile', 'readdir', 'lstat', 'stat', 'exists']) intercept(fs, `${name}Sync`);
if (countTo) {
  process.on('exit', () => {
    depth++;
    writeFileSync(countTo, String(writes));
  });
}

if (clockShiftMs) {
  const RealDate = Date;
  globalThis.Date = class extends RealDate {
    constructor(...args) {
      super(...(args.length ? args : [RealDate.now() + clockShiftMs]));
    }
    static now() {
      return RealDate.now() + clockShiftMs;
    }
    static [Symbol.hasInstance](value) {
      return value instanceof RealDate;
    }
  };
}

if (boot) {
  const { readFileSync } = fs;
  fs.readFileSync = (path, ...rest) =>
    path === '/proc/sys/kernel/random/boot_id' ? boot : readFileSync(path, ...rest);
}

// Reading one source stands still until the test lets it go on, or is fatal.
if (gate || killOnOpen) {
  const { openSync } = fs;
  fs.openSync = (path, ...rest) => {
    if (path === killOnOpen) process.kill(process.pid, 'SIGKILL');
    if (path === gate) writeFileSync(`${gate}.reached`, '');
    while (path === gate && !existsSync(`${gate}.open`))
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
    return openSync(path, ...rest);
  };
}
