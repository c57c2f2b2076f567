/** Reads the *.schema.json files. */
import { readFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { listFiles, ROOT } from './files.ts';

export interface Schema {
  $defs?: Record<string, Schema>;
  properties?: Record<string, Schema>;
  required?: string[];
  [keyword: string]: unknown;
}

/** Every shape in the project under one flat set of names, each `$ref` rewritten to `#/$defs/NAME`. */
export interface Definitions {
  all: Record<string, Schema>;
  /** The names of whole files that describe data, which is validated at run time. */
  data: string[];
  /** The names of whole files that describe a command's `--json` output. */
  views: string[];
}

const SUFFIX = '.schema.json';

/** `schemas/loop` is `loop`, `schemas/commands/show` is `show-view`, `executors/research/input` is `research-input`. */
function schemaName(file: string): string {
  const stem = basename(file, SUFFIX);
  const folder = basename(dirname(file));
  if (folder === 'schemas') return stem;
  return folder === 'commands' ? `${stem}-view` : `${folder}-${stem}`;
}

/** `show-view` is `ShowView`. */
export const typeName = (name: string): string =>
  name.replace(/(?:^|-)(\w)/g, (_, letter: string) => letter.toUpperCase());

/** Copies a schema, passing each object in it through `change`, innermost first. */
export function mapSchema<T>(schema: T, change: (node: Schema) => Schema): T {
  return JSON.parse(JSON.stringify(schema), (_key, value) =>
    value && typeof value === 'object' && !Array.isArray(value) ? change(value) : value,
  );
}

function readWithFlatReferences(file: string): Schema {
  return mapSchema(JSON.parse(readFileSync(file, 'utf8')), (node) => {
    if (typeof node.$ref !== 'string') return node;
    const [target = '', pointer] = node.$ref.split('#');
    if (pointer !== undefined) return { ...node, $ref: `#${pointer}` };
    return { ...node, $ref: `#/$defs/${schemaName(resolve(dirname(file), target))}` };
  });
}

export function readDefinitions(): Definitions {
  const definitions: Definitions = { all: {}, data: [], views: [] };
  const define = (name: string, schema: Schema): void => {
    if (name in definitions.all) throw new Error(`Two schemas are named ${name}.`);
    definitions.all[name] = schema;
  };
  const files = listFiles(['schemas', 'executors']).filter((file) => file.endsWith(SUFFIX));
  for (const file of files) {
    const { $schema: _, $defs = {}, ...schema } = readWithFlatReferences(join(ROOT, file));
    for (const [name, part] of Object.entries($defs)) define(name, part);
    const name = schemaName(file);
    if (name === 'common') continue;
    define(name, schema);
    if (name.endsWith('-view')) definitions.views.push(name);
    else definitions.data.push(name);
  }
  return definitions;
}
