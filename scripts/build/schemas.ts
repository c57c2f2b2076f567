/** What the code needs of the schemas at run time: compiled validators, and each schema as a file of its own. */
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import standaloneCode from 'ajv/dist/standalone/index.js';
import { type Definitions, mapSchema, readDefinitions, type Schema, typeName } from './definitions.ts';
import { GENERATED_BANNER, ROOT, writeOutput } from './files.ts';

/** Drops `description` and `tsType`. A `description` that is an object is the schema of a property of that name. */
const dropAnnotations = ({ description, tsType: _, ...rest }: Schema): Schema =>
  typeof description === 'object' ? { description, ...rest } : rest;

/** Compiling schemas at run time would cost each process several times Node's own start-up. */
function generateValidators({ all, data }: Definitions): string {
  // The schemas keep to keywords that draft 7 also has, and its validators are much smaller.
  const ajv = new Ajv({
    code: { source: true, esm: true },
    allErrors: true,
    allowUnionTypes: true,
    inlineRefs: false,
    messages: false,
    useDefaults: true,
  });
  ajv.addSchema({ $id: 'all', $defs: mapSchema(all, dropAnnotations) });
  const exports = Object.fromEntries(data.map((name) => [typeName(name), `all#/$defs/${name}`]));
  const code = standaloneCode(ajv, exports).replace(/schemaPath:"[^"]*",/g, '');
  const table = data.map((name) => `'${name}': ${typeName(name)}`).join(', ');
  return `${GENERATED_BANNER}${code}\nexport default { ${table} };\n`;
}

/** One schema with everything that it refers to, usable by any validator on its own. */
function makeSelfContained(name: string, { all }: Definitions): Schema {
  const $defs: Definitions['all'] = {};
  const collectReferences = (schema: Schema | undefined): void => {
    for (const [, used = ''] of JSON.stringify(schema).matchAll(/"#\/\$defs\/([^"]+)"/g)) {
      if (used in $defs) continue;
      $defs[used] = all[used] ?? {};
      collectReferences(all[used]);
    }
  };
  collectReferences(all[name]);
  return { $schema: 'https://json-schema.org/draft/2020-12/schema', title: name, ...all[name], $defs };
}

export function buildSchemas(): void {
  const definitions = readDefinitions();
  writeOutput('schemas/generated/validators.js', generateValidators(definitions));
  rmSync(join(ROOT, 'dist/schemas'), { recursive: true, force: true });
  for (const name of [...definitions.data, ...definitions.views]) {
    const schema = makeSelfContained(name, definitions);
    const text = JSON.stringify(schema, (key, value) => (key === 'tsType' ? undefined : value));
    writeOutput(`dist/schemas/${name}.json`, text);
  }
}
