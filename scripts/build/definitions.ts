import { readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';

export type Schema = { [keyword: string]: unknown };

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
function nameOf(file: string): string {
  const [stem, folder] = [basename(file, SUFFIX), basename(dirname(file))];
  if (folder === 'schemas') return stem;
  return folder === 'commands' ? `${stem}-view` : `${folder}-${stem}`;
}

/** Copies a schema, passing each object in it through `change`, innermost first. */
export function mapSchema<T>(schema: T, change: (node: Schema) => Schema): T {
  return JSON.parse(JSON.stringify(schema), (_key, value) =>
    value && typeof value === 'object' && !Array.isArray(value) ? change(value) : value,
  );
}

function flattenReferences(file: string): Schema {
  return mapSchema(JSON.parse(readFileSync(file, 'utf8')), (node) => {
    if (typeof node.$ref !== 'string') return node;
    const [target = '', pointer] = node.$ref.split('#');
    return { ...node, $ref: `#${pointer ?? `/$defs/${nameOf(resolve(dirname(file), target))}`}` };
  });
}

export function readDefinitions(root: string): Definitions {
  const definitions: Definitions = { all: {}, data: [], views: [] };
  const define = (name: string, schema: Schema): void => {
    if (name in definitions.all) throw new Error(`Two schemas are named ${name}.`);
    definitions.all[name] = schema;
  };
  const files = ['schemas', 'executors'].flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' }).map((file) => join(root, folder, file)),
  );
  for (const file of files.filter((file) => file.endsWith(SUFFIX)).sort()) {
    const { $schema: _, $defs = {}, ...schema } = flattenReferences(file);
    for (const [name, part] of Object.entries($defs as Definitions['all'])) define(name, part);
    const name = nameOf(file);
    if (name === 'common') continue;
    define(name, schema);
    (name.endsWith('-view') ? definitions.views : definitions.data).push(name);
  }
  return definitions;
}

/** One schema with everything that it refers to, usable by any validator on its own. */
export function selfContained(name: string, { all }: Definitions): Schema {
  const $defs: Definitions['all'] = {};
  const collect = (schema: Schema | undefined): void => {
    for (const [, used = ''] of JSON.stringify(schema).matchAll(/"#\/\$defs\/([^"]+)"/g)) {
      if (used in $defs) continue;
      $defs[used] = all[used] ?? {};
      collect(all[used]);
    }
  };
  collect(all[name]);
  return { $schema: 'https://json-schema.org/draft/2020-12/schema', title: name, ...all[name], $defs };
}
