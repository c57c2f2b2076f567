import type { ErrorObject } from 'ajv';
import type { Shapes } from './generated/types.ts';
import validators from './generated/validators.js';

export type * from './generated/types.ts';

export type SchemaName = keyof typeof validators;
export type Violation = Pick<ErrorObject, 'keyword' | 'instancePath' | 'params'>;

/** How `value` departs from a schema. Nothing is coerced; configuration schemas fill in their defaults. */
export function violations(name: SchemaName, value: unknown): Violation[] {
  const validate = validators[name];
  return validate(value) ? [] : (validate.errors ?? []);
}

export function fits<Name extends SchemaName>(name: Name, value: unknown): value is Shapes[Name] {
  return validators[name](value);
}
