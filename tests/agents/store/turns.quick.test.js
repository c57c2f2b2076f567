import { rmSync, watch } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { withProcessLock } from '../../../agents/store/process-lock.ts';
import { scratch, until } from '../../support/home.js';

test('a turn stays exclusive when an earlier holder is late to sweep up the claims that it saw', async () => {
  const work = scratch();
  const folder = join(work, 'turns/poll');
  const seen = [];
  let second;
  await withProcessLock(work, 'poll', 0, async () => {
    const watcher = watch(folder, (_, name) => name.endsWith('.tmp') || seen.push(name));
    second = withProcessLock(work, 'poll', 60_000, () => {
      for (const name of seen) rmSync(join(folder, name), { force: true });
      return withProcessLock(work, 'poll', 0, async () => 'both went').then((third) => third ?? 'alone');
    });
    await until(() => seen.length);
    watcher.close();
  });
  expect(await second).toBe('alone');
});
