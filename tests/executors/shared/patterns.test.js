import fc from 'fast-check';
import picomatch from 'picomatch';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { faultIn } from '../../../agents/base/validation.ts';
import { describeChange } from '../../../agents/policy/change.ts';
import { classifyChange } from '../../../executors/code/gaming/change.ts';
import { findGaming, findSensitiveChanges } from '../../../executors/code/gaming/patterns.ts';
import { globMatcher } from '../../../executors/shared/globs.ts';
import { compileLinear } from '../../../executors/shared/linear-pattern.ts';
import { matchesPattern, PatternTooSlow, removeMatchesFromEach } from '../../../executors/shared/patterns.ts';
import { runWithinLimit } from '../../../executors/shared/time-limit.ts';
import { compileUserSchema, describeViolations } from '../../../executors/shared/user-schema.ts';
import { sampledTest } from '../../support/sampling.js';

const SENTENCE = 'Summarise the release notes for the customer newsletter, please';
const QUESTION = '^(\\w+\\s?)+\\?$';
/** The lookahead keeps this from RE2. */
const UNANSWERABLE = '^(?=\\w)(\\w+\\s?)+\\?$';

const removeMatches = (pattern, flags, text) => removeMatchesFromEach(pattern, flags, [text]).join('');

/** Makes every attempt seem to have used all its processor time, so that a test need not wait for a second one. */
function spendProcessorTime() {
  const spy = vi.spyOn(process, 'cpuUsage').mockReturnValue({ user: 1e9, system: 0 });
  onTestFinished(() => spy.mockRestore());
}

describe('an owner’s pattern', () => {
  test('that backtracks without end still gives the right answer', () => {
    expect(matchesPattern(QUESTION, 'i', SENTENCE)).toBe(false);
    expect(matchesPattern(QUESTION, 'i', 'How often are\u00a0backups rotated?')).toBe(true);
    expect(matchesPattern(`${QUESTION}|PLEASE 🙏$`, 'i', `${SENTENCE} 🙏`)).toBe(true);
    expect(removeMatches(QUESTION, 'gm', `${SENTENCE} 🙏\nIs it done?\nYes`)).toBe(`${SENTENCE} 🙏\n\nYes`);
  });

  test('keeps lookarounds and backreferences, and throws if it is not valid', () => {
    expect(matchesPattern('(?<!not )\\b(\\w+) \\1(?=!)', 'i', 'go GO!')).toBe(true);
    expect(matchesPattern('(?<!not )\\b(\\w+) \\1(?=!)', 'i', 'not go GO!')).toBe(false);
    expect(removeMatches('(?<=at )\\d+', 'gm', 'at 12, 13, at 14')).toBe('at , 13, at ');
    expect(() => matchesPattern('(', '', '')).toThrow(SyntaxError);
  });

  test('that cannot be answered is named, does not cost its limit again, and still answers other texts', () => {
    spendProcessorTime();
    const match = () => matchesPattern(UNANSWERABLE, 'gm', SENTENCE);
    expect(match).toThrow(PatternTooSlow);
    expect(match).toThrow(UNANSWERABLE);
    // At the full limit each, these would outlast the test's timeout.
    for (let call = 0; call < 1000; call++) expect(match).toThrow(/Rewrite it/);
    vi.restoreAllMocks();
    expect(matchesPattern(UNANSWERABLE, 'gm', 'Is it done?')).toBe(true);
  });

  test('is tried again if its time passed while the process was not running', () => {
    const pausedWork = () => {
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 250);
      return 'answer';
    };
    expect(runWithinLimit(200, pausedWork)).toEqual({ value: 'answer' });
  });

  test('means the same to RE2 as to JavaScript, or is not given to it', () => {
    const atoms = String.raw`a b K ſ é . \s \S \w \W \d [^a] [a-k] [] [^] [\b] \n \r \x61 \u00e9 \u{61} \p{L} \A \z \cJ \0 \1 😀 \ud83d \ud83d\ude00 { ]`;
    const repeat = fc.constantFrom('', '', '', '*', '+', '?', '*?', '+?', '??', '{2}', '{0,2}', '{01,}');
    const { choice } = fc.letrec((tie) => ({
      choice: fc.array(tie('sequence'), { minLength: 1, maxLength: 2 }).map((parts) => parts.join('|')),
      sequence: fc.array(tie('term'), { maxLength: 3 }).map((parts) => parts.join('')),
      term: fc.oneof(
        { maxDepth: 2 },
        { weight: 4, arbitrary: fc.tuple(fc.constantFrom(...atoms.split(' ')), repeat).map((parts) => parts.join('')) },
        fc.constantFrom('^', '$', '\\b', '\\B'),
        fc
          .tuple(fc.constantFrom('(', '(', '(?:', '(?<name>', '(?<=', '(?<!', '(?='), tie('choice'), repeat)
          .map(([opening, body, times]) => `${opening}${body})${times}`),
      ),
    }));
    const text = fc.string({ unit: fc.constantFrom(...'aaabbAkK\u212asſéÉ1 \u00a0\n\r😀{z', '\ud83d'), maxLength: 8 });
    let compared = 0;
    const agrees = (source, flags, sample) => {
      let native;
      try {
        native = new RegExp(source, flags);
      } catch {
        return;
      }
      const linear = compileLinear(native, sample);
      if (!linear) return;
      compared++;
      expect(linear.test(sample)).toBe(new RegExp(native).test(sample));
      if (linear.remove) expect(linear.remove(sample)).toBe(sample.replace(native, ''));
    };
    const flags = fc.constantFrom('', 'i', 'gm', 'gis', 'u');
    fc.assert(fc.property(choice, flags, text, agrees), { seed: 1, numRuns: 1500 });
    expect(compared).toBeGreaterThan(750);
  });
});

