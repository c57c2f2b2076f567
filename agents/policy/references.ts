/** `{{steps.ID.output.FIELD}}` and `{{params.NAME}}`. A value is put in place once, and never read as a template. */
import type { Step } from '../../schemas/index.ts';
import { mapStrings } from '../base/values.ts';

const REFERENCE = /\{\{\s*((?:steps?|params?)\.[^{}\s]*)\s*\}\}/g;

/** The path of each reference in a value, at any depth. */
export function referencesIn(value: unknown): string[] {
  const matches = JSON.stringify(value ?? '').matchAll(REFERENCE);
  return Array.from(matches, ([, path = '']) => path);
}

export const asText = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value));

function fillInText(text: string, resolve: (path: string) => unknown): unknown {
  const [first] = text.matchAll(REFERENCE);
  if (first?.[0] === text) return resolve(first[1] ?? '');
  return text.replace(REFERENCE, (_, path: string) => asText(resolve(path)));
}

/** A string that is one reference becomes its value, whatever the type, so the caller must validate the result. */
export function fillIn<Value>(template: Value, resolve: (path: string) => unknown): Value {
  return mapStrings(template, (text) => fillInText(text, resolve)) as Value;
}

/** A step comes after those that it names, and those whose output it uses. */
export function stepsBefore({ after = [], text, input }: Step): string[] {
  const ids = new Set(after);
  for (const path of referencesIn([text, input])) {
    const id = /^steps\.([^.]+)/.exec(path)?.[1];
    if (id) ids.add(id);
  }
  return [...ids];
}

interface PendingStep {
  step: Step;
  /** The ids of the steps before it that have not yet been put in order. */
  waitsFor: Set<string>;
}

/** In an order that they can run in. Those in or behind a cycle are left out. */
export function inOrder(steps: Step[]): Step[] {
  const ordered: Step[] = [];
  const dependants = new Map<string, PendingStep[]>();
  for (const step of steps) {
    const waitsFor = new Set(stepsBefore(step));
    if (!waitsFor.size) ordered.push(step);
    for (const id of waitsFor) dependants.set(id, [...(dependants.get(id) ?? []), { step, waitsFor }]);
  }
  // The list grows while it is gone through.
  for (const { id } of ordered) {
    for (const { step, waitsFor } of dependants.get(id) ?? []) {
      waitsFor.delete(id);
      if (!waitsFor.size) ordered.push(step);
    }
    // Two steps may have the same id, and its dependants must not be added twice.
    dependants.delete(id);
  }
  return ordered;
}
