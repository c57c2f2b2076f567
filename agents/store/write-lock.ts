import { statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { tolerating } from '../../executors/shared/system-errors.ts';
import { makeFolder, removeTree } from '../base/disk.ts';
import { uptime } from '../base/time.ts';

/** Few transactions take this long, so an older lock has probably lost its holder. */
const PATIENCE_MS = 400;

/**
 * Keeps writers from wasting work on each other. It may have two holders, which is why it can be broken so soon:
 * the journal decides who wins.
 */
export async function withWriteLock<Value>(work: string, body: () => Value): Promise<Value> {
  const { lockSync } = (await import('proper-lockfile')).default;
  const lockfilePath = join(work, 'lock');
  makeFolder(work);
  // The lock's change time tells one holder from the next.
  let holder = 0;
  let holderSeenAt = 0;
  for (;;) {
    const release = tolerating(['ELOCKED', 'ENOENT'], () =>
      lockSync(work, { lockfilePath, realpath: false, onCompromised() {} }),
    );
    if (release) {
      try {
        return body();
      } finally {
        tolerating(['ERELEASED'], release);
      }
    }
    const current = statSync(lockfilePath, { throwIfNoEntry: false })?.ctimeMs ?? 0;
    if (current !== holder) {
      holder = current;
      holderSeenAt = uptime();
    } else if (uptime() - holderSeenAt > PATIENCE_MS) {
      removeTree(lockfilePath);
    }
    await sleep(2 + Math.random() * 10);
  }
}
