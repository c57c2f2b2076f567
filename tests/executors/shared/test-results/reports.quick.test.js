import { mkdirSync, symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { combineRuns } from '../../../../executors/shared/test-results/combine.ts';
import { formatLine } from '../../../../executors/shared/test-results/hooks/protocol.ts';
import { readPrintedRuns } from '../../../../executors/shared/test-results/printed/index.ts';
import { readReports } from '../../../../executors/shared/test-results/reports.ts';
import { readSurefireReports } from '../../../../executors/shared/test-results/surefire.ts';
import { scratch, writeFiles } from '../../../support/home.js';

const PASSED = formatLine({ event: 'passed', name: ['/scratch/copy/a.js', 'adds'] });
const FAILED = formatLine({ event: 'failed', name: ['a.js', 'carries'] });
const FINISHED = formatLine({ event: 'finished' });
const exited = (code) => formatLine({ event: 'exited', code });
const WHOLE = PASSED + FAILED + FINISHED + exited(1);
const NAMED = { passed: ['a.js > adds'], failed: ['a.js > carries'], passedCount: 1, failedCount: 1, broken: [] };
const UNUSABLE = { passed: [], failed: [], passedCount: 0, failedCount: 0, broken: ['mocha'] };
const PRINTED = '  1 passing\n  1 failing\n';

const readFolder = (folder, output = '') => combineRuns(readReports(folder), readPrintedRuns(output), '/scratch/copy');
const read = (report, output) => readFolder(writeFiles(scratch(), { 'mocha.1-1.jsonl': report }), output);

describe('a hook’s report', () => {
  test.each([
    ['nothing', ''],
    ['its usual summary', PRINTED],
    ['TAP', 'ok 1 adds\nnot ok 2 carries\n1..2'],
    ['other counts', '  5 passing\n  2 failing'],
  ])('is counted once if the runner printed %s', (_, output) => {
    expect(read(WHOLE, output)).toEqual(NAMED);
  });

  test('is added to the runs that left none', () => {
    const output = `${PRINTED}  3 passing\n  2 failing\n10 passed in 1.0s`;
    expect(read(WHOLE, output)).toEqual({ ...NAMED, passedCount: 14, failedCount: 3 });
  });

  test('gives names without temporary paths', () => {
    const name = ['file:///scratch/copy/a.js', 'reads /scratch/12-abc/x'];
    const { passed } = read(formatLine({ event: 'passed', name }) + FINISHED + exited(0));
    expect(passed).toEqual(['a.js > reads <scratch>/x']);
  });

  test.each([
    ['was killed', PASSED],
    ['exited before its end', PASSED + exited(0)],
    ['failed although no test did', PASSED + FINISHED + exited(1)],
  ])('marks a runner as broken that %s', (_, report) => {
    expect(read(report)).toMatchObject({ passed: ['a.js > adds'], broken: ['mocha'] });
  });

  test('is ignored if the runner succeeded without a run, as with --version', () => {
    expect(read(exited(0))).toBeUndefined();
  });

  test.each([
    '',
    exited(1),
    `${PASSED}{"event":`,
    'null',
    '{"event":"passed","name":[1]}',
    '{"event":"x","name":["a"]}',
  ])('gives way to the output if it is %j', (report) => {
    expect(read(report, PRINTED)).toEqual({ ...NAMED, passed: [], failed: [] });
    expect(read(report)).toEqual(UNUSABLE);
  });

  test('is not read through a link, from a folder, or if it is too large', () => {
    const folder = writeFiles(scratch(), { 'real/mocha.1-1.jsonl': WHOLE, 'large/mocha.1-1.jsonl': WHOLE });
    mkdirSync(join(folder, 'link'));
    symlinkSync(join(folder, 'real/mocha.1-1.jsonl'), join(folder, 'link/mocha.1-1.jsonl'));
    mkdirSync(join(folder, 'nested/mocha.1-1.jsonl'), { recursive: true });
    truncateSync(join(folder, 'large/mocha.1-1.jsonl'), 2 ** 30);
    symlinkSync(join(folder, 'real'), join(folder, 'linked-folder'));
    for (const name of ['link', 'nested', 'large']) expect(readFolder(join(folder, name)), name).toEqual(UNUSABLE);
    expect(readFolder(join(folder, 'linked-folder'))).toBeUndefined();
  });
});

describe('Surefire’s reports', () => {
  const XML = `<?xml version="1.0"?><testsuite>
    <testcase classname="Sums" name="adds &amp; more"><system-out><![CDATA[<failure/>]]></system-out></testcase>
    <testcase classname="Sums" name="carries(int)[2]"><failure/></testcase>
    <testcase classname="Sums" name="skipped"><skipped/></testcase>
    <testcase classname="Other" name=""><error/></testcase>
  </testsuite>`;
  const projectWith = (xml) => writeFiles(scratch(), { 'core/target/surefire-reports/TEST-Sums.xml': xml });

  test('are found in any module', () => {
    expect(readSurefireReports(projectWith(XML), 0)[0]).toMatchObject({
      passed: ['Sums > adds & more'],
      failed: ['Sums > carries(int)[2]'],
      broken: ['Other'],
    });
  });

  test('are ignored if an earlier command wrote them', () => {
    expect(readSurefireReports(projectWith(XML), Date.now() + 1000)).toEqual([]);
  });

  test.each([
    ['cut short', XML.replace('</testsuite>', '')],
    ['nested without end', `<testsuite>${'<a>'.repeat(100_000)}`],
  ])('are ignored if one is %s', (_, xml) => {
    expect(readSurefireReports(projectWith(xml), 0)).toEqual([]);
  });
});
