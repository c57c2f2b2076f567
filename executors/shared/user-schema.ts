/** The one validator for JSON Schemas that are only known at run time. It never changes the value that it checks. */
import type { ErrorObject, ValidateFunction } from 'ajv';
import type { Data } from '../../schemas/index.ts';
import { loadPackage } from './lazy.ts';
import { PatternTooSlow } from './patterns.ts';
import { BOUNDED_PATTERNS, validateInBoundedTime } from './schema-patterns.ts';

const VIOLATIONS_SHOWN = 8;

const validatorCache = new WeakMap<Data, ValidateFunction>();

/** ajv's compiler is slow to load, and most commands never need it. */
function loadCompiler(dialect: string): typeof import('ajv').Ajv {
  if (/draft-0/.test(dialect)) return loadPackage<typeof import('ajv')>('ajv/dist/ajv.js').Ajv;
  return loadPackage<typeof import('ajv/dist/2020.js')>('ajv/dist/2020.js').Ajv2020;
}

/** A schema is read as draft 2020-12 unless its `$schema` names an older one. Throws if it is not valid. */
export function compileUserSchema(schema: Data): ValidateFunction {
  const cached = validatorCache.get(schema);
  if (cached) return cached;
  const { $schema: dialect = '', ...keywords } = schema;
  const Compiler = loadCompiler(String(dialect));
  const ajv = new Compiler({ allErrors: true, strict: false, logger: false, code: BOUNDED_PATTERNS });
  const validate = ajv.compile(keywords);
  validatorCache.set(schema, validate);
  return validate;
}

/** Empty if the value fits. Throws `PatternTooSlow` if that cannot be found out in time. */
export function violationsOf(schema: Data, value: unknown): ErrorObject[] {
  const validate = compileUserSchema(schema);
  return validateInBoundedTime(validate, value) ? [] : (validate.errors ?? []);
}

/** The first few things that are wrong with a value, on one line. Undefined if it fits. */
export function describeViolations(schema: Data, value: unknown): string | undefined {
  try {
    const shown = violationsOf(schema, value).slice(0, VIOLATIONS_SHOWN);
    if (!shown.length) return undefined;
    return shown
      .map(({ instancePath, message }) => `${instancePath} ${message}`)
      .join(', ')
      .trim();
  } catch (error) {
    if (error instanceof PatternTooSlow) return error.message;
    throw error;
  }
}
