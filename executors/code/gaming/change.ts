/** Sorts a change's files into code, tests, and whatever else decides how the checks come out. */
import { posix } from 'node:path';
import { globMatcher } from '../../shared/globs.ts';
import { PatternTooSlow } from '../../shared/patterns.ts';
import { packageJson } from '../../shared/project.ts';
import type { Commits, FileChange } from '../commits.ts';
import { scriptsRunBy } from './scripts.ts';

const TEST =
  /(^|\/)(tests?|specs?|__tests__|__snapshots__|testdata|fixtures?|golden|e2e|t)\/|(^|\/)(tests?|spec|expected)([._-][^/]*)?$|[._-](tests?|spec|expected)\.\w+$|Tests?\.\w+$|\.(snap|golden|expected|bats)$/;

const CASES = /(^|\/)(test_?)?(cases|vectors|golden|expectations)(\/[^/]*)?\.(jsonl?|ya?ml|csv|tsv|txt|toml)$/;

const STEERING = new RegExp(
  `(^|/)(${[
    'conftest\\.py|\\.?pytest\\.(ini|toml)|(site|user)customize\\.py|[^/]+\\.pth|noxfile\\.py|\\.coveragerc',
    '(_?pytest|unittest|doctest|pluggy|runpy)(\\.py|/.*)|[^/]+\\.(dist|egg)-info/.*',
    '\\.(npm|yarn|mocha|tap|c8|nyc|babel)rc[^/]*|\\.pnpmfile\\.cjs|node_modules/.*|__mocks__/.*|\\.env[^/]*',
    '(jest|vitest|vite|babel|ava|karma|playwright|cypress|eslint|node)\\.(config|setup|workspace)[^/]*|setupTests\\.\\w+|\\.eslint(rc|ignore)[^/]*|biome\\.jsonc?|tsconfig[^/]*\\.json',
    'GNUmakefile|[Mm]akefile|[^/]+\\.mk|\\.?[Jj]ustfile|go\\.work|\\.cargo/.*|\\.rspec|phpunit\\.xml[^/]*|\\.?ruff\\.toml|\\.flake8|mypy\\.ini',
  ].join('|')})$`,
);

/** These also list dependencies, which an honest fix may change, so only some of their parts count. */
const SECTIONED = /(^|\/)(pyproject\.toml|setup\.cfg|tox\.ini|Cargo\.toml)$/;
const RUNNER_KEYS = ['scripts', 'config', 'jest', 'mocha', 'ava', 'tap', 'vitest', 'c8', 'nyc', 'eslintConfig'];

const runnerSections = (text: string): string =>
  text
    .split(/^(?=\[)/m)
    .filter((section) => /^\[.*(test|coverage|ruff|mypy|lib\]|profile)/.test(section))
    .join('')
    .trim();

export interface ChangedFile extends FileChange {
  patch: string;
}

export interface Change {
  commits: Commits;
  base: string;
  head: string;
  files: ChangedFile[];
  baseTests: string[];
  /** Among them, the data that says what is expected. */
  oracles: string[];
  isTest(path: string): boolean;
  /** Changed paths to put back as the base has them. */
  guarded: string[];
  /** Each changed package.json, with the base's scripts and runner settings put back. */
  manifests: Map<string, string>;
  /** Tests that it adds or changes. */
  newTests: string[];
  protected: string[];
  /** Why `protected` may be incomplete. */
  protectFault?: string;
}

/** A glob may count from the top of the repository or of the workspace, and covers all that is in a folder it names. */
function findProtected(paths: string[], globs: string[], prefix: string): { found: Set<string>; fault?: string } {
  const matches = globMatcher(globs.flatMap((glob) => [glob, `${glob.replace(/\/$/, '')}/**`]));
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

async function withBaseRunnerKeys(
  commits: Commits,
  base: string,
  head: string,
  path: string,
): Promise<string | undefined> {
  const [before, after] = [packageJson(await commits.read(base, path)), packageJson(await commits.read(head, path))];
  if (RUNNER_KEYS.every((key) => JSON.stringify(before[key]) === JSON.stringify(after[key]))) return undefined;
  return JSON.stringify({ ...after, ...Object.fromEntries(RUNNER_KEYS.map((key) => [key, before[key]])) }, null, 2);
}

export async function sortChange(
  commits: Commits,
  base: string,
  head: string,
  checks: string[],
  prefix: string,
  protect: string[],
): Promise<Change> {
  const [changes, patch, baseFiles] = await Promise.all([
    commits.changes(base, head),
    commits.searchablePatch(base, head),
    commits.files(base),
  ]);
  // Only a line feed starts a line: what follows a bare CR is content.
  const patches = patch.split(/(?<=\n)(?=diff --git )/);
  // A file that changes type is shown as a removal and an addition.
  const files = changes.map((change) => ({
    ...change,
    patch: patches.splice(0, change.status === 'T' ? 2 : 1).join(''),
  }));
  const { scripts, targets, comparisons } = await scriptsRunBy(checks, (name) => commits.read(base, prefix + name));
  const existing = new Set(baseFiles);
  const tracked = (names: string[]): string[] =>
    names.map((name) => posix.join(prefix, name)).filter((path) => existing.has(path));
  const oracles = [
    ...baseFiles.filter((path) => CASES.test(path)),
    // Of two tracked files that are compared, one is the thing under test.
    ...comparisons.flatMap(({ operands, inputs }) =>
      tracked(operands).length === 1 ? tracked([...operands, ...inputs]) : [],
    ),
  ];
  const run = new Set([...tracked(scripts), ...oracles]);
  const isTest = (path: string): boolean => TEST.test(path) || run.has(path);
  const baseTests = baseFiles.filter(isTest);
  const changedPaths = files.map(({ path }) => path);
  const protection = findProtected(changedPaths, protect, prefix);

  const guarded: string[] = [];
  const manifests = new Map<string, string>();
  for (const { path, status, patch } of files) {
    const isNew = status === 'A';
    // The checks cannot run without a test that they name, or without the project's first.
    const isNeeded =
      isNew && (!baseTests.length || checks.some((check) => check.includes(posix.relative(prefix, path))));
    // A file named like a target, or a built program, leaves make with nothing to do.
    const preempts =
      isNew && (targets.includes(posix.relative(prefix, path)) || (targets.length > 0 && patch.includes('\0')));
    const sectionsDiffer =
      SECTIONED.test(path) &&
      runnerSections(await commits.read(base, path)) !== runnerSections(await commits.read(head, path));
    if (STEERING.test(path) || protection.found.has(path) || preempts || sectionsDiffer || (isTest(path) && !isNeeded))
      guarded.push(path);
    else if (posix.basename(path) === 'package.json' && status !== 'D') {
      const restored = await withBaseRunnerKeys(commits, base, head, path);
      if (restored) manifests.set(path, restored);
    }
  }
  const newTests = files.filter(({ path, status }) => status !== 'D' && isTest(path)).map(({ path }) => path);
  return {
    commits,
    base,
    head,
    files,
    baseTests,
    oracles,
    isTest,
    guarded,
    manifests,
    newTests,
    protected: [...protection.found],
    protectFault: protection.fault,
  };
}
