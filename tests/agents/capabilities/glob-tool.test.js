import { expect, test } from 'vitest';
import { FileTools } from '../../../agents/capabilities/coding-agents/builtin/host/files.ts';
import { scratch, writeFiles } from '../../support/home.js';

test('the glob tool lists what matches, and stops a glob that would backtrack for hours', async () => {
  const folder = writeFiles(scratch(), { 'src/a.ts': '', ['a'.repeat(200)]: '' });
  const files = new FileTools({ cwd: folder, forbidden: [] });
  expect(await files.glob('**/*.ts')).toBe('src/a.ts');
  await expect(files.glob(`${'*a'.repeat(12)}*b`)).rejects.toThrow('takes too long to match');
});
