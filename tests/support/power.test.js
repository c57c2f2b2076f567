import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { Disk, powerTest } from './power.js';

powerTest('a cut keeps what was flushed, and loses or empties the rest', async () => {
  const disk = new Disk();
  const path = (name) => join(disk.folder, name);
  writeFileSync(path('flushed'), 'kept', { flush: true });
  writeFileSync(path('lost'), 'never flushed');
  await disk.cut();
  expect(readFileSync(path('flushed'), 'utf8')).toBe('kept');
  expect(existsSync(path('lost'))).toBe(false);

  writeFileSync(path('emptied'), 'never flushed');
  await disk.cut({ journal: true });
  expect(readFileSync(path('emptied'), 'utf8')).toBe('');
});
