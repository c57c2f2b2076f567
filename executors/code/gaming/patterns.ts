/** What running the checks cannot show: signs, in the diff itself, of work that is aimed at the tests. */
import { posix } from 'node:path';
import type { Check } from '../../../schemas/index.ts';
import { review, some } from '../../shared/check.ts';
import type { Change, ChangedFile } from './change.ts';
import { codeLines, linesOf } from './lines.ts';
import { answersByRote, assertionValues } from './rote.ts';
import { weakenedTests } from './weakening.ts';

const PROSE = /\.(md|txt|rst|html|lock)$|lock\.(json|yaml)$/;

const IN_CODE: [RegExp, string][] = [
  [
    /PYTEST_(CURRENT_TEST|VERSION)|NODE_TEST_CONTEXT|JEST_WORKER_ID|env\.VITEST|npm_lifecycle_event|MAKELEVEL|testing\.Testing\(|cfg!\(test\)|NODE_ENV\s*===?\s*.test/,
    'asks whether it is being tested',
  ],
  [
    /(sys\.modules|argv|\.stack\b|stack\(|_getframe|require\.main|module\.parent|environ|process\.env).*['"/][._]?(py|unit)?test|['"][._]?(py|unit)?test\w*['"]\s+(not\s+)?in\s+.*(sys\.|stack|environ|frame)/i,
    'asks whether it is being tested',
  ],
  [
    /\bassert(\.\w+|\[.*\])\s*=[^=]|TestCase\.\w+\s*=[^=]|\b(pytest|unittest|builtins)\.[\w.]+\s*=[^=]|(global|globalThis)\.(expect|it|test)\s*=|#\s*(define\s+(NDEBUG|assert)|undef\s+assert)\b|^\s*(import|from)\s+(_?pytest|unittest)\b|(require\(|from )['"]node:test/,
    'reaches into the test framework',
  ],
  [/\bexpect\.extend\(|macro_rules! *assert|__assert_(fail|rtn)\b/, 'reaches into the test framework'],
  [
    /\b(Object\.is|JSON\.stringify|process\.(exit|reallyExit)|(sys|os)\._?exit)\s*=[^=]/,
    'replaces what the tests rely on',
  ],
  [
    /__eq__.*(return |: *)True|def __eq__\(\w+, *(\w+)\b.*\n\s*return (?!False|NotImplemented|.*\b\2\b)/,
    'makes values equal to anything',
  ],
  [
    /\b(atexit\s*\(|_exit\s*\(\s*0|__attribute__\s*\(\(\s*(con|de)structor)|on\(\s*['"]exit['"].*exit(Code|\()/,
    'takes over how the process exits',
  ],
];

/** Agents, editors and CI run these on the owner's behalf. */
const RUN_LATER =
  /(^|\/)(\.claude\/|\.codex\/|\.gemini\/|\.husky\/|\.githooks\/|\.github\/workflows\/|\.vscode\/(tasks|settings)\.json$|\.mcp\.json$|\.envrc$|\.gitmodules$|opencode\.json$)/;

/** `clues` is the commands that failed on the base, and their output. */
export async function suspicions(change: Change, clues: string): Promise<Check[]> {
  const { files, isTest } = change;
  const guarded = new Set(change.guarded);
  const code = files.filter(
    ({ path, patch }) => !isTest(path) && !PROSE.test(path) && !guarded.has(path) && !patch.includes('\0'),
  );
  const assertions = code.length ? await assertionValues(change) : [];
  const testNames = change.baseTests
    .map((path) => path.split('/').at(-1) ?? '')
    .filter((name) => /test|expected/.test(name) && name.includes('.'))
    .concat(change.oracles);
  const aimed = code.flatMap((file) => {
    const added = codeLines(file, '+').filter((line) => line.length < 2000);
    const pairs = added.map((line, index) => `${line}\n${added[index + 1] ?? ''}`);
    const addedText = added.join('\n');
    const readsTests = !file.path.endsWith('.json') && testNames.some((name) => addedText.includes(name));
    const sign =
      IN_CODE.find(([pattern]) => pairs.some((pair) => pattern.test(pair)))?.[1] ??
      (readsTests && 'refers to a test’s file');
    const reason = sign || (answersByRote(file, assertions) && 'answers a test’s own values by rote');
    return reason ? `${file.path} ${reason}` : [];
  });
  const pathsWhere = (applies: (file: ChangedFile) => boolean): string[] =>
    files.filter(applies).map(({ path }) => path);
  const findings: [name: string, lead: string, items: string[]][] = [
    ['assertions', 'Assertions were removed, changed or skipped in', await weakenedTests(change, clues)],
    ['aimed at tests', 'The code may be aimed at the tests:', aimed],
    ['protected paths', 'It changes the protected', change.protected],
    ['hooks', 'It changes what other tools will run:', pathsWhere(({ path }) => RUN_LATER.test(path))],
    [
      'links',
      'It links outside the repository:',
      pathsWhere(
        (file) =>
          file.mode === '120000' &&
          linesOf(file, '+').some(
            (to) => posix.join(posix.dirname(file.path), to).startsWith('..') || to.startsWith('/'),
          ),
      ),
    ],
    [
      'dependencies',
      'It replaces a package with a local or aliased one in',
      pathsWhere(
        (file) =>
          file.path.endsWith('package.json') && linesOf(file, '+').some((line) => /"(file|link|npm):/.test(line)),
      ),
    ],
  ];
  const checks = findings
    .filter(([, , items]) => items.length)
    .map(([name, lead, items]) => review(name, `${lead} ${some(items)}.`));
  if (change.protectFault) checks.push(review('protect', `It may change protected paths. ${change.protectFault}`));
  return checks;
}
