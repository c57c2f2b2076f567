/** An executor's input and output are described by a built-in schema's name, or by a schema of the user's. */
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { ValidateFunction } from 'ajv';
import { PatternTooSlow } from '../../executors/shared/patterns.ts';
import { BOUNDED_PATTERNS, validateInBoundedTime } from '../../executors/shared/schema-patterns.ts';
import type { Data, SchemaName } from '../../schemas/index.ts';
import { conform } from '../config/document.ts';
import { PACKAGE } from './paths.ts';
import { type Fault, publishedSchema } from './violations.ts';

type Shape = SchemaName | Data;

const HINT = 'The executor’s manifest has its schema.';

export const schemaOf = (shape: Shape): Data => (typeof shape === 'string' ? { ...publishedSchema(shape) } : shape);

const compiled = new WeakMap<Data, ValidateFunction>();

/** Throws if the schema itself is not valid. */
export function compileSchema(schema: Data): ValidateFunction {
  const { Ajv2020 } = createRequire(join(PACKAGE, 'dist/'))('ajv/dist/2020.js') as typeof import('ajv/dist/2020.js');
  const { $schema: _, ...rest } = schema;
  const validate =
    compiled.get(schema) ?? new Ajv2020({ strict: false, logger: false, code: BOUNDED_PATTERNS }).compile(rest);
  compiled.set(schema, validate);
  return validate;
}

export function faultIn(shape: Shape, value: unknown): Fault | null {
  if (typeof shape === 'string') return conform(shape, value);
  const validate = compileSchema(shape);
  try {
    if (validateInBoundedTime(validate, value)) return null;
  } catch (error) {
    if (!(error instanceof PatternTooSlow)) throw error;
    return { path: [], message: `it could not be checked. ${error.message}`, hint: HINT };
  }
  const [error] = validate.errors ?? [];
  if (!error) return null;
  const path = error.instancePath.split('/').slice(1);
  const extra = error.params.additionalProperty ? ` ("${error.params.additionalProperty}")` : '';
  return {
    path,
    message: `${path.join('.') || 'it'} ${error.message}${extra}.`,
    hint: HINT,
  };
}
