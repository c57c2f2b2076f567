/**
 * Keeps one lent login in step with its original. It is a process of its own so that it outlives a cycle that is
 * killed, and still returns a token that was renewed just before. It runs in the copy's folder, so that the agent
 * cannot lead it elsewhere by putting a link in that folder's place.
 */
import { rmSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Foreign } from './adapter.ts';
import { syncLogin } from './login-sync.ts';

/** The first line of its input. Any second line says that the agent has ended. */
export interface KeeperRequest {
  original: string;
  /** The copy's name in the current folder. */
  copy: string;
  lent: Foreign;
}

/** All of its output. */
export interface KeeperReport {
  wasRenewedElsewhere: boolean;
  /** Why its last step failed. */
  fault?: string;
}

const INTERVAL_MS = 100;
/** The sandbox of a cycle that was killed ends a moment later. */
const AFTER_KILL_MS = 500;

async function keep(): Promise<void> {
  const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
  const first = await lines.next();
  if (first.done) return;
  const { original, copy, lent }: KeeperRequest = JSON.parse(first.value);
  const report: KeeperReport = { wasRenewedElsewhere: false };
  let agreed = lent;

  function step(): void {
    try {
      const result = syncLogin(original, copy, agreed);
      agreed = result.agreed;
      report.wasRenewedElsewhere ||= result.wasRenewedElsewhere;
      report.fault = undefined;
    } catch (error) {
      report.fault = (error as Error).message;
    }
  }

  const timer = setInterval(step, INTERVAL_MS);
  const second = await lines.next();
  if (second.done) await sleep(AFTER_KILL_MS);
  clearInterval(timer);
  step();
  rmSync(copy, { force: true, recursive: true });
  process.stdout.write(JSON.stringify(report));
}

// A service manager signals all of a job's processes at once. This one ends when its input does.
for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(signal, () => {});
process.stdout.on('error', () => {});
keep();
