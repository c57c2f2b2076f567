/** `npm run build [-- PART…]` builds the named parts, or else everything from nothing. */
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './files.ts';
import { buildAndStamp, PARTS, type Part } from './stamps.ts';

/** Each is loaded on use, because `npm start` does not install the tools that `types` needs. */
const BUILDERS: Record<Part, () => Promise<void>> = {
  schemas: async () => (await import('./schemas.ts')).buildSchemas(),
  bundle: async () => (await import('./bundle.ts')).buildBundle(),
  types: async () => (await import('./types/index.ts')).buildTypes(),
};

const names = process.argv.slice(2);
const unknown = names.find((name) => !Object.hasOwn(BUILDERS, name));
if (unknown) throw new Error(`The build has no part "${unknown}". Choose from ${PARTS.join(', ')}.`);

const buildsAll = names.length === 0;
if (buildsAll) rmSync(join(ROOT, 'dist'), { recursive: true, force: true });
for (const part of PARTS) {
  if (buildsAll || names.includes(part)) await buildAndStamp(part, BUILDERS[part]);
}
