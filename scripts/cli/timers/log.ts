import { readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { timerLog } from './job.ts';

const LARGEST_BYTES = 2 ** 20;

/** The timer holds the log open for appending, so it is emptied in place and its end kept beside it. */
export function boundLog(home: string): void {
  const log = timerLog(home);
  if ((statSync(log, { throwIfNoEntry: false })?.size ?? 0) < LARGEST_BYTES) return;
  const end = readFileSync(log).subarray(-LARGEST_BYTES);
  truncateSync(log);
  writeFileSync(`${log}.1`, end);
}
