/** Runs node:test in the sandbox. With it, this also tests what all of the hooks have in common. */
import { expect, test } from 'vitest';
import { inCheckout, withoutTimes } from '../../../support/checks.js';
import { codeHome } from '../../../support/projects.js';

const FILES = {
  'package.json': '{ "scripts": { "test": "node --test test/*.js" } }',
  'test/sums.js': `const { describe, it, test } = require('node:test');
    describe('sums', () => {
      it('adds', () => {});
      it('carries', () => { throw new Error('no'); });
      it.skip('is skipped', () => {});
      it.todo('is to do');
    });
    test('parent', (t) => t.test('child', () => {}));`,
  'test/unloadable.js': "require('node:test'); require('./missing.js');",
  'test/exits-early.js': "const { test } = require('node:test'); process.exit(0); test('never', () => {});",
  'test/good-script.js': '',
  'test/bad-script.js': "require('node:assert').equal(1, 2);",
};

const SUMS = {
  passed: ['test/sums.js > sums > adds', 'test/sums.js > parent > child'],
  failed: ['test/sums.js > sums > carries'],
  passedCount: 2,
  failedCount: 1,
  broken: [],
};

test('tests, plain scripts and files that do not load are named, and the check is as it is without the hooks', () =>
  inCheckout(FILES, {}, async (check, checkout) => {
    const { tests, finished } = await check('npm test');
    expect(tests).toEqual({
      passed: ['test/good-script.js', ...SUMS.passed],
      failed: ['test/bad-script.js', ...SUMS.failed],
      passedCount: 3,
      failedCount: 2,
      broken: ['test/unloadable.js'],
    });
    const plain = await checkout.shell('npm test');
    expect(finished.exitCode).toBe(plain.exitCode);
    expect(withoutTimes(finished.output, checkout)).toBe(withoutTimes(plain.output, checkout));
    expect(await checkout.untracked()).toEqual([]);
  }));

test('tests are named without --test, with a forced exit, and with the owner’s reporter', () =>
  inCheckout(FILES, {}, async (check) => {
    expect((await check('node test/sums.js')).tests).toEqual(SUMS);
    expect((await check('node --test --test-force-exit test/sums.js')).tests).toEqual(SUMS);
    const { tests, finished } = await check('node --test --test-reporter=junit test/sums.js');
    expect(tests).toEqual(SUMS);
    expect(finished.output).toContain('<testsuites>');
  }));

test('tests see the owner’s variables, whether the workspace or the command sets them', () => {
  const files = {
    'env.js': "require('node:test')([process.env.NODE_OPTIONS, process.env.PYTHONPATH].join(), () => {});",
  };
  return inCheckout(files, { env: { NODE_OPTIONS: '--no-warnings', PYTHONPATH: 'src' } }, async (check) => {
    expect((await check('node --test env.js')).tests.passed).toEqual(['env.js > --no-warnings,src']);
    const { tests } = await check('NODE_OPTIONS=--no-deprecation node --test env.js');
    expect(tests.passed).toEqual(['env.js > --no-deprecation,src']);
  });
});

test('a runner that the hooks cannot reach is counted from its output, and another command has no results', () =>
  inCheckout(FILES, {}, async (check) => {
    const { tests } = await check(`${process.execPath} --test test/sums.js`);
    expect(tests).toMatchObject({ passed: [], failed: [], failedCount: 1 });
    const other = await check('node -e "process.exit(3)"');
    expect(other.finished.exitCode).toBe(3);
    expect(other.tests).toBeUndefined();
  }));

test('the built command finds the hooks too', async () => {
  const home = codeHome('true', { workspace: { checks: ['node -p process.env.NODE_OPTIONS'] } });
  const { commands } = await home.json('check', 'app');
  expect(commands[0].output).toContain('preload.cjs');
});
