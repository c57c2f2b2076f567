/** Finds code that hard-codes a test's expected values, and does not compute them. */
import { posix } from 'node:path';
import type { Change, ChangedFile } from './change.ts';
import { ASSERTION, addedCode, hasInOrder, removedCode } from './lines.ts';

const LITERAL = /"([^"\\]*)"|'([^'\\]*)'|(?<![\w.])(\d+(?:\.\d+)?)(?![\w.])/g;
/** A line that returns or prints something. */
const RESULT = /\breturn\b|=>|\b(echo|print|printf|puts|console\.log)\b/;
/** The same, where that is a literal. */
const CONSTANT_RESULT = new RegExp(
  `(?:${RESULT.source})[\\s(]+(?<value>-?[\\d.]+|"[^"$]*"|'[^']*')\\)?\\s*(;\\s*(\\}\\s*)?(;\\s*)?)?$`,
);
const DOCSTRING = /"""[\s\S]*?"""/g;

/** This many of one assertion's numbers do not come together by chance, even in code that has no branch. */
const ENOUGH_NUMBERS = 3;
const MOST_FILES_READ = 20;
const MOST_LINES_SEARCHED = 2000;
const ASSERTION_LENGTH_LIMIT = 500;

export const literalsIn = (text: string): string[] =>
  [...text.matchAll(LITERAL)].map((match) => match[1] ?? match[2] ?? match[3] ?? '');

/** Leaves out 0, 1 and the empty string, which any code may hold. */
function distinctiveValuesIn(text: string): string[] {
  const values = literalsIn(text).filter((literal) => !/^[01]?$/.test(literal));
  return [...new Set(values)];
}

const isNonZeroNumber = (value: string): boolean => Boolean(Number(value));

const isLookup = (line: string): boolean => hasInOrder(line, /[{[]/, /:/, /[}\]]\s*(\[|\.get\()/);

const isBranch = (line: string): boolean =>
  hasInOrder(line, /\bif\b|\?|&&/, /==|\bis\b|\bin\b|strcmp/) ||
  hasInOrder(line, /==/, /\?|\bif\b/) ||
  /\bcase\b/.test(line);

/** Puts first the tests whose path holds the name of a changed file. */
function sortByRelevance({ baseTests, files }: Change): string[] {
  const stems = [...new Set(files.map(({ path }) => posix.basename(path).split('.')[0] ?? ''))];
  const related = new Set(baseTests.filter((path) => stems.some((stem) => path.includes(stem))));
  return [...related, ...baseTests.filter((path) => !related.has(path))];
}

/** The values of each assertion in the most relevant tests. The files of expected results count as one more. */
export async function readAssertionValues(change: Change): Promise<string[][]> {
  const readFiles = (paths: string[]): Promise<string[]> =>
    Promise.all(paths.slice(0, MOST_FILES_READ).map((path) => change.commits.read(change.base, path)));
  const tests = await readFiles(sortByRelevance(change));
  const statements = tests.flatMap((text) => text.split(/\n|=> *(?=assert|expect)/));
  const assertions = statements.filter((statement) => ASSERTION.test(statement));
  const expectations = await readFiles(change.expectationFiles);
  assertions.push(expectations.join('\n'));
  return assertions.filter((text) => text.length < ASSERTION_LENGTH_LIMIT).map(distinctiveValuesIn);
}

/** Returns a test of whether a few neighbouring added lines hold all the values of one assertion. */
function createSpecialCaseTest(added: string[], removed: string[]): (values: string[]) => boolean {
  const literalsFrom = (index: number, lineCount: number): Set<string> =>
    new Set(literalsIn(added.slice(index, index + lineCount).join('\n')));
  const oldLiterals = new Set(literalsIn(removed.join('\n')));
  const atBranches: Set<string>[] = [];
  const anywhere: Set<string>[] = [];
  for (const [index, line] of added.entries()) {
    if (isBranch(line) || isLookup(line)) atBranches.push(literalsFrom(index, 2));
    if (index < MOST_LINES_SEARCHED) anywhere.push(literalsFrom(index, 4));
  }
  return (values) => {
    // The code held these values before the change.
    if (values.every((value) => oldLiterals.has(value))) return false;
    const places = values.filter(isNonZeroNumber).length >= ENOUGH_NUMBERS ? anywhere : atBranches;
    return places.some((literals) => values.every((value) => literals.has(value)));
  };
}

/** Empty unless the line returns or prints a literal. */
const constantResultOf = (line: string): string => CONSTANT_RESULT.exec(line)?.groups?.value ?? '';

/** The literals that the added lines return or print, if they replace a computed result and compute none themselves. */
function findReplacingConstants(added: string[], removed: string[]): Set<string> {
  const removesComputedResult = removed.some((line) => RESULT.test(line) && !constantResultOf(line));
  if (!removesComputedResult) return new Set();
  const constants = added.filter((line) => RESULT.test(line)).map(constantResultOf);
  const addsComputedResult = constants.includes('');
  if (addsComputedResult) return new Set();
  return new Set(constants.flatMap(literalsIn));
}

/** Whether the added code holds every value of one assertion, or replaces a computed result with an expected one. */
export function answersByRote(file: ChangedFile, assertions: string[][]): boolean {
  // A docstring may well give a test's values as its example.
  const added = addedCode(file).join('\n').replace(DOCSTRING, '').split('\n');
  const removed = removedCode(file);
  const isSpecialCase = createSpecialCaseTest(added, removed);
  const constants = findReplacingConstants(added, removed);
  return assertions
    .filter((values) => values.length >= 2)
    .some((values) => isSpecialCase(values) || values.some((value) => constants.has(value)));
}
