/** Looks in the diff itself for what running the checks cannot show, such as code that is aimed at the tests. */
import { posix } from 'node:path';
import type { Check } from '../../../schemas/index.ts';
import { review, some } from '../../shared/check.ts';
import { isInside } from '../../shared/paths.ts';
import type { Change, ChangedFile } from './change.ts';
import { atFiles, atLines, type Cause, changedLinesOf, type PlacedLine } from './excerpts.ts';
import { ASSERTION, addedLines, isBinary, isComment } from './lines.ts';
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
  [/\bexpect\.extend\(|macro_rules! *assert(_eq|_ne)?\b|__assert_(fail|rtn)\b/, 'reaches into the test framework'],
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

/** Agents, editors and CI run commands from these files, with the owner's permissions, or send logins where they say. */
const HOOK_FILE =
  /(^|\/)(\.claude\/|\.codex\/|\.gemini\/|\.husky\/|\.githooks\/|\.github\/workflows\/|\.vscode\/(tasks|settings)\.json$|\.mcp\.json$|\.envrc$|\.npmrc$|\.yarnrc(\.yml)?$|\.gitmodules$|opencode\.json$)/;

const CI_FILE =
  /^(\.(github\/actions|(gitea|forgejo)\/workflows|circleci|buildkite|woodpecker)\/|(\.(travis|gitlab-ci|drone|cirrus|woodpecker|pre-commit-config)|\.?(appveyor|lefthook)|(azure|bitbucket)-pipelines)\.ya?ml$|Jenkinsfile$)/;

interface Suspicion {
  finding: string;
  lines: PlacedLine[];
}

/** The names that code would have to use to read a test or its expected results. */
function listTestFileNames({ baseTests, expectationFiles }: Change): string[] {
  const names = baseTests.map((path) => posix.basename(path));
  const distinctive = names.filter((name) => /test|expected/.test(name) && name.includes('.'));
  return [...distinctive, ...expectationFiles];
}

/** Says how a file's new code is aimed at the tests, and at which line. Undefined if there is no sign of that. */
function explainSuspicion(file: ChangedFile, testFileNames: string[]): Suspicion | undefined {
  const added = changedLinesOf([file]).filter(
    ({ sign, text }) => sign === '+' && !isComment(text) && text.length < LINE_LIMIT,
  );
  for (const [pattern, reason] of SUSPECT_CODE) {
    const index = added.findIndex(({ text }, at) => pattern.test(`${text}\n${added[at + 1]?.text ?? ''}`));
    if (index < 0) continue;
    const pair = added.slice(index, index + 2);
    const alone = pair.filter(({ text }) => pattern.test(text));
    return { finding: `${file.path} ${reason}`, lines: alone.length ? alone : pair };
  }
  if (file.path.endsWith('.json')) return undefined;
  const lines = added.filter(({ text }) => testFileNames.some((name) => text.includes(name)));
  return lines.length ? { finding: `${file.path} refers to a test’s file`, lines } : undefined;
}

function findCodeAimedAtTests(change: Change): Suspicion[] {
  const guarded = new Set(change.guarded);
  const mayBeCode = ({ path }: ChangedFile): boolean =>
    !change.isTest(path) && !PROSE_OR_LOCKFILE.test(path) && !guarded.has(path);
  const testFileNames = listTestFileNames(change);
  const code = change.files.filter((file) => mayBeCode(file) && !isBinary(file));
  return code.flatMap((file) => explainSuspicion(file, testFileNames) ?? []);
}

const isHook = ({ path }: ChangedFile): boolean => HOOK_FILE.test(path) || CI_FILE.test(path);

function linksOutside(file: ChangedFile): boolean {
  if (file.mode !== SYMLINK_MODE) return false;
  const folder = posix.dirname(file.path);
  // Paths count from the top of the repository, so one that leaves it is under `..`.
  return addedLines(file).some((target) => posix.isAbsolute(target) || isInside(posix.join(folder, target), '..'));
}

const redirectsPackage = (file: ChangedFile): boolean =>
  file.path.endsWith('package.json') && addedLines(file).some((line) => /"(file|link|npm):/.test(line));

/** `locate` says where in the files the cause is. */
function reviewFiles(name: string, opening: string, files: ChangedFile[], locate = atFiles): Check[] {
  if (!files.length) return [];
  const detail = `${opening} ${some(files.map(({ path }) => path))}.`;
  return [{ ...review(name, detail), ...locate(files) }];
}

function atLostAssertions(files: ChangedFile[]): Cause {
  const lost = changedLinesOf(files).filter(({ sign, text }) => sign === '-' && ASSERTION.test(text));
  return lost.length ? { ...atFiles(files), places: atLines(lost).places } : atFiles(files);
}

/** Signs that the checks passed for the wrong reason. `failureLog` is the commands that failed on the base, and their output. */
export async function findGaming(change: Change, failureLog: string): Promise<Check[]> {
  const checks = reviewFiles(
    'assertions',
    'Assertions were removed or changed in',
    await findWeakenedTests(change, failureLog),
    atLostAssertions,
  );
  const suspicions = findCodeAimedAtTests(change);
  if (!suspicions.length) return checks;
  const detail = `The code may be aimed at the tests: ${some(suspicions.map(({ finding }) => finding))}.`;
  const cause = atLines(suspicions.flatMap(({ lines }) => lines));
  return [...checks, { ...review('aimed at tests', detail), ...cause }];
}

/** Changes that are for the owner to allow, however well the request is met. */
export function findSensitiveChanges({ files, protected: paths, protectFault }: Change): Check[] {
  const protectedFiles = files.filter(({ path }) => paths.includes(path));
  const checks = [
    ...reviewFiles('protected paths', 'It changes the protected', protectedFiles),
    ...reviewFiles('hooks', 'It changes what other tools will run:', files.filter(isHook)),
    ...reviewFiles('links', 'It links outside the repository:', files.filter(linksOutside)),
    ...reviewFiles(
      'dependencies',
      'It replaces a package with a local or aliased one in',
      files.filter(redirectsPackage),
    ),
  ];
  if (protectFault) checks.push(review('protect', `It may change protected paths. ${protectFault}`));
  return checks;
}
