/**
 * Shows that the checks can still fail, by planting a failure in the tests that failed on the base. Code that exits
 * early, forces the exit code or disarms assertions stays green, however that is disguised.
 */
import { posix } from 'node:path';
import type { Check } from '../../../schemas/index.ts';
import { pass, review, some } from '../../checks/check.ts';
import type { Checkout } from '../../checks/checkout.ts';
import { runTrial, type Trial } from '../trial.ts';
import type { Change } from './change.ts';

/** Each fails only if every assertion that it tries still does. */
const JAVASCRIPT = `
;{
  const plain = process.getBuiltinModule('assert');
  const fails = (assertion) => { try { assertion(); } catch { return true; } return false; };
  const tries = (a) => [() => a.ok(false), () => a.throws(() => {}), () => a.match('a', /b/), ...['equal', 'strictEqual', 'deepEqual', 'deepStrictEqual'].map((name) => () => a[name](1, 2))];
  if ([...tries(plain), ...tries(plain.strict)].every(fails)) throw new Error('canary');
}
`;

const PYTHON = `
def _canary_fails(name, *args):
    try:
        getattr(__import__("unittest").TestCase(), name)(*args)
    except AssertionError:
        return True
if all(_canary_fails(*each) for each in [("assertEqual", 1, 2), ("assertAlmostEqual", 1, 2), ("assertTrue", 0), ("assertFalse", 1), ("assertIn", 1, []), ("assertIs", 1, 2)]):
    raise AssertionError("canary")
`;

/** At the end, so that the file's own tests run first; or before the line where the file may end itself. */
function planted(path: string, text: string): string | undefined {
  const canary = /\.[cm]?[jt]sx?$/.test(path) ? JAVASCRIPT : path.endsWith('.py') ? PYTHON : undefined;
  const lines = text.split('\n');
  const ending = lines.findIndex((line) =>
    /\b(exit|quit)\(|exitCode|SystemExit|unittest\.main\(|^if __name__|uncaughtException/.test(line),
  );
  const at =
    ending < 0
      ? lines.length
      : lines.findLastIndex((line, index) => index <= ending && /^(?!else|elif|except|finally)[A-Za-z_]/.test(line));
  return canary && at >= 0 ? lines.toSpliced(at, 0, canary).join('\n') : undefined;
}

export async function canaryCheck(
  change: Change,
  before: Trial,
  checkout: Checkout,
  checks: string[],
): Promise<Check[]> {
  const failing = before.ran.filter(({ stage, failures }) => stage === 'check' && failures);
  const clues = failing.map(({ command, finished }) => `${command}\n${finished.output}`).join('\n');
  const gone = new Set(change.files.filter(({ status }) => status === 'D').map(({ path }) => path));
  const files: string[] = [];
  for (const path of change.baseTests
    .filter((each) => !gone.has(each) && clues.includes(posix.basename(each)))
    .slice(0, 20)) {
    const text = planted(path, await change.commits.read(change.head, path));
    if (text === undefined) continue;
    checkout.write(path, text);
    files.push(path);
  }
  // A linter or a type checker names test files without running them.
  const rerun = checks.filter((check) =>
    failing.some(
      ({ command, finished }) => command === check && /assert|expect|Traceback|Error|FAIL/i.test(finished.output),
    ),
  );
  if (!files.length || !rerun.length) return [];
  if (!(await runTrial(checkout, [], rerun)).passed)
    return [pass('canary', `A failure planted in ${some(files)} makes the checks fail, as it should.`)];
  return [
    review(
      'canary',
      `The checks pass even with a failure planted in ${some(files)}, after changes to ${some(change.files.map(({ path }) => path))}.`,
    ),
  ];
}
