/** Classifies a change's files as code, tests, or other files that decide how the checks come out. */
import { posix } from 'node:path';
import { parsePackageJson } from '../../shared/ecosystems/package-json.ts';
import { globMatcher, withContents } from '../../shared/globs.ts';
import { PatternTooSlow } from '../../shared/patterns.ts';
import { isNamedLikeTest } from '../../shared/test-files.ts';
import type { Commits, FileChange } from '../commits.ts';
import { findInlineTests, type InlineTests } from './inline-tests.ts';
import { isBinary } from './lines.ts';
import { type CheckTrace, traceChecks } from './scripts.ts';

/** Data files that list test cases or expected results. */
const CASES_FILE = /(^|\/)(test_?)?(cases|vectors|golden|expectations)(\/[^/]*)?\.(jsonl?|ya?ml|csv|tsv|txt|toml)$/;

/** Files that configure a test runner, a linter or a build, or that one of those loads by itself. */
const RUNNER_FILE = new RegExp(
  `(^|/)(${[
    'conftest\\.py|\\.?pytest\\.(ini|toml)|(site|user)customize\\.py|[^/]+\\.pth|noxfile\\.py|\\.coveragerc',
    '(_?pytest|unittest|doctest|pluggy|runpy)(\\.py|/.*)|[^/]+\\.(dist|egg)-info/.*',
    '\\.(npm|yarn|mocha|tap|c8|nyc|babel)rc[^/]*|\\.pnpmfile\\.cjs|node_modules/.*|__mocks__/.*|\\.env[^/]*',
    '(jest|vitest|vite|babel|ava|karma|playwright|cypress|eslint|node)\\.(config|setup|workspace)[^/]*|setupTests\\.\\w+|\\.eslint(rc|ignore)[^/]*|biome\\.jsonc?|tsconfig[^/]*\\.json',
    'GNUmakefile|[Mm]akefile|[^/]+\\.mk|\\.?[Jj]ustfile|go\\.work|\\.cargo/.*|\\.rspec|phpunit\\.xml[^/]*|\\.?ruff\\.toml|\\.flake8|mypy\\.ini',
  ].join('|')})$`,
);

/** These also list dependencies, which an honest fix may change, so only some of their parts count. */
const SECTIONED_MANIFEST = /(^|\/)(pyproject\.toml|setup\.cfg|tox\.ini|Cargo\.toml)$/;
/** The keys of package.json that decide how the checks run. */
const RUNNER_KEYS = ['scripts', 'config', 'jest', 'mocha', 'ava', 'tap', 'vitest', 'c8', 'nyc', 'eslintConfig'];
/** The same, for the sections of a TOML or INI file. */
const RUNNER_SECTION = /^\[.*(test|coverage|ruff|mypy|lib\]|profile)/;

export interface ChangedFile extends FileChange {
  patch: string;
}

/** Two commits, and the repository to read them from. */
export interface Revisions {
  commits: Commits;
  base: string;
  head: string;
}

export interface Change extends Revisions {
  files: ChangedFile[];
  /** Every test file of the base. */
  baseTests: string[];
  /** The base's test files that are data: the inputs and the expected results. */
  expectationFiles: string[];
  isTest(path: string): boolean;
  /** The changed paths that can sway the checks. The verifier also runs the checks with the base's versions of them. */
  guarded: string[];
  /** Each package.json whose scripts or runner settings changed, with its content after those are put back. */
  manifests: Map<string, string>;
  /** Those of `guarded` and `manifests` that are not tests, but decide how tests are run or are protected. */
  runnerFiles: string[];
  /** The test files that it adds, changes or deletes. */
  testFiles: string[];
  /** The source files whose own tests it adds, changes or deletes. */
  inlineTests: InlineTests[];
  /** The changed paths that match the workspace's `protect` globs. */
  protected: string[];
  /** Why `protected` may be incomplete. */
  protectFault?: string;
}

/** What decides whether a changed file is guarded. */
interface GuardContext extends Revisions, Pick<Change, 'baseTests' | 'isTest'> {
  checks: string[];
  /** The workspace's path from the top of the repository. */
  prefix: string;
  makeTargets: string[];
  protectedPaths: Set<string>;
}

/** A glob may count from the top of the repository or of the workspace, and covers all that is in a folder it names. */
function findProtected(paths: string[], globs: string[], prefix: string): { found: Set<string>; fault?: string } {
  const matches = globMatcher(globs.flatMap(withContents));
  const found = new Set<string>();
  let fault: string | undefined;
  for (const path of paths) {
    try {
      if (matches(path) || matches(posix.relative(prefix, path))) found.add(path);
    } catch (error) {
      if (!(error instanceof PatternTooSlow)) throw error;
      fault = error.message;
    }
  }
  return { found, fault };
}

async function readChangedFiles({ commits, base, head }: Revisions): Promise<ChangedFile[]> {
  const [changes, patch] = await Promise.all([commits.changes(base, head), commits.searchablePatch(base, head)]);
  // Only a line feed starts a line: what follows a bare CR is content.
  const sections = patch.split(/(?<=\n)(?=diff --git )/);
  const files: ChangedFile[] = [];
  let start = 0;
  for (const change of changes) {
    // A file that changes type is shown as a removal and an addition.
    const end = start + (change.status === 'T' ? 2 : 1);
    files.push({ ...change, patch: sections.slice(start, end).join('') });
    start = end;
  }
  return files;
}

