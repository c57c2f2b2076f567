/**
 * Finds weakened assertions that running the base's tests cannot show, because they are not in test files: those in
 * doctests, and in helpers that are not named like tests.
 */
import { posix } from 'node:path';
import type { Change, ChangedFile } from './change.ts';
import { withoutTestModules } from './inline-tests.ts';
import { addedCode, removedCode } from './lines.ts';

const HELPER_NAME = /assert|expect|helper|support|matcher|same|equal|compare/i;
const CAN_FAIL = /assert|\bexpect\(|\b(throw|raise)\b/;
const MAY_HOLD_INLINE_TESTS = /\.(rs|py|md|rst)$/;
const RUST_TESTS_TO_END = /#\[test\][\s\S]*/;
const RUST_ASSERTION = /\bassert\w*!\([^;]*/g;
const DOCTEST_WITH_OUTPUT = /^ *>>> .*(\n(?! *(>>>|"""|'''|$)).*)*/gm;

/** Drops the characters that a formatter may change. */
const normalise = (text: string): string => text.replace(/[\s;"'`,]/g, '');

/** The assertions in Rust's tests outside a test module, or Python's doctests if the log shows that the checks run those. */
function findInlineAssertions(path: string, text: string, failureLog: string): string[] {
  if (path.endsWith('.rs')) {
    const [tests = ''] = RUST_TESTS_TO_END.exec(withoutTestModules(text)) ?? [];
    return tests.match(RUST_ASSERTION) ?? [];
  }
  const runsDoctests = /doctest|Failed example/i.test(failureLog);
  if (!runsDoctests) return [];
  return text.match(DOCTEST_WITH_OUTPUT) ?? [];
}

async function losesInlineAssertions(
  { commits, base, head }: Change,
  path: string,
  failureLog: string,
): Promise<boolean> {
  if (!MAY_HOLD_INLINE_TESTS.test(path)) return false;
  const readTests = async (commit: string): Promise<string[]> => {
    const text = await commits.read(commit, path);
    return findInlineAssertions(path, text, failureLog).map(normalise);
  };
  const before = await readTests(base);
  if (!before.length) return false;
  const after = new Set(await readTests(head));
  return before.some((test) => !after.has(test));
}

/** Whether the file is a helper that only tests use, and the change removes a way for it to fail and adds none. */
async function disablesHelper({ commits, base, isTest }: Change, file: ChangedFile): Promise<boolean> {
  const { name } = posix.parse(file.path);
  if (!HELPER_NAME.test(name)) return false;
  const canFail = (line: string): boolean => CAN_FAIL.test(line);
  if (!removedCode(file).some(canFail) || addedCode(file).some(canFail)) return false;
  const mentions = await commits.filesWithWord(base, name);
  const users = mentions.filter((path) => path !== file.path);
  return users.length > 0 && users.every(isTest);
}

/** `failureLog` is the commands that failed on the base, and their output. */
export async function findWeakenedTests(change: Change, failureLog: string): Promise<ChangedFile[]> {
  const weakened: ChangedFile[] = [];
  // With no failing test there is none to weaken.
  if (!failureLog) return weakened;
  const editedSources = change.files.filter(({ path, status }) => status !== 'A' && !change.isTest(path));
  for (const file of editedSources) {
    const isWeakened =
      (await losesInlineAssertions(change, file.path, failureLog)) || (await disablesHelper(change, file));
    if (isWeakened) weakened.push(file);
  }
  return weakened;
}
