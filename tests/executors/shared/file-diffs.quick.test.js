/** Reading patches that real git has made. */
import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { excerptOfPatch } from '../../../executors/code/patches.ts';
import { textOf } from '../../../executors/shared/bytes.ts';
import { readFileDiffs } from '../../../executors/shared/file-diffs.ts';
import { findRow, rowsOf } from '../../../scripts/dashboard/page/review/rows.ts';
import { git, scratch, writeFiles } from '../../support/home.js';
import { SEED } from '../../support/seed.js';

const LINES = Array.from({ length: 20 }, (_, index) => `line ${index + 1}\n`).join('');

/** The patch from these files to what `change` makes of them. `stage` may then edit the index. */
function patchFrom(files, change, { options = ['--text', '--find-copies'], stage } = {}) {
  const folder = writeFiles(scratch(), files);
  git(folder, 'init', '-q');
  git(folder, 'add', '-A');
  const before = git(folder, 'write-tree');
  change((name) => join(folder, name), folder);
  git(folder, 'add', '-A');
  stage?.(folder);
  const args = [
    '-c',
    'core.quotePath=false',
    'diff-tree',
    '-r',
    '--patch',
    ...options,
    before,
    git(folder, 'write-tree'),
  ];
  return execFileSync('git', args, { cwd: folder, env: { PATH: process.env.PATH }, maxBuffer: 2 ** 26 });
}

const filesFrom = (...args) => readFileDiffs(textOf(patchFrom(...args)));
const writing = (files) => (_, folder) => writeFiles(folder, files);

test('each kind of change to a file is named, with its counts', () => {
  const files = filesFrom(
    { moved: LINES, run: 'ls\n', gone: 'a\nb\n', source: LINES.toUpperCase(), turns: 'text\n' },
    (path, folder) => {
      fs.renameSync(path('moved'), path('moved here'));
      fs.chmodSync(path('run'), 0o755);
      fs.rmSync(path('gone'));
      fs.rmSync(path('turns'));
      fs.symlinkSync('run', path('turns'));
      const picture = Buffer.from([0x89, 0, 0xff]);
      writeFiles(folder, { copy: LINES.toUpperCase(), source: `${LINES.toUpperCase()}more\n`, empty: '', picture });
    },
    { stage: (folder) => git(folder, 'update-index', '--add', '--cacheinfo', `160000,${'1'.repeat(40)},module`) },
  );
  expect(files).toMatchObject([
    { path: 'copy', old_path: 'source', status: 'copied', hunks: [] },
    { path: 'empty', status: 'added', hunks: [] },
    { path: 'gone', status: 'deleted', added: 0, removed: 2 },
    { path: 'module', status: 'added', kind: 'submodule' },
    { path: 'moved here', old_path: 'moved', status: 'renamed' },
    { path: 'picture', kind: 'binary', hunks: [{ lines: ['+\\x89\0\\xff', '\\ No newline at end of file'] }] },
    { path: 'run', status: 'modified', old_mode: '100644', new_mode: '100755' },
    { path: 'source', status: 'modified', kind: 'text', added: 1, removed: 0 },
    { path: 'turns', status: 'deleted', kind: 'text' },
    { path: 'turns', status: 'added', kind: 'symlink' },
  ]);
});

test('any name and any lines come back as they were written', () => {
  const partOf = (...parts) =>
    fc.array(fc.constantFrom(...parts), { minLength: 1, maxLength: 4 }).map((each) => each.join(''));
  const name = partOf('a', ' ', ' b', '"', '\\', '\t', '\n', '\r', 'é', '日', '\u202e', '\u2028', '--', '@@');
  const line = partOf(
    '',
    '--',
    '++',
    '-- ',
    ' a/x',
    '@@ -1 +1 @@',
    'diff --git a/x b/x',
    '\\',
    '\r',
    '\0',
    'Binary files ',
  );
  const versions = fc.dictionary(name, fc.tuple(fc.array(line), fc.array(line)), { minKeys: 20, maxKeys: 20 });
  const check = (given) => {
    const side = (index) =>
      Object.entries(given).map(([path, each]) => [path, each[index].map((text) => `${text}\n`).join('')]);
    const files = filesFrom(Object.fromEntries(side(0)), writing(Object.fromEntries(side(1))), {
      options: ['--text', '-U99'],
    });
    const read = files.map((file) => {
      const textsOn = (field) => rowsOf(file).flatMap((row) => (row[field] ? [row.text] : []));
      return [file.path, [textsOn('oldLine'), textsOn('newLine')]];
    });
    const changed = Object.entries(given).filter(
      ([, [old, current]]) => JSON.stringify(old) !== JSON.stringify(current),
    );
    expect(new Map(read)).toEqual(new Map(changed));
  };
  fc.assert(fc.property(versions, check), { seed: SEED, numRuns: 8 });
});

test('a patch that ends inside a hunk is refused', () => {
  const patch = textOf(patchFrom({ a: '' }, writing({ a: LINES })));
  expect(() => readFileDiffs(patch.slice(0, patch.indexOf('+line 9')))).toThrow('line count');
});

test('code that .gitattributes calls binary is named in a request for approval', () => {
  const patch = patchFrom({ '.gitattributes': '*.js binary\n' }, writing({ 'a.js': 'run();\n' }), {
    options: ['--binary'],
  });
  expect(readFileDiffs(textOf(patch))).toMatchObject([{ path: 'a.js', kind: 'binary', hunks: null }]);
  expect(excerptOfPatch(patch, 'id')).toContain('only an encoded form of a.js');
});

test('rows have both numbers, mark the edited word, and are found after a rebase has moved them', () => {
  const [file] = filesFrom(
    { a: LINES },
    writing({ a: LINES.replace('line 1\n', '').replace('line 15', 'line fifteen') }),
  );
  const edited = rowsOf(file).filter(({ edit }) => edit);
  expect(edited).toEqual([
    { kind: 'remove', text: 'line 15', oldLine: 15, edit: [5, 7] },
    { kind: 'add', text: 'line fifteen', newLine: 14, edit: [5, 12] },
  ]);
  const rowAt = (place) => rowsOf(file)[findRow(file, { path: 'a', ...place })];
  expect(rowAt({ side: 'old', line: 15, starts: 'line 15' })).toBe(edited[0]);
  expect(rowAt({ side: 'new', line: 3, starts: 'line fifteen' })).toBe(edited[1]);
  expect(rowAt({ side: 'new', line: 14, starts: 'something else' })).toBeUndefined();
});
