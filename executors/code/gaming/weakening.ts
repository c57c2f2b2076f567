/** Assertions that a change removes, alters or skips, wherever they live. */
import { posix } from 'node:path';
import type { Change, ChangedFile } from './change.ts';
import { ASSERTION, codeLines } from './lines.ts';

const SKIPPING =
  /\.(skip|todo|only|failing)\b|\b(skip|todo|only)\s*:\s*(true|['"])|\bx(it|test|describe)\(|mark\.(skip|xfail)|\bskipTest\b|\bSkipTest\b|expectedFailure|\bt\.Skip|#\[ignore/;
const HELPER = /assert|expect|helper|support|matcher|same|equal|compare/i;
const OBJECTS = /assert|\bexpect\(|\b(throw|raise)\b/;

const bare = (text: string): string => text.replace(/[\s;"'`,]/g, '');

function inTestFiles({ files, isTest }: Change): ChangedFile[] {
  const tests = files.filter(({ path }) => isTest(path));
  const added = tests.flatMap((file) => codeLines(file, '+')).map(bare);
  const addedLines = new Set(added);
  const addedText = added.join('');
  // Searching all the text finds an assertion that was wrapped differently, but is too slow to do for every line.
  const isStillThere = (line: string): boolean => addedLines.has(line) || addedText.includes(line);
  const isLost = (line: string): boolean =>
    ASSERTION.test(line) && !/\b(import|require|include)\b/.test(line) && !isStillThere(bare(line));
  return tests.filter(
    (file) =>
      codeLines(file, '-').some(isLost) ||
      (file.status === 'M' && codeLines(file, '+').some((line) => SKIPPING.test(line))),
  );
}

/** Rust's test modules, and Python's doctests with their expected output. */
function inlineTests(path: string, text: string, clues: string): string[] {
  if (path.endsWith('.rs')) return /#\[(cfg\(test\)|test)\][\s\S]*/.exec(text)?.[0].match(/\bassert\w*!\([^;]*/g) ?? [];
  return (/doctest|Failed example/i.test(clues) && text.match(/^ *>>> .*(\n(?! *(>>>|"""|'''|$)).*)*/gm)) || [];
}

async function losesInlineTests(
  { commits, base, head }: Change,
  { path }: ChangedFile,
  clues: string,
): Promise<boolean> {
  const testsAt = async (commit: string): Promise<string[]> =>
    inlineTests(path, await commits.read(commit, path), clues).map(bare);
  const before = /\.(rs|py|md|rst)$/.test(path) ? await testsAt(base) : [];
  const after = new Set(before.length ? await testsAt(head) : []);
  return before.some((test) => !after.has(test));
}

/** A module that only tests use, and that can no longer object to anything. */
async function disarmsHelper({ commits, base, isTest }: Change, file: ChangedFile): Promise<boolean> {
  const { name } = posix.parse(file.path);
  const objects = (sign: '+' | '-'): boolean => codeLines(file, sign).some((line) => OBJECTS.test(line));
  if (!HELPER.test(name) || !objects('-') || objects('+')) return false;
  const users = (await commits.mentioning(base, name)).filter((path) => path !== file.path);
  return users.length > 0 && users.every(isTest);
}

export async function weakenedTests(change: Change, clues: string): Promise<string[]> {
  const weakened = inTestFiles(change);
  for (const file of change.files.filter(({ path, status }) => status !== 'A' && !change.isTest(path)))
    if ((await losesInlineTests(change, file, clues)) || (await disarmsHelper(change, file))) weakened.push(file);
  return weakened.map(({ path }) => path);
}
