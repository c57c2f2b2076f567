/** Checks a value against a schema, and says what is wrong in words. */

import { PatternTooSlow } from '../../executors/shared/patterns.ts';
import { violationsOf } from '../../executors/shared/user-schema.ts';
import type { Data, SchemaName, Violation } from '../../schemas/index.ts';
import { violations } from '../../schemas/index.ts';
import { nearest } from './text.ts';
import type { Fault, Path } from './violations.ts';
import { explainViolation, publishedSchema, repairValue } from './violations.ts';

/** One of the product's own schemas by name, or a JSON Schema of the user's. */
type Shape = SchemaName | Data;

const MAX_REPAIRS = 2000;
const MANIFEST_HINT = 'The executor’s manifest has its schema.';

export const schemaOf = (shape: Shape): Data => (typeof shape === 'string' ? { ...publishedSchema(shape) } : shape);

/** The violation that best explains why the value does not fit, if it does not. */
function clearestViolation(name: SchemaName, value: unknown): Violation | undefined {
  const all = violations(name, value);
  // "Matches none of the alternatives" and "is not null" only repeat what another violation says better.
  const specific = all.filter(({ keyword, params }) => !/Of$/.test(keyword) && params.type !== 'null');
  const found = specific.length ? specific : all;
  // A misspelt key also shows as a missing one, and the misspelling is the better clue.
  return found.find(({ keyword }) => keyword !== 'required') ?? found[0];
}

/**
 * For what a person or a model wrote. It repairs `value` in place where the meaning is plain, such as `High` for `high`
 * or one item for a list, and returns the first fault that is left.
 */
export function conform(name: SchemaName, value: unknown): Fault | null {
  for (let repairs = 0; ; repairs++) {
    const violation = clearestViolation(name, value);
    if (!violation) return null;
    const isRepaired = repairs <= MAX_REPAIRS && repairValue(name, value, violation);
    if (!isRepaired) return explainViolation(name, value, violation);
  }
}

function faultByUserSchema(schema: Data, value: unknown): Fault | null {
  try {
    const [violation] = violationsOf(schema, value);
    if (!violation) return null;
    const path = violation.instancePath.split('/').slice(1);
    const { additionalProperty } = violation.params;
    const extraKey = additionalProperty ? ` ("${additionalProperty}")` : '';
    return { path, message: `${path.join('.') || 'it'} ${violation.message}${extraKey}.`, hint: MANIFEST_HINT };
  } catch (error) {
    if (!(error instanceof PatternTooSlow)) throw error;
    return { path: [], message: `it could not be checked. ${error.message}`, hint: MANIFEST_HINT };
  }
}

/** Checks the value as it is, and repairs nothing. An executor's output must fit in this way. */
export function faultIn(shape: Shape, value: unknown): Fault | null {
  if (typeof shape !== 'string') return faultByUserSchema(shape, value);
  const violation = clearestViolation(shape, value);
  return violation ? explainViolation(shape, value, violation) : null;
}

/** People type inputs, so one for a built-in schema is first repaired in place, as `conform` does. */
export const faultInInput = (shape: Shape, input: unknown): Fault | null =>
  typeof shape === 'string' ? conform(shape, input) : faultIn(shape, input);

export function* unknownName(kind: string, name: string | undefined, known: string[], path: Path): Generator<Fault> {
  if (name === undefined || known.includes(name)) return;
  const guess = known.length ? ` Did you mean "${nearest(name, known)}"?` : '';
  const hint = known.length ? `Choose from ${known.join(', ')}.` : `Configure the ${kind} first.`;
  yield { path, message: `there is no ${kind} named "${name}".${guess}`, hint };
}
