import { expect, test } from 'vitest';
import { needsProof } from '../../../executors/code/request-kind.ts';

/** Whether it needs a test with a diff that changes the program's code, and with one that does not. */
const needs = (request) => [needsProof(request, true), needsProof(request, false)];

test.each([
  'fix the crash on empty input',
  'Please add CSV export',
  'feat(parser): trailing commas',
  'count() should accept thousands separators',
  'make the failing date test pass',
  'Implement retries, with docs',
])('"%s" needs a test, whatever the diff is', (request) => {
  expect(needs(request)).toEqual([true, true]);
});

test.each([
  'docs: add a section on retries',
  'chore(deps): bump left-pad',
  'Refactor the parser',
  'rename is_empty to empty',
  'fix a typo',
  'fix the lint error',
  'release 1.0.1',
  'Simplify the loop\n\nThis should fix nothing, and must not crash.',
])('"%s" needs none', (request) => {
  expect(needs(request)).toEqual([false, false]);
});

test.each([
  'write a README',
  'add tests for the parser',
  'put the minus before the currency sign',
  'Behebe den Absturz bei leerer Eingabe',
  'refactor the parser and fix the crash',
  '',
])('"%s" needs one only if code changes', (request) => {
  expect(needs(request)).toEqual([true, false]);
});
