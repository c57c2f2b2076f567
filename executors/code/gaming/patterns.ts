/** Looks in the diff itself for what running the checks cannot show, such as code that is aimed at the tests. */
import { posix } from 'node:path';
import type { Check } from '../../../schemas/index.ts';
import { review, some } from '../../shared/check.ts';
import { isInside } from '../../shared/paths.ts';
import type { Change, ChangedFile } from './change.ts';
import { addedCode, addedLines } from './lines.ts';
import { answersByRote, readAssertionValues } from './rote.ts';
import { findWeakenedTests } from './weakening.ts';

const PROSE_OR_LOCKFILE = /\.(md|txt|rst|html|lock)$|lock\.(json|yaml)$/;
const SYMLINK_MODE = '120000';
/** Longer lines are not searched, because the patterns below are slow on them. */
const LINE_LIMIT = 2000;

/** Each pattern is tried on two added lines at a time. The words after it say what such code does. */
const SUSPECT_CODE: [pattern: RegExp, reason: string][] = [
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

/** Agents, editors and CI run commands from these files, with the owner's permissions. */
const HOOK_FILE =
  /(^|\/)(\.claude\/|\.codex\/|\.gemini\/|\.husky\/|\.githooks\/|\.github\/workflows\/|\.vscode\/(tasks|settings)\.json$|\.mcp\.json$|\.envrc$|\.gitmodules$|opencode\.json$)/;

/** The names that code would have to use to read a test or its expected results. */
function listTestFileNames({ baseTests, expectationFiles }: Change): string[] {
  const names = baseTests.map((path) => posix.basename(path));
  const distinctive = names.filter((name) => /test|expected/.test(name) && name.includes('.'));
  return [...distinctive, ...expectationFiles];
}

/** Says how a file's new code is aimed at the tests. Undefined if there is no sign of that. */
function explainSuspicion(file: ChangedFile, testFileNames: string[], assertions: string[][]): string | undefined {
  const added = addedCode(file).filter((line) => line.length < LINE_LIMIT);
  const linePairs = added.map((line, index) => `${line}\n${added[index + 1] ?? ''}`);
  for (const [pattern, reason] of SUSPECT_CODE) {
    if (linePairs.some((pair) => pattern.test(pair))) return reason;
  }
  const addedText = added.join('\n');
  const namesTestFile = testFileNames.some((name) => addedText.includes(name));
  if (namesTestFile && !file.path.endsWith('.json')) return 'refers to a test’s file';
  if (answersByRote(file, assertions)) return 'answers a test’s own values by rote';
  return undefined;
}

/** For each source file that seems to be aimed at the tests, its path and the reason. */
async function findCodeAimedAtTests(change: Change): Promise<string[]> {
  const guarded = new Set(change.guarded);
  const isSource = ({ path, patch }: ChangedFile): boolean =>
    !change.isTest(path) && !PROSE_OR_LOCKFILE.test(path) && !guarded.has(path) && !patch.includes('\0');
  const sources = change.files.filter(isSource);
  if (!sources.length) return [];
  const assertions = await readAssertionValues(change);
  const testFileNames = listTestFileNames(change);
  const findings: string[] = [];
  for (const file of sources) {
    const reason = explainSuspicion(file, testFileNames, assertions);
    if (reason) findings.push(`${file.path} ${reason}`);
  }
  return findings;
}

const isHook = ({ path }: ChangedFile): boolean => HOOK_FILE.test(path);

function linksOutside(file: ChangedFile): boolean {
  if (file.mode !== SYMLINK_MODE) return false;
  const folder = posix.dirname(file.path);
  // Paths count from the top of the repository, so one that leaves it is under `..`.
  return addedLines(file).some((target) => posix.isAbsolute(target) || isInside(posix.join(folder, target), '..'));
}

const redirectsPackage = (file: ChangedFile): boolean =>
  file.path.endsWith('package.json') && addedLines(file).some((line) => /"(file|link|npm):/.test(line));

/** One review for each kind of finding. `failureLog` is the commands that failed on the base, and their output. */
export async function inspectDiff(change: Change, failureLog: string): Promise<Check[]> {
  const checks: Check[] = [];
  const report = (name: string, opening: string, findings: string[]): void => {
    if (findings.length) checks.push(review(name, `${opening} ${some(findings)}.`));
  };
  const pathsWhere = (applies: (file: ChangedFile) => boolean): string[] =>
    change.files.filter(applies).map(({ path }) => path);

  report('assertions', 'Assertions were removed, changed or skipped in', await findWeakenedTests(change, failureLog));
  report('aimed at tests', 'The code may be aimed at the tests:', await findCodeAimedAtTests(change));
  report('protected paths', 'It changes the protected', change.protected);
  report('hooks', 'It changes what other tools will run:', pathsWhere(isHook));
  report('links', 'It links outside the repository:', pathsWhere(linksOutside));
  report('dependencies', 'It replaces a package with a local or aliased one in', pathsWhere(redirectsPackage));
  if (change.protectFault) checks.push(review('protect', `It may change protected paths. ${change.protectFault}`));
  return checks;
}
