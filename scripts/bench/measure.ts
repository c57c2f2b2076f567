import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

export const ROOT = join(import.meta.dirname, '../..');
const CLI = join(ROOT, 'dist/loop.cjs');

const ROUNDS = 21;
const scratch = mkdtempSync(join(tmpdir(), 'loop-bench-'));
/** Variables such as NODE_EXTRA_CA_CERTS would slow the baseline, and so flatter every ratio. */
export const ENV = { PATH: process.env.PATH, HOME: scratch };

export const cleanUp = (): void => rmSync(scratch, { recursive: true, force: true });

export const newFolder = (): string => mkdtempSync(join(scratch, 'b-'));

export function write(path: string, content: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

export function node(args: string[], accept = [0]): { ms: number; stdout: string } {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, args, {
    env: ENV,
    cwd: scratch,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  if (!accept.includes(status ?? -1)) throw new Error(`node ${args.join(' ')} failed:\n${stdout}${stderr}`);
  return { ms: performance.now() - start, stdout };
}

export const loop = (home: string, ...args: string[]): string[] => [CLI, '--home', home, ...args];

export function peakMegabytes(args: string[]): number {
  const [hook, report] = [join(scratch, 'peak.cjs'), join(scratch, 'peak')];
  // The kernel's maxRSS would include the parent's, from before the exec.
  write(
    hook,
    `process.on('exit', () => { const fs = require('fs'); fs.writeFileSync(${JSON.stringify(report)}, fs.existsSync('/proc/self/status') ? /VmHWM:\\s*(\\d+)/.exec(fs.readFileSync('/proc/self/status'))[1] : String(process.resourceUsage().maxRSS)); });`,
  );
  node(['--require', hook, ...args]);
  return Math.round(Number(readFileSync(report, 'utf8')) / 1024);
}

export interface Case {
  name: string;
  args: string[];
  /** Not timed. */
  before?(): void;
  after?(): void;
}

const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;

/** Runs the cases in turn, round after round, prints their medians, and returns them in milliseconds. */
export function compare(cases: Case[], rounds = ROUNDS): number[] {
  const all: Case[] = [{ name: 'node -e 0', args: ['-e', '0'] }, ...cases];
  const around = (each: Case, measure: (args: string[]) => number): number => {
    each.before?.();
    const value = measure(each.args);
    each.after?.();
    return value;
  };
  const times = Array.from({ length: rounds }, () => all.map((each) => around(each, (args) => node(args).ms)));
  const medians = all.map((_, index) => median(times.map((round) => round[index] ?? 0)));
  for (const [index, each] of all.entries()) {
    const ms = medians[index] ?? 0;
    console.log(
      `${each.name.padEnd(36)} ${ms.toFixed(0).padStart(5)} ms  ${(ms / (medians[0] ?? 1)).toFixed(2)}×  ${around(each, peakMegabytes)} MB`,
    );
  }
  return medians.slice(1);
}
