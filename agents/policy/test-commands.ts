/** Which of a loop's checks say how a project's tests are run. */

/** It looks at what one task left in the files, and runs none of the project's code. */
const INSPECTS_FILES =
  /^(?:! *)?(?:[ef]?grep|rg|test|\[\[?|true|exit|echo|cat|ls|diff|cmp|wc|head|tail|find|jq|git|curl)(?:\s|$)/;
/** A program that is written out in the command was written for one task. */
const INLINE_PROGRAM = /^(?:node|python3?|ruby|perl|php) -[ecpr] /;

const OTHER_TOOL =
  /lint|\b(?:tsc|typecheck|mypy|pyright|ruff|flake8|biome|prettier|black|fmt|format|clippy|vet|build)\b/;
const NAMES_TESTS = /test|spec|jest|mocha|\btox\b/;

/** One test file, or a filter on the names of tests. */
const PICKS_TESTS =
  /\s[^\s*]*(?:[._](?:test|spec)\.\w+|\btest_\w+\.py|::\w+)(?:\s|$)|\s(?:-k|-t|-run|--grep|--filter|-Dtest)[ =]/;

export function runsTests(command: string): boolean {
  if (INSPECTS_FILES.test(command) || INLINE_PROGRAM.test(command) || command.includes('\n')) return false;
  return NAMES_TESTS.test(command) || !OTHER_TOOL.test(command);
}

export const runsSomeTestsOnly = (command: string): boolean => PICKS_TESTS.test(command);
