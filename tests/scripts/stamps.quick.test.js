import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT, scratch, writeFiles } from '../support/home.js';

const SOURCES = ['package.json', 'package-lock.json', 'tsconfig.json', 'agents/a.ts', 'executors/a.schema.json'];
const OUTPUTS = [
  'schemas/generated/validators.js',
  'schemas/generated/types.ts',
  'dist/schemas/a.json',
  'dist/types/a.d.ts',
  'dist/loop.cjs',
  'dist/main.cjs',
  'dist/research.cjs',
  'dist/hooks/preload.cjs',
];

/** A small checkout in which every part is built. It has its own copy of stamps.ts, which finds the root by its path. */
async function builtCheckout() {
  const root = writeFiles(scratch(), Object.fromEntries([...SOURCES, ...OUTPUTS].map((name) => [name, '{}'])));
  for (const name of ['scripts/build/stamps.ts', 'scripts/build/files.ts']) cpSync(join(ROOT, name), join(root, name));
  const { PARTS, buildAndStamp, isStale } = await import(join(root, 'scripts/build/stamps.ts'));
  for (const part of PARTS) await buildAndStamp(part, async () => {});
  return { root, buildAndStamp, staleParts: () => PARTS.filter(isStale) };
}

test.each([
  ['agents/a.ts', ['bundle', 'types']],
  ['agents/new.ts', ['bundle', 'types']],
  ['executors/a.schema.json', ['schemas', 'bundle', 'types']],
  ['package-lock.json', ['schemas', 'bundle', 'types']],
  ['schemas/generated/types.ts', []],
  ['tests/a.test.js', []],
])('writing %s leaves %j to rebuild', async (file, parts) => {
  const { root, staleParts } = await builtCheckout();
  writeFiles(root, { [file]: '[]' });
  expect(staleParts()).toEqual(parts);
});

test.each([
  ['agents/a.ts', ['bundle', 'types']],
  ['dist/main.cjs', ['bundle']],
  ['dist/research.cjs', ['bundle']],
])('deleting %s leaves %j to rebuild', async (file, parts) => {
  const { root, staleParts } = await builtCheckout();
  rmSync(join(root, file));
  expect(staleParts()).toEqual(parts);
});

test('a part is stale after its build fails', async () => {
  const { buildAndStamp, staleParts } = await builtCheckout();
  await expect(buildAndStamp('bundle', () => Promise.reject(new Error('Failed.')))).rejects.toThrow('Failed.');
  expect(staleParts()).toEqual(['bundle']);
});

test('a part is stale if a source changed while it was built', async () => {
  const { root, buildAndStamp, staleParts } = await builtCheckout();
  await buildAndStamp('bundle', async () => writeFiles(root, { 'agents/a.ts': '[]' }));
  expect(staleParts()).toContain('bundle');
});
