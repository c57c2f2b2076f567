import { Ajv } from 'ajv';
import standaloneCode from 'ajv/dist/standalone/index.js';
import { compile } from 'json-schema-to-typescript';
import { type Definitions, mapSchema, type Schema } from './definitions.ts';

const BANNER = '// Generated from the *.schema.json files by `npm run build`.\n';

const typeName = (name: string): string => name.replace(/(?:^|-)(\w)/g, (_, letter: string) => letter.toUpperCase());

/** Validation fills in defaults, so a property that has one is always there for the code that reads it. */
function requireDefaults(node: Schema): Schema {
  if (node.type !== 'object' || !node.properties) return node;
  const defaulted = Object.entries(node.properties as Record<string, Schema>).filter(([, part]) => 'default' in part);
  return { ...node, required: [...((node.required as string[]) ?? []), ...defaulted.map(([key]) => key)] };
}

/** The generator would make a numbered copy of a type for each `$ref` that has keywords beside it. */
const bareReference = (node: Schema): Schema => (node.$ref ? { $ref: node.$ref } : node);

export function generateTypes({ all, data, views }: Definitions): Promise<string> {
  const titled = Object.entries(all).map(([name, schema]) => [name, { ...schema, title: typeName(name) }]);
  const names = [...data, ...views];
  const root = {
    type: 'object',
    properties: Object.fromEntries(names.map((name) => [name, { $ref: `#/$defs/${name}` }])),
    required: names,
    additionalProperties: false,
    $defs: mapSchema(mapSchema(Object.fromEntries(titled), requireDefaults), bareReference),
  };
  return compile(root as object, 'Shapes', { bannerComment: BANNER, ignoreMinAndMaxItems: true, format: false });
}

const withoutDescription = ({ description, tsType: _, ...rest }: Schema): Schema =>
  typeof description === 'object' ? { description, ...rest } : rest;

/** Compiling schemas at run time would cost each process several times Node's own start-up. */
export function generateValidators({ all, data }: Definitions): { code: string; declarations: string } {
  // The schemas keep to keywords that draft 7 also has, and its validators are much smaller.
  const ajv = new Ajv({
    code: { source: true, esm: true },
    allErrors: true,
    allowUnionTypes: true,
    inlineRefs: false,
    messages: false,
    useDefaults: true,
  });
  ajv.addSchema({ $id: 'all', $defs: mapSchema(all, withoutDescription) });
  const exports = Object.fromEntries(data.map((name) => [typeName(name), `all#/$defs/${name}`]));
  const code = standaloneCode(ajv, exports).replace(/schemaPath:"[^"]*",/g, '');
  const table = data.map((name) => `'${name}': ${typeName(name)}`).join(', ');
  const names = data.map((name) => `'${name}'`).join(' | ');
  return {
    code: `${BANNER}${code}\nexport default { ${table} };\n`,
    declarations: `${BANNER}declare const validators: Record<${names}, import('ajv').ValidateFunction>;\nexport default validators;\n`,
  };
}
