/** For JSON values whose shape is not known. */
import type { Data } from '../../schemas/index.ts';

/** A mapping or a list. */
export const isObject = (value: unknown): value is Data => typeof value === 'object' && value !== null;

/** `path` is a list of keys, or keys joined by dots. Undefined if there is nothing there. Inherited keys do not count. */
export function valueAt(root: unknown, path: string | readonly string[]): unknown {
  const keys = typeof path === 'string' ? path.split('.') : path;
  let value = root;
  for (const key of keys) {
    if (!isObject(value) || !Object.hasOwn(value, key)) return undefined;
    value = value[key];
  }
  return value;
}

/** A copy in which each string is replaced. `replace` is also told the keys that lead to it, without list positions. */
export function mapStrings(
  value: unknown,
  replace: (text: string, keys: string[]) => unknown,
  keys: string[] = [],
): unknown {
  if (typeof value === 'string') return replace(value, keys);
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, replace, keys));
  if (!isObject(value)) return value;
  const entries = Object.entries(value).map(([key, inner]) => [key, mapStrings(inner, replace, [...keys, key])]);
  return Object.fromEntries(entries);
}
