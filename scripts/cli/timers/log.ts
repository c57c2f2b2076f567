import { readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const MAX_LOG_BYTES = 2 ** 20;

export const timerLogPath = (home: string): string => join(home, 'timer.log');

/** Moves the end of a full log to timer.log.1. The log is emptied and not renamed, since the timer holds it open. */
export function rotateLog(home: string): void {
  const log = timerLogPath(home);
  const size = statSync(log, { throwIfNoEntry: false })?.size ?? 0;
  if (size < MAX_LOG_BYTES) return;
  const end = readFileSync(log).subarray(-MAX_LOG_BYTES);
  truncateSync(log);
  writeFileSync(`${log}.1`, end);
}
