import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

import { bundle } from './bundle.ts';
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
  write(
    `dist/schemas/${name}.json`,
    JSON.stringify(selfContained(name, definitions), (key, value) => (key === 'tsType' ? undefined : value)),
  );
}
await bundle(root);

execFileSync(process.execPath, [join(root, 'node_modules/typescript/bin/tsc'), '-p', 'scripts/library'], {
  cwd: root,
  stdio: 'inherit',
});
write('dist/types/schemas/generated/validators.d.ts', validators.declarations);

// The first run leaves the code cache, so it should be one that goes through all six stages.
const home = mkdtempSync(join(tmpdir(), 'loop-build-'));
const warmUp = ['run', 'Which prompt is the brief?', '--home', home];
spawnSync(process.execPath, [join(root, 'dist/loop.cjs'), ...warmUp], {
  cwd: join(root, 'prompts'),
  env: { PATH: process.env.PATH },
});
rmSync(home, { recursive: true, force: true });
