/** Turns a schema violation into words, or into a repair where the writer's meaning is plain. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { SchemaName, Violation } from '../../schemas/index.ts';
import { PACKAGE } from './paths.ts';
import { clip, nearest } from './text.ts';
import { isObject, valueAt } from './values.ts';

interface Schema {
  description?: string;
  $ref?: string;
  $defs?: Record<string, Schema>;
  anyOf?: Schema[];
  items?: Schema;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
}

export type Path = string[];

export interface Fault {
  path: Path;
  message: string;
  hint: string;
}

export const publishedSchema = (name: string): Schema =>
  JSON.parse(readFileSync(join(PACKAGE, 'dist/schemas', `${name}.json`), 'utf8'));

/** Follows references, and takes the first of several alternatives. */
function resolveSchema(root: Schema, schema: Schema): Schema {
  const definition = schema.$ref?.split('/').at(-1) ?? '';
  const next = schema.anyOf?.[0] ?? root.$defs?.[definition];
  return next ? resolveSchema(root, next) : schema;
}

function childSchema({ properties, items, additionalProperties }: Schema, key: string): Schema {
  const forOtherKeys = typeof additionalProperties === 'object' ? additionalProperties : {};
  return properties?.[key] ?? items ?? forOtherKeys;
}

function schemaAt(name: SchemaName, path: Path): Schema {
  const root = publishedSchema(name);
  let schema = resolveSchema(root, root);
  for (const key of path) schema = resolveSchema(root, childSchema(schema, key));
  return schema;
}

/** A violation gives its place as a JSON Pointer. */
function pathOf({ instancePath }: Violation): Path {
  const escapedKeys = instancePath.split('/').slice(1);
  return escapedKeys.map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
}

/** `maxAttempts` or `Max attempts` as `max_attempts`. */
export const toSnakeCase = (key: string): string =>
  key
    .trim()
    .replace(/([a-z])([A-Z])/g, '$1_$2')
    .toLowerCase()
    .replace(/[- ]/g, '_');

const BOOLEANS = new Map(Object.entries({ true: true, yes: true, on: true, false: false, no: false, off: false }));

/** Empty for anything but a string. */
const asPlainWord = (value: unknown): string => (typeof value === 'string' ? value.trim().toLowerCase() : '');

/** Undefined if the value cannot be read as one of the types. */
function convertValue(value: unknown, types: string[]): unknown {
  const word = asPlainWord(value);
  if (types.includes('array') && typeof value !== 'object') return [value];
  if (types.includes('string') && (Number.isSafeInteger(value) || typeof value === 'boolean')) return String(value);
  if (types.includes('boolean') && BOOLEANS.has(word)) return BOOLEANS.get(word);
  const takesNumber = types.includes('integer') || types.includes('number');
  if (takesNumber && /^-?\d+(\.\d{1,2})?$/.test(word)) return Number(word);
  return undefined;
}

/** Undefined if there is no one value that the writer could have meant. */
function intendedValue(value: unknown, { keyword, params }: Violation): unknown {
  if (keyword === 'type') return convertValue(value, [params.type].flat());
  const word = asPlainWord(value);
  if (keyword === 'pattern' && word && word !== value) return word;
  if (keyword !== 'enum') return undefined;
  const choice = value === false ? 'off' : word;
  return params.allowedValues.includes(choice) ? choice : undefined;
}

/** Renames an unknown key, if in snake case it is a known one that the mapping lacks. */
function repairKey(schema: Schema, mapping: unknown, key: string): boolean {
  const renamed = toSnakeCase(key);
  const isKnown = Object.hasOwn(schema.properties ?? {}, renamed);
  if (!isKnown || !isObject(mapping) || renamed in mapping) return false;
  mapping[renamed] = mapping[key];
  delete mapping[key];
  return true;
}

/** Changes `root` in place. False if there is no one thing that the writer could have meant. */
export function repairValue(name: SchemaName, root: unknown, violation: Violation): boolean {
  const path = pathOf(violation);
  const value = valueAt(root, path);
  if (violation.keyword === 'additionalProperties') {
    return repairKey(schemaAt(name, path), value, violation.params.additionalProperty);
  }
  const parent = valueAt(root, path.slice(0, -1));
  const key = path.at(-1);
  if (key === undefined || !isObject(parent)) return false;
  // A key with no value counts as left out.
  if (value === null) {
    if (Array.isArray(parent)) return false;
    delete parent[key];
    return true;
  }
  const intended = intendedValue(value, violation);
  if (intended === undefined) return false;
  parent[key] = intended;
  return true;
}

const TYPE_WORDS: Record<string, string> = {
  object: 'a mapping of keys to values',
  array: 'a list',
  string: 'text',
  integer: 'a whole number',
  number: 'a number',
  boolean: 'true or false',
};

function describeLimit(keyword: string, limit: number): string {
  const isLower = keyword.startsWith('min');
  if (isLower && keyword !== 'minimum' && limit === 1) return 'filled in';
  const bound = isLower ? `at least ${limit}` : `at most ${limit}`;
  if (keyword.endsWith('Length')) return `${bound} characters`;
  if (/Items|Properties/.test(keyword)) return `${bound} items`;
  return bound;
}

/** The words that follow "must be". */
function describeRequirement({ keyword, params }: Violation, schema: Schema): string {
  if (keyword === 'enum') return `one of ${params.allowedValues.join(', ')}`;
  if (keyword === 'type') {
    const types: string[] = [params.type].flat();
    return types.map((type) => TYPE_WORDS[type] ?? type).join(' or ');
  }
  if (keyword === 'pattern' && schema.description) return schema.description.replace(/^A/, 'a').replace(/\.$/, '');
  if (/^(min|max)/.test(keyword)) return describeLimit(keyword, params.limit);
  return 'in the form that its schema gives';
}

const describePlace = (path: Path): string => (path.length ? ` in ${path.join('.')}` : '');

function explainUnknownKey(schema: Schema, parent: Path, key: string): Fault {
  const path = [...parent, key];
  const message = `unknown key "${clip(key, 60)}"${describePlace(parent)}.`;
  const known = Object.keys(schema.properties ?? {});
  if (!known.length) return { path, message, hint: 'Remove it: no keys belong here.' };
  const guess = `Did you mean "${nearest(key, known)}"?`;
  return { path, message: `${message} ${guess}`, hint: `The keys here are ${known.join(', ')}.` };
}

export function explainViolation(name: SchemaName, root: unknown, violation: Violation): Fault {
  const { keyword, params } = violation;
  const path = pathOf(violation);
  const schema = schemaAt(name, path);
  if (keyword === 'additionalProperties') return explainUnknownKey(schema, path, params.additionalProperty);

  const seeSchema = `\`loop schema ${name}\` describes every field.`;
  if (keyword === 'required') {
    const message = `"${params.missingProperty}" is missing${describePlace(path)}.`;
    return { path, message, hint: `Add it. ${seeSchema}` };
  }
  const found = clip(JSON.stringify(valueAt(root, path)) ?? 'nothing', 60);
  const message = `${path.join('.') || 'the whole'} must be ${describeRequirement(violation, schema)}, not ${found}.`;
  return { path, message, hint: `Correct it. ${seeSchema}` };
}
