import { execFileSync } from 'node:child_process';
import { chmodSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { replaceAll, replaceOnce } from '../../../agents/capabilities/coding-agents/builtin/host/edit.ts';
import { FileTools } from '../../../agents/capabilities/coding-agents/builtin/host/files.ts';
import { decodeText } from '../../../schemas/text.ts';
import { scratch, writeFiles } from '../../support/home.js';
import { SEED } from '../../support/sampling.js';

/** One byte for each character. */
const raw = (text) => Buffer.from(text, 'latin1');

/** In each, `§` is saved as something that the encoding makes awkward. */
const SAVERS = {
  'UTF-8': (text) => Buffer.from(text.replaceAll('§', '語😀')),
  'UTF-8 with a mark and damage': (text) => raw(`\xef\xbb\xbf${text.replaceAll('§', '\xff\xe2\x82')}`),
  'Latin-1': (text) => raw(text.replaceAll('§', '\xe9\x81')),
  'UTF-16LE with half a character': (text) => Buffer.from(`\ufeff${text.replaceAll('§', '\ud800')}`, 'utf16le'),
  'UTF-16BE': (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
};

const line = fc.record({
  rest: fc.constantFrom('', ' §', ' § and §.', '\t'),
  end: fc.constantFrom('\n', '\r\n', '\r'),
});

test.each(Object.keys(SAVERS))('in %s, changing a word in lines as they were shown changes no other byte', (name) => {
  const save = SAVERS[name];
  const check = (lines, hasLastEnd, picks) => {
    const joined = lines.map(({ rest, end }, index) => `word${index}.${rest}${end}`).join('');
    const text = hasLastEnd ? joined : joined.replace(/\r?\n$|\r$/, '');
    const [first, changed, last] = picks.map((pick) => pick % lines.length).sort((a, b) => a - b);
    const change = (part) => part.replace(`word${changed}.`, 'other.');
    const shown = decodeText(save(text));
    const old = shown
      .split('\n')
      .slice(first, last + 1)
      .join('\n');
    expect(replaceOnce('a', save(text), old, change(old))).toEqual(save(change(text)));
    expect(replaceAll('a', save(text), change(shown))).toEqual(save(change(text)));
  };
  const picks = fc.array(fc.nat(), { minLength: 3, maxLength: 3 });
  fc.assert(fc.property(fc.array(line, { minLength: 1, maxLength: 8 }), fc.boolean(), picks, check), { seed: SEED });
});

test.each([
  ['a\r\nb\r\n', 'b', 'b\nc', 'a\r\nb\r\nc\r\n'],
  ['a 50%\r60%\n', 'a ', 'x\na ', 'x\na 50%\r60%\n'],
  ['a\r\nb', 'b', 'b\nc', 'a\r\nb\r\nc'],
  ['a\nb\r\nc\n', 'b', 'x\ny', 'a\nx\r\ny\r\nc\n'],
  ['a\r\nb\nc\r\nd\n', 'a\nb\nc\n', 'a\nc\n', 'a\r\nc\r\nd\n'],
  ['a\r\nb\r\n', '\nb', '', 'a\r\n'],
  ['a\r\nb\r\n', 'a\r\nb', 'x\r\ny', 'x\r\ny\r\n'],
  ['a', 'a', '$& $1', '$& $1'],
])('in %j, replacing %j with %j gives %j', (text, old, replacement, expected) => {
  expect(String(replaceOnce('a', Buffer.from(text), old, replacement))).toBe(expected);
});

test('an edit that cannot tell which damaged bytes it keeps is refused', () => {
  const bytes = raw('\xef\xbb\xbfa \xff b \xfe c');
  expect(() => replaceOnce('a', bytes, 'a \ufffd b \ufffd c', 'a \ufffd c')).toThrow('which bytes');
});

function toolsIn(files, longestRead = 1000) {
  const folder = writeFiles(scratch(), files);
  return { folder, tools: new FileTools({ cwd: folder, write: folder, forbidden: [], longestRead }) };
}

test('writing and editing keep a file’s mode, and go through a link that stays in the checkout', async () => {
  const { folder, tools } = toolsIn({ 'run.sh': 'echo one two\r\n' });
  chmodSync(join(folder, 'run.sh'), 0o751);
  symlinkSync('run.sh', join(folder, 'link'));
  await tools.write('run.sh', 'echo one\n');
  await tools.edit('link', 'one', '1');
  expect(readFileSync(join(folder, 'run.sh'), 'utf8')).toBe('echo 1\r\n');
  expect(statSync(join(folder, 'run.sh')).mode & 0o777).toBe(0o751);
});

test('a pipe and a link that leads out are refused, and nothing waits', async () => {
  const { folder, tools } = toolsIn({});
  const outside = writeFiles(scratch(), { 'a.txt': 'kept' });
  execFileSync('mkfifo', [join(folder, 'pipe')]);
  symlinkSync(join(outside, 'a.txt'), join(folder, 'link'));
  await expect(tools.read('pipe', 1)).rejects.toThrow('not a text file');
  await expect(tools.read('link', 1)).rejects.toThrow('out of bounds');
  for (const path of ['pipe', 'link'])
    await expect(tools.write(path, 'x')).rejects.toThrow('not a file of the checkout');
});

test('a long file is read in pages that say where the next starts, and leave no line out', async () => {
  const lines = Array.from({ length: 100 }, (_, index) => `line ${index + 1}`);
  const { tools } = toolsIn({ 'a.txt': `${lines.join('\n')}\n` }, 200);
  const read = [];
  for (let start = 1; start; ) {
    const page = await tools.read('a.txt', start);
    expect(page.length).toBeLessThan(300);
    read.push(...page.match(/(?<=\t).*/g));
    start = Number(/`start` (\d+)/.exec(page)?.[1]);
  }
  expect(read).toEqual(lines);
});
