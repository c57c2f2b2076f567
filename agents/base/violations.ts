/** Turns a schema violation into words, or into a repair where the writer's meaning is plain. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { SchemaName, Violation } from '../../schemas/index.ts';
import { PACKAGE } from './paths.ts';
import { clip, nearest } from './text.ts';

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
type Tree = Record<string, unknown>;

export interface Fault {
  path: Path;
  message: string;
  hint: string;
}

export const publishedSchema = (name: string): Schema =>
  JSON.parse(readFileSync(join(PACKAGE, 'dist/schemas', `${name}.json`), 'utf8'));

function schemaAt(name: SchemaName, path: Path): Schema {
  const root = publishedSchema(name);
  const follow = (schema: Schema): Schema => {
    const next = schema.anyOf?.[0] ?? root.$defs?.[schema.$ref?.split('/').at(-1) ?? ''];
    return next ? follow(next) : schema;
  };
  const child = ({ properties, items, additionalProperties: other }: Schema, key: string): Schema =>
    follow(properties?.[key] ?? items ?? (typeof other === 'object' ? other : {}));
  return path.reduce(child, follow(root));
}

const pathOf = ({ instancePath }: Violation): Path =>
  instancePath
    .split('/')
    .slice(1)
    .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));

const valueAt = (root: unknown, path: Path): unknown => path.reduce((value, key) => (value as Tree)?.[key], root);

export const plainKey = (key: string): string =>
  key
    .trim()
    .replace(/([a-z])([A-Z])/g, '$1_$2')
    .toLowerCase()
    .replace(/[- ]/g, '_');

const BOOLEANS: Tree = { true: true, yes: true, on: true, false: false, no: false, off: false };

function meant(value: unknown, { keyword, params }: Violation): unknown {
  const word = typeof value === 'string' ? value.trim().toLowerCase() : '';
  if (keyword === 'enum')
    return (params.allowedValues as unknown[]).find((allowed) => allowed === (value === false ? 'off' : word));
  if (keyword === 'pattern') return word && word !== value ? word : undefined;
  if (keyword !== 'type') return undefined;
  const wanted = [params.type].flat();
  if (wanted.includes('array') && typeof value !== 'object') return [value];
  if (wanted.includes('string') && (Number.isSafeInteger(value) || typeof value === 'boolean')) return String(value);
  if (wanted.includes('boolean') && Object.hasOwn(BOOLEANS, word)) return BOOLEANS[word];
  return /integer|number/.test(wanted.join()) && /^-?\d+(\.\d{1,2})?$/.test(word) ? Number(word) : undefined;
}

/** Changes `root` in place. False if there is no one thing that the writer could have meant. */
export function repairValue(name: SchemaName, root: unknown, violation: Violation): boolean {
  const path = pathOf(violation);
  const value = valueAt(root, path);
  if (violation.keyword === 'additionalProperties') {
    const tree = value as Tree;
    const key: string = violation.params.additionalProperty;
    if (!Object.hasOwn(schemaAt(name, path).properties ?? {}, plainKey(key)) || plainKey(key) in tree) return false;
    tree[plainKey(key)] = tree[key];
    return delete tree[key];
  }
  const parent = valueAt(root, path.slice(0, -1)) as Tree;
  const key = path.at(-1);
  if (key === undefined) return false;
  if (value === null) return !Array.isArray(parent) && delete parent[key];
  const repaired = meant(value, violation);
  if (repaired !== undefined) parent[key] = repaired;
  return repaired !== undefined;
}

const TYPE_WORDS: Record<string, string> = {
  object: 'a mapping of keys to values',
  array: 'a list',
  string: 'text',
  integer: 'a whole number',
  number: 'a number',
  boolean: 'true or false',
};

function requirement({ keyword, params }: Violation, schema: Schema): string {
  if (keyword === 'enum') return `one of ${params.allowedValues.join(', ')}`;
  if (keyword === 'type')
    return [params.type]
      .flat()
      .map((type) => TYPE_WORDS[type] ?? type)
      .join(' or ');
  if (keyword === 'pattern' && schema.description) return schema.description.replace(/^A/, 'a').replace(/\.$/, '');
  if (keyword.startsWith('min') && keyword !== 'minimum' && params.limit === 1) return 'filled in';
  const unit = keyword.endsWith('Length') ? ' characters' : /Items|Properties/.test(keyword) ? ' items' : '';
  if (/^m(in|ax)/.test(keyword)) return `at ${keyword.startsWith('min') ? 'least' : 'most'} ${params.limit}${unit}`;
  return 'in the form that its schema gives';
}

export function explainViolation(name: SchemaName, root: unknown, violation: Violation): Fault {
  const path = pathOf(violation);
  const schema = schemaAt(name, path);
  const within = path.length ? ` in ${path.join('.')}` : '';
  const seeSchema = `\`loop schema ${name}\` describes every field.`;
  if (violation.keyword === 'additionalProperties') {
    const key: string = violation.params.additionalProperty;
    const known = Object.keys(schema.properties ?? {});
    const guess = known.length ? ` Did you mean "${nearest(key, known)}"?` : '';
    const hint = known.length ? `The keys here are ${known.join(', ')}.` : 'Remove it: no keys belong here.';
    return { path: [...path, key], message: `unknown key "${clip(key, 60)}"${within}.${guess}`, hint };
  }
  if (violation.keyword === 'required') {
    return {
      path,
      message: `"${violation.params.missingProperty}" is missing${within}.`,
      hint: `Add it. ${seeSchema}`,
    };
  }
  const found = clip(JSON.stringify(valueAt(root, path)) ?? 'nothing', 60);
  const message = `${path.join('.') || 'the whole'} must be ${requirement(violation, schema)}, not ${found}.`;
  return { path, message, hint: `Correct it. ${seeSchema}` };
}
