/** Tells which parts of the build are out of date. A part's stamp is a hash of the sources that it was built from. */
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { listFiles, ROOT, writeOutput } from './files.ts';

/** In the order in which they are built. The others need `schemas`. */
export const PARTS = ['schemas', 'bundle', 'types'] as const;

export type Part = (typeof PARTS)[number];

/** The outputs that could be deleted while their stamp stays. */
const OUTPUTS: Record<Part, string[]> = {
  schemas: ['schemas/generated/validators.js', 'dist/schemas'],
  bundle: ['dist/loop.cjs', 'dist/main.cjs', 'dist/research.cjs', 'dist/hooks'],
  types: ['schemas/generated/types.ts', 'dist/types'],
};

const stampPath = (part: Part): string => `dist/.stamps/${part}`;

const isSource = (file: string): boolean => !file.startsWith('schemas/generated/') && !file.includes('/node_modules/');

const affectsSchemas = (file: string): boolean =>
  file.endsWith('.schema.json') || file === 'schemas/omitted.ts' || file.startsWith('scripts/build/');

function listSources(part: Part): string[] {
  const all = listFiles(['agents', 'executors', 'schemas', 'scripts']).filter(isSource);
  const used = part === 'schemas' ? all.filter(affectsSchemas) : all;
  return ['package.json', 'package-lock.json', 'tsconfig.json', ...used];
}

export function hashSources(part: Part): string {
  const hash = createHash('sha256');
  for (const file of listSources(part)) {
    const content = readFileSync(join(ROOT, file));
    hash.update(`${file}\0${content.length}\0`).update(content);
  }
  return hash.digest('hex');
}

export function isStale(part: Part): boolean {
  const isComplete = [stampPath(part), ...OUTPUTS[part]].every((path) => existsSync(join(ROOT, path)));
  return !isComplete || readFileSync(join(ROOT, stampPath(part)), 'utf8') !== hashSources(part);
}

/** The part stays stale if the build fails, or if a source changes while it runs. */
export async function buildAndStamp(part: Part, build: () => Promise<void>): Promise<void> {
  const stamp = hashSources(part);
  rmSync(join(ROOT, stampPath(part)), { force: true });
  await build();
  writeOutput(stampPath(part), stamp);
}
