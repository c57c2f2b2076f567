import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ownTools } from '../../../agents/capabilities/coding-agents/builtin/tools.ts';
import { scratch, writeFiles } from '../../support/home.js';

test('the glob tool lists what matches, and stops a glob that would backtrack for hours', async () => {
  const folder = writeFiles(scratch(), { 'src/a.ts': '', ['a'.repeat(200)]: '' });
  const { glob } = ownTools({ cwd: folder }, {}, join(folder, 'home'));
  expect(await glob.run({ pattern: '**/*.ts' })).toBe('src/a.ts');
  await expect(glob.run({ pattern: `${'*a'.repeat(12)}*b` })).rejects.toThrow('takes too long to match');
});
