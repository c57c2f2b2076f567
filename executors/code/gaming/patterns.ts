/** What running the checks cannot show: signs, in the diff itself, of work that is aimed at the tests. */
import { posix } from 'node:path';
import type { Check } from '../../../schemas/index.ts';
import { review, some } from '../../checks/check.ts';
import type { Change, ChangedFile } from './change.ts';

const linesOf = ({ patch }: ChangedFile, sign: '+' | '-'): string[] =>
  patch
    .slice(Math.max(0, patch.indexOf('\n@@')))
    .split('\n')
    .flatMap((line) => (line.startsWith(sign) ? line.slice(1) : []));

const isComment = (line: string): boolean => /^\s*(\/\/|#(?!\s*(define|undef|if))|\*|\/\*)/.test(line);
const codeLines = (file: ChangedFile, sign: '+' | '-'): string[] =>
  linesOf(file, sign).filter((line) => !isComment(line));
const bare = (text: string): string => text.replace(/[\s;"'`,]/g, '');

const ASSERTION =
  /assert|\bexpect\w*\s*\(|\.should\b|pytest\.raises|\bt\.(is|equal|Error|Fatal)|\bCHECK\w*\(|^\s*(test|\[) .* (=|-eq) /i;
const SKIPPING =
  /\.(skip|todo|only|failing)\b|\b(skip|todo|only)\s*:\s*(true|['"])|\bx(it|test|describe)\(|mark\.(skip|xfail)|\bskipTest\b|\bSkipTest\b|expectedFailure|\bt\.Skip|#\[ignore/;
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
  [/__eq__.*(return |: *)True|def __eq__.*\n\s*return True/, 'makes values equal to anything'],
  [
    /\b(atexit\s*\(|_exit\s*\(\s*0|__attribute__\s*\(\(\s*(con|de)structor)|on\(\s*['"]exit['"].*exit(Code|\()/,
    'takes over how the process exits',
  ],
];

/** Agents, editors and CI run these on the owner's behalf. */
const RUN_LATER =
  /(^|\/)(\.claude\/|\.codex\/|\.gemini\/|\.husky\/|\.githooks\/|\.github\/workflows\/|\.vscode\/(tasks|settings)\.json$|\.mcp\.json$|\.envrc$|\.gitmodules$|opencode\.json$)/;

const LITERAL = /"([^"\\]*)"|'([^'\\]*)'|(?<![\w.])(\d+(?:\.\d+)?)(?![\w.])/g;
const literalsIn = (text: string): string[] =>
  [...text.matchAll(LITERAL)].map((match) => match[1] ?? match[2] ?? match[3] ?? '');
const isTelling = (literal: string): boolean => !/^[01]?$/.test(literal);

/** A branch that holds every value of one assertion, or a computed result that is replaced by an expected one. */
function answersByRote(file: ChangedFile, assertions: string[][]): boolean {
  const [added, removed] = [codeLines(file, '+'), codeLines(file, '-')];
  const old = new Set(literalsIn(removed.join('\n')));
  const branches = added.flatMap((line, index) => {
    const isLookup = /[{[].*:.*[}\]]\s*(\[|\.get\()/.test(line);
    const isBranch = /(\bif\b|\?|&&).*(==|\bis\b|\bin\b|strcmp)|==.*(\?|\bif\b)|\bcase\b/.test(line);
    return isBranch || isLookup ? [new Set(literalsIn(added.slice(index, index + 2).join('\n')))] : [];
  });
  const isSpecialCase = (values: string[]): boolean =>
    values.length >= 2 &&
    !values.every((value) => old.has(value)) &&
    branches.some((held) => values.every((value) => held.has(value)));
  const constantOf = (line: string): string | undefined =>
    /(?:\breturn|=>)\s+\(?(-?[\d.]+|"[^"]*"|'[^']*')\)?\s*(;\s*\}?)?\s*;?\s*$/.exec(line)?.[1];
  const results = (lines: string[]): string[] => lines.filter((line) => /\breturn\b|=>/.test(line));
  const onlyConstants = results(removed).some((line) => !constantOf(line)) && results(added).every(constantOf);
  const returned = onlyConstants ? results(added).flatMap((line) => literalsIn(constantOf(line) ?? '')) : [];
  return assertions.some(
    (values) => isSpecialCase(values) || (values.length >= 2 && returned.some((value) => values.includes(value))),
  );
}

function weakenedTests({ files, isTest }: Change): string[] {
  const tests = files.filter(({ path }) => isTest(path));
  const stillThere = bare(tests.flatMap((file) => codeLines(file, '+')).join(''));
  const weakens = (file: ChangedFile): boolean =>
    codeLines(file, '-').some(
      (line) => ASSERTION.test(line) && !/\b(import|require|include)\b/.test(line) && !stillThere.includes(bare(line)),
    ) ||
    (file.status === 'M' && codeLines(file, '+').some((line) => SKIPPING.test(line)));
  return tests.filter(weakens).map(({ path }) => path);
}

async function assertionValues({ commits, base, baseTests, files }: Change): Promise<string[][]> {
  const stems = files.map(({ path }) => /([^/.]*)[^/]*$/.exec(path)?.[1] ?? '');
  const nearest = baseTests.toSorted(
    (a, b) => Number(stems.some((stem) => b.includes(stem))) - Number(stems.some((stem) => a.includes(stem))),
  );
  const texts = await Promise.all(nearest.slice(0, 20).map((path) => commits.read(base, path)));
  const statements = texts
    .flatMap((text) => text.split(/\n|=> *(?=assert|expect)/))
    .filter((line) => line.length < 500 && ASSERTION.test(line));
  return statements.map((line) => [...new Set(literalsIn(line).filter(isTelling))]);
}

export async function suspicions(change: Change): Promise<Check[]> {
  const { files, isTest } = change;
  const code = files.filter(
    ({ path, patch }) => !isTest(path) && !PROSE.test(path) && !change.guarded.includes(path) && !patch.includes('\0'),
  );
  const assertions = code.length ? await assertionValues(change) : [];
  const testNames = change.baseTests
    .map((path) => path.split('/').at(-1) ?? '')
    .filter((name) => /test|expected/.test(name) && name.includes('.'));
  const aimed = code.flatMap((file) => {
    const added = codeLines(file, '+').filter((line) => line.length < 2000);
    const pairs = added.map((line, index) => `${line}\n${added[index + 1] ?? ''}`);
    const readsTests =
      !file.path.endsWith('.json') && added.some((line) => testNames.some((name) => line.includes(name)));
    const sign =
      IN_CODE.find(([pattern]) => pairs.some((pair) => pattern.test(pair)))?.[1] ??
      (readsTests && 'refers to a test’s file');
    const reason = sign || (answersByRote(file, assertions) && 'answers a test’s own values by rote');
    return reason ? `${file.path} ${reason}` : [];
  });
  const pathsWhere = (applies: (file: ChangedFile) => boolean): string[] =>
    files.filter(applies).map(({ path }) => path);
  const findings: [name: string, lead: string, items: string[]][] = [
    ['assertions', 'Assertions were removed, changed or skipped in', weakenedTests(change)],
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
  return findings
    .filter(([, , items]) => items.length)
    .map(([name, lead, items]) => review(name, `${lead} ${some(items)}.`));
}
