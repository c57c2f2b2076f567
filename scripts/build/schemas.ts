/** What the code needs of the schemas at run time: compiled validators, and each schema as a file of its own. */
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import standaloneCode from 'ajv/dist/standalone/index.js';
import { IMPLIED_FIELDS, isSparseShape, USUAL_VALUES } from '../../schemas/omitted.ts';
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

/** `usual` has the values of the fields that may be left out. */
function makeOptional(schema: Schema = {}, usual: object, others: string[] = []): Schema {
  const properties = { ...schema.properties };
  for (const [field, value] of Object.entries(usual)) properties[field] = { ...properties[field], default: value };
  const required = schema.required?.filter((field) => !(field in usual) && !others.includes(field));
  return { ...schema, properties, required };
}

/** The shapes as their files have them. The code's types and validators are for whole documents. */
function asInFiles(definitions: Definitions): Definitions {
  const all = { ...definitions.all };
  for (const name of Object.keys(USUAL_VALUES).filter(isSparseShape)) {
    all[name] = makeOptional(all[name], USUAL_VALUES[name], IMPLIED_FIELDS[name]);
  }
  all.workspace = makeOptional(all.workspace, { name: null }, ['settings']);
  all['workspace-config'] = makeOptional(all['workspace-config'], {}, ['path']);
  return { ...definitions, all };
}

export function buildSchemas(): void {
  const definitions = readDefinitions();
  writeOutput('schemas/generated/validators.js', generateValidators(definitions));
  rmSync(join(ROOT, 'dist/schemas'), { recursive: true, force: true });
  for (const name of [...definitions.data, ...definitions.views]) {
    const isSparse = isSparseShape(name) || name === 'archived';
    const schema = makeSelfContained(name, isSparse ? asInFiles(definitions) : definitions);
    const text = JSON.stringify(schema, (key, value) => (key === 'tsType' ? undefined : value));
    writeOutput(`dist/schemas/${name}.json`, text);
  }
}
