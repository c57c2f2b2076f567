/** Runs Node processes in a scratch folder, and measures their time and memory. */
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

export const ROOT = join(import.meta.dirname, '../..');
const CLI = join(ROOT, 'dist/loop.cjs');

const ROUNDS = 21;
const scratch = mkdtempSync(join(tmpdir(), 'loop-bench-'));
/** Variables such as NODE_EXTRA_CA_CERTS would slow the baseline, and so make every ratio look better. */
export const ENV = { PATH: process.env.PATH, HOME: scratch };

export const cleanUp = (): void => rmSync(scratch, { recursive: true, force: true });

export const newFolder = (): string => mkdtempSync(join(scratch, 'b-'));

export function writeFile(path: string, content: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

/** Runs Node to its end, and times it. Throws unless it exits with one of the accepted codes. */
export function node(args: string[], acceptedCodes = [0]): { ms: number; stdout: string } {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, args, {
    env: ENV,
    cwd: scratch,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  if (!acceptedCodes.includes(status ?? -1)) throw new Error(`node ${args.join(' ')} failed:\n${stdout}${stderr}`);
  return { ms: performance.now() - start, stdout };
}

/** The arguments that make Node run a `loop` command in that home. */
export const loop = (home: string, ...args: string[]): string[] => [CLI, '--home', home, ...args];

const PEAK_REPORT = join(scratch, 'peak');

/** Writes the process's peak memory, in KB. On Linux, maxRSS would include the parent's, from before the exec. */
const PEAK_HOOK = `
process.on('exit', () => {
  const fs = require('fs');
  let kilobytes = String(process.resourceUsage().maxRSS);
  if (fs.existsSync('/proc/self/status')) {
    kilobytes = /VmHWM:\\s*(\\d+)/.exec(fs.readFileSync('/proc/self/status'))[1];
  }
  fs.writeFileSync(${JSON.stringify(PEAK_REPORT)}, kilobytes);
});`;

export function measurePeakMegabytes(args: string[]): number {
  const hook = join(scratch, 'peak.cjs');
  writeFile(hook, PEAK_HOOK);
  node(['--require', hook, ...args]);
  return Math.round(Number(readFileSync(PEAK_REPORT, 'utf8')) / 1024);
}

export interface Case {
  name: string;
  args: string[];
  /** `before` and `after` run around each measurement, and are not timed. */
  before?(): void;
  after?(): void;
  /** The process only starts and waits for the one that does the work, so its own memory says nothing. */
  isClient?: boolean;
}

const BASELINE: Case = { name: 'node -e 0', args: ['-e', '0'] };

export const median = (values: number[]): number =>
  values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;

export const formatSeconds = (ms: number): string => `${(ms / 1000).toFixed(1)} s`;

export const formatRatio = (value: number, baseline: number): string => `${(value / baseline).toFixed(2)}×`;

function measureCase({ args, before, after }: Case, measure: (args: string[]) => number): number {
  before?.();
  const value = measure(args);
  after?.();
  return value;
}

/**
 * Prints each case's median time, its ratio to `node -e 0`, and its peak memory. Returns the medians in milliseconds.
 * The cases take turns, so that a change in the machine's load affects them all alike.
 */
export function compare(cases: Case[]): number[] {
  const timings = [BASELINE, ...cases].map((each) => ({ each, times: [] as number[] }));
  for (let round = 0; round < ROUNDS; round++) {
    for (const { each, times } of timings) times.push(measureCase(each, (args) => node(args).ms));
  }
  const [baselineMs = Number.NaN, ...medians] = timings.map(({ times }) => median(times));
  for (const { each, times } of timings) {
    const ms = median(times);
    const memory = each.isClient ? '' : `${measureCase(each, measurePeakMegabytes)} MB`;
    const time = `${ms.toFixed(0).padStart(5)} ms`;
    console.log(`${each.name.padEnd(36)} ${time}  ${formatRatio(ms, baselineMs)}  ${memory}`);
  }
  return medians;
}
