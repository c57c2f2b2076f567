/** A JSON Schema as it is shown to a model. */

import type { Data, SchemaName } from '../../schemas/index.ts';
import { schemaOf } from './validation.ts';
import { isObject } from './values.ts';

/** The schema cannot be written out in full, as when it refers to itself. */
class NotInlinable extends Error {}

function resolvePointer(root: Data, reference: string): Data {
  if (!reference.startsWith('#/')) throw new NotInlinable();
  let target: unknown = root;
  for (const escaped of reference.split('/').slice(1)) {
    const key = decodeURIComponent(escaped).replaceAll('~1', '/').replaceAll('~0', '~');
    target = isObject(target) ? target[key] : undefined;
  }
  if (!isObject(target)) throw new NotInlinable();
  return target;
}

/** `open` are the references that are being written out around this node. */
function inline(node: unknown, root: Data, open: string[]): unknown {
  if (Array.isArray(node)) return node.map((item) => inline(item, root, open));
  if (!isObject(node)) return node;
  const { $ref, ...siblings } = node;
  if (typeof $ref !== 'string') {
    return Object.fromEntries(Object.entries(node).map(([key, value]) => [key, inline(value, root, open)]));
  }
  if (open.includes($ref)) throw new NotInlinable();
  const target = inline(resolvePointer(root, $ref), root, [...open, $ref]) as Data;
  const own = inline(siblings, root, open) as Data;
  const overlaps = Object.keys(own).some((key) => key !== 'description' && key in target);
  return overlaps ? { allOf: [target, own] } : { ...target, ...own };
}

/** Each `$ref` is replaced by what it refers to. A schema for which that cannot be done keeps its definitions. */
export function schemaToShow(shape: SchemaName | Data): Data {
  const { $schema: _dialect, title: _title, ...whole } = schemaOf(shape);
  const { $defs: _defs, definitions: _definitions, ...body } = whole;
  try {
    return inline(body, whole, []) as Data;
  } catch (error) {
    if (error instanceof NotInlinable) return whole;
    throw error;
  }
}
