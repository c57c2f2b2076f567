import { expect, test } from 'vitest';
import { needsProof } from '../../../executors/code/request-kind.ts';

const needs = (request) => ['code', 'other files', 'words or tests'].map((reach) => needsProof(request, reach));

test.each([
  'fix the crash on empty input',
  'Please add CSV export',
  'feat(parser): trailing commas',
  'count() should accept thousands separators',
  'make the failing date test pass',
  'Add a --config option',
  'Update twice to reject negative numbers',
  'Implement retries, with docs',
])('"%s" needs a test, whatever the diff is', (request) => {
  expect(needs(request)).toEqual([true, true, true]);
});

test.each([
  'docs: add a section on retries',
  'chore(deps): bump left-pad',
  'Refactor the parser',
  'rename is_empty to empty',
  'fix a typo',
  'parser: cover the empty case',
  'fix the lint error',
  'release 1.0.1',
  'Simplify the loop\n\nThis should fix nothing, and must not crash.',
])('"%s" needs none', (request) => {
  expect(needs(request)).toEqual([false, false, false]);
});

test.each([
  'write a README',
  'add tests for the parser',
  'fix the version number',
  'improve the message of a failing test',
  'refactor the parser and fix the crash',
  'Delete expired sessions at login',
])('"%s" needs one only if code changes', (request) => {
  expect(needs(request)).toEqual([true, false, false]);
});

test.each([
  'put the minus before the currency sign',
  'Make sum accept strings',
  'sum(1, "2") returns "12" instead of 3',
  'Behebe den Absturz bei leerer Eingabe',
])('"%s" may be met by settings with no test, but not by a note', (request) => {
  expect(needs(request)).toEqual([true, false, true]);
});
