/**
 * Runs regular expressions that the owner or a model wrote, in bounded time. JavaScript's own engine goes first. A
 * pattern that is slow there goes to RE2 if it means the same to RE2, and otherwise gets one longer try.
 */
import { createHash } from 'node:crypto';
import { compileLinear, type LinearPattern, loadLinearEngine } from './linear-pattern.ts';
import { runWithinLimit } from './time-limit.ts';

const FIRST_LIMIT_MS = 50;
/** The processor time after which a pattern is given up. */
export const PATTERN_LIMIT_MS = 1000;
const MOST_CACHED = 1000;

const HOW_TO_REWRITE =
  'Rewrite it so that text can match in only one way: put no repeat inside a repeat (write [\\w\\s]+ for (\\w+\\s?)+), ' +
  'and do without lookaheads and backreferences, which rule out the faster engine.';

/** A match did not finish within its time limit. The message is for the owner. */
export class PatternTooSlow extends Error {
  override readonly name = 'PatternTooSlow';

  constructor(
    readonly pattern: string,
    kind = 'pattern',
    advice = HOW_TO_REWRITE,
  ) {
    super(`The ${kind} ${pattern} takes too long to match. ${advice}`);
  }
}

/** A cache of the patterns that overran the first limit, each with the hashes of the texts on which it timed out. */
const slowPatterns = new Map<string, Set<string>>();

interface Job<Answer> {
  /** All the text that the job reads. */
  text: string;
  native(pattern: RegExp): Answer;
  /** Returns undefined if RE2 cannot do the job with this pattern. */
  linear(pattern: LinearPattern): Answer | undefined;
}

function runNatively<Answer>(pattern: RegExp, job: Job<Answer>, limitMs: number): Answer | undefined {
  return runWithinLimit(limitMs, () => job.native(new RegExp(pattern)))?.value;
}

function runLinearly<Answer>(pattern: RegExp, job: Job<Answer>, limitMs: number): Answer | undefined {
  loadLinearEngine();
  // RE2 needs a limit too: one search is linear, but finding every match takes a search for each.
  return runWithinLimit(limitMs, () => {
    const linear = compileLinear(pattern, job.text);
    return linear && job.linear(linear);
  })?.value;
}

function runJob<Answer>(source: string, flags: string, job: Job<Answer>): Answer {
  const pattern = new RegExp(source, flags);
  let timedOutOn = slowPatterns.get(String(pattern));
  if (!timedOutOn) {
    const answer = runNatively(pattern, job, FIRST_LIMIT_MS);
    if (answer !== undefined) return answer;
    if (slowPatterns.size >= MOST_CACHED) slowPatterns.clear();
    timedOutOn = new Set();
    slowPatterns.set(String(pattern), timedOutOn);
  }

  const hash = createHash('sha256').update(job.text).digest('base64');
  if (timedOutOn.has(hash)) throw new PatternTooSlow(source);
  // A pattern that has timed out on another text gets only a short try.
  const nativeLimitMs = timedOutOn.size ? FIRST_LIMIT_MS : PATTERN_LIMIT_MS;
  const answer = runLinearly(pattern, job, PATTERN_LIMIT_MS) ?? runNatively(pattern, job, nativeLimitMs);
  if (answer !== undefined) return answer;
  if (timedOutOn.size < MOST_CACHED) timedOutOn.add(hash);
  throw new PatternTooSlow(source);
}

/** Throws `PatternTooSlow`, or a `SyntaxError` if the pattern is not valid. So does `removeMatchesFromEach`. */
export const matchesPattern = (pattern: string, flags: string, text: string): boolean =>
  runJob(pattern, flags, {
    text,
    native: (native) => native.test(text),
    linear: (linear) => linear.test(text),
  });

/** The texts share one time limit, however many they are. */
export const removeMatchesFromEach = (pattern: string, flags: string, texts: string[]): string[] =>
  runJob(pattern, flags, {
    text: texts.join('\n'),
    native: (native) => texts.map((text) => text.replace(native, '')),
    linear: ({ remove }) => remove && texts.map(remove),
  });
