/** The TypeScript types of the schemas, and the declarations that ship with the library. Nothing needs them to run. */
import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { compile } from 'json-schema-to-typescript';
import { type Definitions, mapSchema, readDefinitions, type Schema, typeName } from '../definitions.ts';
import { GENERATED_BANNER, ROOT, writeOutput } from '../files.ts';

/** Validation fills in defaults, so a property that has one is always there for the code that reads it. */
function requireDefaults(node: Schema): Schema {
  if (node.type !== 'object' || !node.properties) return node;
  const defaulted = Object.entries(node.properties)
    .filter(([, property]) => 'default' in property)
    .map(([key]) => key);
  return { ...node, required: [...(node.required ?? []), ...defaulted] };
}

/** The generator would make a numbered copy of a type for each `$ref` that has keywords beside it. */
const stripReference = (node: Schema): Schema => (node.$ref ? { $ref: node.$ref } : node);

function generateShapes({ all, data, views }: Definitions): Promise<string> {
  const titled = Object.entries(all).map(([name, schema]) => [name, { ...schema, title: typeName(name) }]);
  const names = [...data, ...views];
  const shapes: object = {
    type: 'object',
    properties: Object.fromEntries(names.map((name) => [name, { $ref: `#/$defs/${name}` }])),
    required: names,
    additionalProperties: false,
    $defs: mapSchema(mapSchema(Object.fromEntries(titled), requireDefaults), stripReference),
  };
  return compile(shapes, 'Shapes', { bannerComment: GENERATED_BANNER, ignoreMinAndMaxItems: true, format: false });
}

function declareValidators({ data }: Definitions): string {
  const names = data.map((name) => `'${name}'`).join(' | ');
  const declaration = `declare const validators: Record<${names}, import('ajv').ValidateFunction>;`;
  return `${GENERATED_BANNER}${declaration}\nexport default validators;\n`;
}

export async function buildTypes(): Promise<void> {
  const definitions = readDefinitions();
  const validators = declareValidators(definitions);
  writeOutput('schemas/generated/types.ts', await generateShapes(definitions));
  writeOutput('schemas/generated/validators.d.ts', validators);

  rmSync(join(ROOT, 'dist/types'), { recursive: true, force: true });
  const tsc = join(ROOT, 'node_modules/typescript/bin/tsc');
  execFileSync(process.execPath, [tsc, '-p', 'scripts/library'], { cwd: ROOT, stdio: 'inherit' });
  // tsc does not copy declaration files to its output.
  writeOutput('dist/types/schemas/generated/validators.d.ts', validators);
}
