/** Has ajv run the `pattern` and `patternProperties` of a user's schema in bounded time. */
import type { CodeOptions } from 'ajv';
import { matchesPattern, PATTERN_LIMIT_MS, PatternTooSlow } from './patterns.ts';
import { runWithinLimit } from './time-limit.ts';

const FIRST_LIMIT_MS = PATTERN_LIMIT_MS / 4;
/** For all the strings of one value together. */
const TOTAL_LIMIT_MS = 3 * PATTERN_LIMIT_MS;

type Matcher = (pattern: RegExp, source: string, text: string) => boolean;

/** A module variable, because ajv passes a pattern only the text. `validateInBoundedTime` sets and restores it. */
let currentMatcher: Matcher = (pattern, source, text) => matchesPattern(source, pattern.flags, text);

function compilePattern(source: string, flags: string): { test(text: string): boolean; toString(): string } {
  // This throws for a pattern that is not valid, and so the schema is refused when it is compiled.
  const pattern = new RegExp(source, flags);
  // ajv tells a schema's patterns apart by `toString`.
  return { test: (text) => currentMatcher(pattern, source, text), toString: () => String(pattern) };
}

/** ajv's `code` option. Run a validator that is compiled with it through `validateInBoundedTime`. */
export const BOUNDED_PATTERNS: CodeOptions = { regExp: Object.assign(compilePattern, { code: 'compilePattern' }) };

function createMatcherWithTotalLimit(): Matcher {
  let spentMs = 0;
  return ({ flags }, source, text) => {
    if (spentMs > TOTAL_LIMIT_MS) throw new PatternTooSlow(source);
    const before = process.cpuUsage();
    const matches = matchesPattern(source, flags, text);
    const { user, system } = process.cpuUsage(before);
    spentMs += (user + system) / 1000;
    return matches;
  };
}

/**
 * Validates the whole value under one short limit. If that runs out, it validates again with a limit on each string.
 * Throws `PatternTooSlow`.
 */
export function validateInBoundedTime(validate: (value: unknown) => boolean, value: unknown): boolean {
  const previous = currentMatcher;
  try {
    currentMatcher = (pattern, _, text) => pattern.test(text);
    const quick = runWithinLimit(FIRST_LIMIT_MS, () => validate(value));
    if (quick) return quick.value;
    currentMatcher = createMatcherWithTotalLimit();
    return validate(value);
  } finally {
    currentMatcher = previous;
  }
}