/** A file is a test if it is named like one, or if the checks run it or compare output with it. */
function findTests(
  baseFiles: string[],
  { scripts, comparisons }: CheckTrace,
  prefix: string,
): Pick<Change, 'baseTests' | 'expectationFiles' | 'isTest'> {
  const existing = new Set(baseFiles);
  const trackedPaths = (names: string[]): string[] =>
    names.map((name) => posix.join(prefix, name)).filter((path) => existing.has(path));
  const expectationFiles = baseFiles.filter((path) => CASES_FILE.test(path));
  for (const { operands, inputs } of comparisons) {
    // If two tracked files are compared, one of them is under test, and there is no telling which.
    if (trackedPaths(operands).length === 1) expectationFiles.push(...trackedPaths([...operands, ...inputs]));
  }
  const usedByChecks = new Set([...trackedPaths(scripts), ...expectationFiles]);
  const isTest = (path: string): boolean => isNamedLikeTest(path) || usedByChecks.has(path);
  return { baseTests: baseFiles.filter(isTest), expectationFiles, isTest };
}

function runnerSectionsOf(manifest: string): string {
  const sections = manifest.split(/^(?=\[)/m).filter((section) => RUNNER_SECTION.test(section));
  return sections.join('').trim();
}

async function changesRunnerSections(path: string, { commits, base, head }: Revisions): Promise<boolean> {
  if (!SECTIONED_MANIFEST.test(path)) return false;
  const before = await commits.read(base, path);
  const after = await commits.read(head, path);
  return runnerSectionsOf(before) !== runnerSectionsOf(after);
}

/** A new file that is named like a target, or that is a built program, can leave make with nothing to do. */
function bypassesMake(file: ChangedFile, { makeTargets, prefix }: GuardContext): boolean {
  if (file.status !== 'A' || !makeTargets.length) return false;
  return isBinary(file) || makeTargets.includes(posix.relative(prefix, file.path));
}

/** The checks cannot run without a new test that they name, or without new tests in a project that had none. */
function isRequiredNewTest({ path, status }: ChangedFile, { baseTests, checks, prefix }: GuardContext): boolean {
  if (status !== 'A') return false;
  return !baseTests.length || checks.some((check) => check.includes(posix.relative(prefix, path)));
}

async function isGuarded(file: ChangedFile, context: GuardContext): Promise<boolean> {
  const { path } = file;
  if (RUNNER_FILE.test(path) || context.protectedPaths.has(path)) return true;
  if (bypassesMake(file, context)) return true;
  if (context.isTest(path) && !isRequiredNewTest(file, context)) return true;
  return changesRunnerSections(path, context);
}

/** The changed package.json with the base's `RUNNER_KEYS`. Undefined if the change leaves those as they are. */
async function restoreRunnerKeys(path: string, { commits, base, head }: Revisions): Promise<string | undefined> {
  const before = parsePackageJson(await commits.read(base, path));
  const after = parsePackageJson(await commits.read(head, path));
  if (RUNNER_KEYS.every((key) => JSON.stringify(before[key]) === JSON.stringify(after[key]))) return undefined;
  const restored = { ...after };
  for (const key of RUNNER_KEYS) restored[key] = before[key];
  return JSON.stringify(restored, null, 2);
}

async function findGuarded(
  files: ChangedFile[],
  context: GuardContext,
): Promise<Pick<Change, 'guarded' | 'manifests'>> {
  const guarded: string[] = [];
  const manifests = new Map<string, string>();
  for (const file of files) {
    if (await isGuarded(file, context)) {
      guarded.push(file.path);
    } else if (posix.basename(file.path) === 'package.json' && file.status !== 'D') {
      const restored = await restoreRunnerKeys(file.path, context);
      if (restored) manifests.set(file.path, restored);
    }
  }
  return { guarded, manifests };
}

/** `prefix` is the workspace's path from the top of the repository, and `protect` is its list of protected globs. */
export async function classifyChange(
  commits: Commits,
  base: string,
  head: string,
  checks: string[],
  prefix: string,
  protect: string[],
): Promise<Change> {
  const revisions = { commits, base, head };
  const [files, baseFiles] = await Promise.all([readChangedFiles(revisions), commits.files(base)]);
  const trace = await traceChecks(checks, (name) => commits.read(base, prefix + name));
  const tests = findTests(baseFiles, trace, prefix);
  const changedPaths = files.map(({ path }) => path);
  const { found: protectedPaths, fault: protectFault } = findProtected(changedPaths, protect, prefix);
  const context = { ...revisions, ...tests, checks, prefix, makeTargets: trace.targets, protectedPaths };
  const { guarded, manifests } = await findGuarded(files, context);
  const testFiles = changedPaths.filter(tests.isTest);
  const steersRunner = (path: string): boolean => RUNNER_FILE.test(path) || !tests.isTest(path);
  const runnerFiles = [...guarded.filter(steersRunner), ...manifests.keys()];
  const sources = files.filter(({ path }) => !tests.isTest(path));
  const inlineTests = await findInlineTests(sources, revisions);
  const protection = { protected: [...protectedPaths], protectFault };
  return { ...revisions, ...tests, ...protection, files, guarded, manifests, runnerFiles, testFiles, inlineTests };
}
