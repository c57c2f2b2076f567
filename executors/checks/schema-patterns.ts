/** Has ajv run the `pattern` and `patternProperties` of a user's schema in bounded time. */
import type { CodeOptions } from 'ajv';
import { matchesPattern } from './patterns.ts';

function compilePattern(pattern: string, flags: string): { test(text: string): boolean; toString(): string } {
  // This throws for a pattern that is not valid, and so the schema is refused when it is compiled.
  const literal = String(new RegExp(pattern, flags));
  // ajv tells a schema's patterns apart by `toString`.
  return { test: (text) => matchesPattern(pattern, flags, text), toString: () => literal };
}

/** ajv's `code` option. A validator that is compiled with it may throw `PatternTooSlow`. */
export const BOUNDED_PATTERNS: CodeOptions = { regExp: Object.assign(compilePattern, { code: 'compilePattern' }) };
