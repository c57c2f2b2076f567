/** `{{steps.ID.output.FIELD}}` and `{{params.NAME}}`. A value is put in place once, and never read as a template. */
import type { Data, Step } from '../../schemas/index.ts';

const REFERENCE = /\{\{\s*((?:steps?|params?)\.[^{}\s]*)\s*\}\}/g;

export const referencesIn = (value: unknown): string[] =>
  [...JSON.stringify(value ?? '').matchAll(REFERENCE)].map(([, path = '']) => path);

export const valueAt = (scope: Data, path: string): unknown =>
  path
    .split('.')
    .reduce(
      (inner: unknown, key) =>
        inner && typeof inner === 'object' && Object.hasOwn(inner, key) ? (inner as Data)[key] : undefined,
      scope,
    );

/** A string that is one reference becomes its value, whatever the type. */
export function fillIn<Value>(template: Value, resolve: (path: string) => unknown): Value {
  const fill = (part: unknown): unknown => {
    if (Array.isArray(part)) return part.map(fill);
    if (part && typeof part === 'object')
      return Object.fromEntries(Object.entries(part).map(([key, inner]) => [key, fill(inner)]));
    if (typeof part !== 'string') return part;
    const [only] = part.matchAll(REFERENCE);
    return only?.[0] === part
      ? resolve(only[1] ?? '')
      : part.replace(REFERENCE, (_, path: string) => asText(resolve(path)));
  };
  return fill(template) as Value;
}

export const asText = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value));

/** A step comes after those that it names, and those whose output it uses. */
export const stepsBefore = ({ after = [], text, input }: Step): string[] => [
  ...new Set([...after, ...referencesIn([text, input]).flatMap((path) => /^steps\.([^.]+)/.exec(path)?.[1] ?? [])]),
];

/** In an order that they can run in. Those in or behind a cycle are left out. */
export function inOrder(steps: Step[]): Step[] {
  const waiting = new Map(steps.map((step) => [step, new Set(stepsBefore(step))]));
  const dependants = new Map<string, Step[]>();
  for (const [step, before] of waiting)
    for (const id of before) dependants.set(id, [...(dependants.get(id) ?? []), step]);
  const ordered = steps.filter((step) => !waiting.get(step)?.size);
  for (const { id } of ordered) {
    for (const step of dependants.get(id) ?? [])
      if (waiting.get(step)?.delete(id) && !waiting.get(step)?.size) ordered.push(step);
  }
  return ordered;
}
