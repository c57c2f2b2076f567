import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { build } from 'esbuild';
import { bundleOptions } from './bundle.ts';
import { readDefinitions, selfContained } from './definitions.ts';
import { generateTypes, generateValidators } from './generate.ts';

const root = join(import.meta.dirname, '../..');

function write(path: string, text: string): void {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), text);
}

const definitions = readDefinitions(root);
const validators = generateValidators(definitions);
write('schemas/generated/types.ts', await generateTypes(definitions));
write('schemas/generated/validators.js', validators.code);
write('schemas/generated/validators.d.ts', validators.declarations);

rmSync(join(root, 'dist'), { recursive: true, force: true });
for (const name of [...definitions.data, ...definitions.views]) {
  write(`dist/schemas/${name}.json`, JSON.stringify(selfContained(name, definitions)));
}
await build(bundleOptions(root));
