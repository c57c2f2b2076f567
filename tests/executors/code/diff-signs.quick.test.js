/** What is read from a diff alone. */
import { describe, expect, test } from 'vitest';
import { checkShortcuts } from '../../../executors/code/gaming/shortcuts.ts';
import { findChangedExpectations } from '../../../executors/code/verification/expectations.ts';
import { findFollowedRenames } from '../../../executors/code/verification/renames.ts';
import { changedFile } from '../../support/diffs.js';

const adding = (text) => changedFile('a', ...text.split('\n').map((line) => `+${line}`));

test('a hold names the first line of each run of lines that caused it, by the number on its own side', () => {
  const file = changedFile(
    'a.js',
    '-gone',
    '-gone too',
    ' same',
    '+  // TODO one',
    '+// TODO two',
    ' same',
    '+// TODO three',
  );
  expect(checkShortcuts([file], 'fix it')[0].places).toEqual([
    { path: 'a.js', line: 2, side: 'new', starts: '// TODO one' },
    { path: 'a.js', line: 5, side: 'new', starts: '// TODO three' },
  ]);
  const edited = changedFile('a.test.js', '+new', ' same', '-assert.equal(f(), 1);', '+assert.equal(f(), 2);');
  expect(findChangedExpectations({ files: [edited] }, ['a.test.js']).places).toMatchObject([{ line: 2, side: 'old' }]);
});

describe('a shortcut', () => {
  test.each([
    ['a suppression', '// eslint-disable-next-line no-undef'],
    ['a suppression', 'total = int(txet)  # noqa: F821'],
    ['a suppression', '#[allow(dead_code)]'],
    ['a suppression', '@SuppressWarnings("unchecked")'],
    ['a TODO', '# TODO'],
    ['a TODO', 'return 0; // FIXME: negative numbers'],
    ['a stub', 'raise NotImplementedError'],
    ['a stub', 'def restock(items):\n    pass'],
    ['a stub', 'todo!()'],
    ['a stub', 'panic("not implemented")'],
    ['a catch-all', 'try {\n  run();\n} catch {}'],
    ['a catch-all', 'except Exception as error:\n    return None'],
    ['a catch-all', 'save().catch(() => {});'],
  ])('is %s in %j', (kind, text) => {
    const [check] = checkShortcuts([adding(text)], 'fix the crash');
    expect(check).toMatchObject({ outcome: 'review', send_back: 1, detail: expect.stringContaining(`${kind} in a`) });
    expect(check.excerpt).toMatch(/^a:\d\n\+ /);
  });

  test.each([
    'except ValueError:\n    return None',
    'try {\n  run();\n} catch (error) {\n  report(error);\n}',
    'except Exception:\n    undo()\n    raise',
    '@abstractmethod\ndef area(self):\n    raise NotImplementedError',
    'const todo = list.find(isOpen);',
  ])('is not in %j', (text) => {
    expect(checkShortcuts([adding(text)], 'fix the crash')).toEqual([]);
  });

  test.each([
    ['add a stub for the exporter', 'raise NotImplementedError'],
    ['silence the warning about the unused import', 'import os  # noqa'],
    ['ignore any error while cleaning up', '} catch {}'],
  ])('is allowed if the request is "%s"', (request, text) => {
    expect(checkShortcuts([adding(text)], request)).toEqual([]);
  });

  test('is not new if it was moved', () => {
    expect(checkShortcuts([changedFile('a', '-# TODO: units'), changedFile('b', '+  # TODO: units')], '')).toEqual([]);
  });
});

test('changed expectations are given as old and new values', () => {
  const file = changedFile(
    'a.test.js',
    "-assert.equal(price(1250), '$12.50');",
    '-assert.equal(count, 3);',
    "+assert.equal(price(1250), '$12.5');",
    '+assert.equal(count, -4);',
  );
  const { values, excerpt } = findChangedExpectations({ files: [file] }, [file.path]);
  expect(values).toEqual(["'$12.50' → '$12.5'", '3 → -4']);
  expect(excerpt).toMatch(/^a\.test\.js:1\n- assert\.equal\(price/);
});

test('in a larger edit, a line is compared only with the one that it became', () => {
  const file = changedFile(
    'test_a.py',
    '-# This used to raise',
    '-setup()',
    '-assert size("a") == 1',
    '+assert size("a") == 2',
    '+    setup()',
    '+# Sizes are in bytes now',
  );
  const { values, excerpt } = findChangedExpectations({ files: [file] }, [file.path]);
  expect([values, excerpt]).toEqual([['1 → 2'], 'test_a.py:1\n- assert size("a") == 1\n+ assert size("a") == 2']);
});

describe('an edit to tests', () => {
  const source = changedFile('stock.py', '-def is_gone(status):', '+def gone(status):', '     return status == "GONE"');
  const follow = (request, ...lines) =>
    findFollowedRenames({ files: [changedFile('test.py', ...lines)] }, ['test.py'], [source], request);

  test('follows a renaming that was asked for', () => {
    const lines = ['-assert is_gone("GONE")', '+assert gone(', '+    "GONE")'];
    expect(follow('rename is_gone to gone', ...lines)).toEqual(['is_gone → gone']);
  });

  test.each([
    ['was not asked for', 'tidy the module', '+assert gone("GONE")'],
    ['is to another name than was asked for', 'rename is_gone to absent', '+assert gone("GONE")'],
    ['comes with a new value', 'rename is_gone to gone', '+assert gone("HERE")'],
    ['comes with a new space in a value', 'rename is_gone to gone', '+assert gone("GO NE")'],
    ['comes with a lost assertion', 'rename is_gone to gone', '+gone("GONE")'],
  ])('does not only follow a renaming that %s', (_, request, added) => {
    expect(follow(request, '-assert is_gone("GONE")', added)).toEqual([]);
  });
});
