// Loaded into the built CLI with --require, to inject the faults that TEST_FAULT names. The product has no test hooks.
const fs = require('node:fs');
const childProcess = require('node:child_process');
const http = require('node:http');

const {
  /** The number of the write at which `action` happens, counted from 1. */
  at,
  /** A signal for the process to send itself, or `full` for a disk that is full from that write on. */
  action,
  /** A file that is given the number of writes when the process exits. */
  countTo,
  /** Counts reads too. */
  countReads,
  clockShiftMs,
  /** Replaces the kernel's boot id. */
  boot,
  /** Opening this path creates `PATH.reached`, and then blocks until `PATH.open` exists. */
  gate,
  /** Opening this path kills the process. */
  killOnOpen,
} = JSON.parse(process.env.TEST_FAULT ?? '{}');
delete process.env.TEST_FAULT;

// Taken before they are intercepted, so that this file's own calls are not counted.
const { writeFileSync, existsSync } = fs;

const WRITES = ['writeFile', 'write', 'appendFile', 'rename', 'link', 'unlink', 'rm', 'rmdir', 'mkdir', 'fsync'];
const READS = ['readFile', 'readdir', 'lstat', 'stat', 'exists'];
const NEEDS_DISK_SPACE = /write|append|mkdir|^link/i;
const STDERR = 2;

let count = 0;
/** Node's functions call each other, and only the outermost call counts. */
let depth = 0;

function injectFault(name) {
  if (action !== 'full') {
    if (count === at) process.kill(process.pid, action);
  } else if (count >= at && NEEDS_DISK_SPACE.test(name)) {
    throw Object.assign(new Error(`ENOSPC: no space left on device, ${name}`), { code: 'ENOSPC', syscall: name });
  }
}

function intercept(owner, name) {
  const original = owner[name];
  owner[name] = function (...args) {
    const isPrinting = name === 'writeSync' && args[0] <= STDERR;
    if (depth === 0 && !isPrinting) {
      count++;
      injectFault(name);
    }
    depth++;
    try {
      return original.apply(this, args);
    } finally {
      depth--;
    }
  };
}

/** Starting a program and sending a request count as writes, because they too change things outside the process. */
function interceptWrites() {
  for (const name of WRITES) intercept(fs, `${name}Sync`);
  intercept(childProcess, 'execFile');
  intercept(childProcess, 'spawn');
  intercept(http.ClientRequest.prototype, 'end');
}

function interceptReads() {
  for (const name of READS) intercept(fs, `${name}Sync`);
}

function reportCount() {
  // `writeFileSync` may call functions that are intercepted.
  depth++;
  writeFileSync(countTo, String(count));
}

function shiftClock() {
  const RealDate = Date;
  globalThis.Date = class extends RealDate {
    constructor(...args) {
      if (args.length) super(...args);
      else super(RealDate.now() + clockShiftMs);
    }
    static now() {
      return RealDate.now() + clockShiftMs;
    }
    static [Symbol.hasInstance](value) {
      return value instanceof RealDate;
    }
  };
}

function replaceBootId() {
  const { readFileSync } = fs;
  fs.readFileSync = (path, ...rest) => {
    if (path === '/proc/sys/kernel/random/boot_id') return boot;
    return readFileSync(path, ...rest);
  };
}

const sleepSync = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);

function waitAtGate() {
  writeFileSync(`${gate}.reached`, '');
  while (!existsSync(`${gate}.open`)) sleepSync(20);
}

function interceptOpen() {
  const { openSync } = fs;
  fs.openSync = (path, ...rest) => {
    if (path === killOnOpen) process.kill(process.pid, 'SIGKILL');
    if (path === gate) waitAtGate();
    return openSync(path, ...rest);
  };
}

if (at || countTo) interceptWrites();
if (countReads) interceptReads();
if (countTo) process.on('exit', reportCount);
if (clockShiftMs) shiftClock();
if (boot) replaceBootId();
if (gate || killOnOpen) interceptOpen();