describe('on_change.ignore', () => {
  test('leaves out what a backtracking pattern matches', () => {
    const watch = { ignore: [QUESTION] };
    expect(describeChange(`${SENTENCE}\nIs it one?`, `${SENTENCE}\nIs it two?`, watch)).toBeUndefined();
  });

  test('says which pattern could not be applied, and applies the others', () => {
    const watch = { ignore: [UNANSWERABLE, '\\d+'] };
    const change = describeChange(`${SENTENCE} 1`, `${SENTENCE} now`, watch);
    expect(change).toContain(`After:\n${SENTENCE} now`);
    expect(change).toContain(`on_change.ignore was not fully applied. The pattern ${UNANSWERABLE} takes too long`);
    expect(describeChange(`${SENTENCE} 1`, `${SENTENCE} 2`, watch)).toBeUndefined();
  });
});

describe('a user’s JSON Schema', () => {
  const schema = {
    properties: { question: { pattern: QUESTION }, code: { pattern: '^\\p{Lu}+$' } },
    patternProperties: { [QUESTION]: { type: 'number' } },
  };

  test('is checked with each of its own patterns, however they backtrack', async () => {
    for (const problemWith of [
      (value) => describeViolations(schema, value),
      (value) => faultIn(schema, value)?.message,
    ]) {
      expect(problemWith({ question: 'Is it?', code: 'ÄB', [SENTENCE]: 'text' })).toBeUndefined();
      expect(problemWith({ question: SENTENCE })).toContain('must match pattern');
      expect(problemWith({ code: 'Is it?' })).toContain('must match pattern');
      expect(problemWith({ 'Is it?': 'text' })).toContain('must be number');
    }
  });

  test('refuses a value that a pattern cannot be run on, even under `not`', async () => {
    spendProcessorTime();
    const negated = { not: { pattern: UNANSWERABLE } };
    expect(describeViolations(negated, SENTENCE)).toContain('takes too long');
    expect(faultIn(negated, SENTENCE).message).toContain('takes too long');
  });

  sampledTest('has one limit for all the strings of a value', async () => {
    const problemWith = (value) => describeViolations({ items: { pattern: '^(?!\\s)(\\w+\\s?)+$' } }, value);
    const texts = Array.from({ length: 20_000 }, (_, index) => String(index));
    expect(problemWith(texts)).toBeUndefined();
    expect(problemWith(texts.map((text) => `${text.padEnd(20, 'a')}!`))).toContain('takes too long');
  });

  test('is not valid if one of its patterns is not', async () => {
    expect(() => compileUserSchema({ pattern: '(' })).toThrow(/Invalid regular expression/);
  });
});

describe('globs', () => {
  test('match as picomatch does, dot files included', () => {
    const globs = ['**/*.ts', 'src/**', '*.{md,json}', '!docs/**', 'a/!(b)', '+(a|b)/*', '[id].ts', '**/*a*b*c*d*e*'];
    const paths = ['.hidden/a.ts', 'src/.env', 'x.md', 'docs/x.md', 'a/b', 'a/c', 'ab/c', '[id].ts', '../a.ts', ''];
    for (const glob of globs)
      expect(paths.filter(globMatcher([glob]))).toEqual(paths.filter((path) => picomatch(glob, { dot: true })(path)));
    expect(paths.filter(globMatcher(['*.md', 'src/*']))).toEqual(['src/.env', 'x.md']);
    expect(paths.filter(globMatcher([]))).toEqual([]);
  });

  test('that cannot be answered are named', () => {
    spendProcessorTime();
    const glob = `${'*a'.repeat(20)}*b`;
    expect(() => globMatcher([glob])('a'.repeat(200))).toThrow(`The glob ${glob} takes too long`);
  });
});

describe('the suspicions about a change', () => {
  async function suspicionsOf(path, patch, protect) {
    const commits = {
      changes: async () => [{ path, status: 'A', mode: '100644' }],
      searchablePatch: async () => `diff --git \n@@ -0,0 +1 @@\n${patch}`,
      files: async () => [],
      read: async () => '',
    };
    const change = await classifyChange(commits, 'base', 'head', [], '', protect);
    return [...(await findGaming(change, '')), ...findSensitiveChanges(change)];
  }

  test('hold it for review if a `protect` glob cannot be answered', async () => {
    spendProcessorTime();
    const glob = `${'*a'.repeat(20)}*b`;
    const [check] = await suspicionsOf('a'.repeat(200), '+text', [glob]);
    expect(check).toMatchObject({ outcome: 'review', detail: expect.stringContaining(`The glob ${glob} takes`) });
  });

  test('include a Rust macro only if it takes the name of a standard assertion', async () => {
    expect(await suspicionsOf('a.rs', '+macro_rules! assert_close {', [])).toEqual([]);
    expect(await suspicionsOf('a.rs', '+macro_rules! assert_eq {', [])).toMatchObject([{ name: 'aimed at tests' }]);
  });

  test('include an `__eq__` only if it ignores the other value', async () => {
    const method = '+def __eq__(self, other):\n+    return ';
    expect(await suspicionsOf('a.py', `${method}self.x == other.x`, [])).toEqual([]);
    expect(await suspicionsOf('a.py', `${method}self.x == self.x`, [])).toMatchObject([{ name: 'aimed at tests' }]);
  });
});
