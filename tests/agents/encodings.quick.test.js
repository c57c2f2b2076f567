import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { FileTools } from '../../agents/capabilities/coding-agents/builtin/host/files.ts';
import { createFiles } from '../../agents/capabilities/files.ts';
import { UserDocument } from '../../agents/config/document.ts';
import { readFile } from '../../executors/research/documents.ts';
import { savePage } from '../../executors/research/web/pages.ts';
import { decodeMarkup, decodeText } from '../../schemas/text.ts';
import { scratch, writeFiles } from '../support/home.js';
import { SEED } from '../support/sampling.js';

/** One byte for each character. */
const raw = (text) => Buffer.from(text, 'latin1');
const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');
const withStrayByte = (text) => Buffer.concat([Buffer.from(text), raw('\xff')]);
const ASCII = 'Plain words.\n'.repeat(10_000);
const YES_IN_1251 = '\xe4\xe0';

function savedText(page) {
  const url = 'https://example.com/';
  return savePage(url, { web: { get: async () => ({ ...page, url }) }, artifacts: { save: (_, text) => text } });
}

function readSource(name, bytes) {
  const folder = writeFiles(scratch(), { [name]: bytes });
  return readFile(join(folder, name), { files: createFiles([folder], []), secrets: { mask: (text) => text } });
}

test.each([
  ['Windows-1252', 'a.txt', raw('30 days \x96 it\x92s \x805\r\n'), '30 days – it’s €5\n'],
  ['short Windows-1252', 'a.txt', raw('\xe9t\xe9'), 'été'],
  ['Windows-1252 that is partly valid UTF-8', 'a.txt', raw('\xab\xa0caf\xe9\xa0\xbb'), '«\u00a0café\u00a0»'],
  ['Windows-1252 after much ASCII', 'a.txt', raw(`${ASCII}\x80`), '€'],
  ['Windows-1252 that speaks of a meta', 'a.md', raw('Write <meta charset="koi8-r"> \x96 caf\xe9'), '– café'],
  ['UTF-8 after much ASCII', 'a.txt', Buffer.from(`${ASCII}café`), 'café'],
  ['UTF-8 with a stray byte', 'a.txt', withStrayByte('café '), 'café \ufffd'],
  ['UTF-8 with colours', 'a.log', Buffer.from('\x1b[1mcafé'), 'café'],
  ['UTF-16LE', 'a.txt', utf16('café 日本'), 'café 日本'],
  ['UTF-16BE', 'a.txt', utf16('café 日本').swap16(), 'café 日本'],
  ['HTML with a meta', 'a.html', raw(`<meta charset="windows-1251"><p>${YES_IN_1251}`), 'да'],
  ['HTML saved again as UTF-8', 'a.html', Buffer.from('<meta charset="windows-1251"><p>да'), 'да'],
  ['HTML saved again as Windows-1252', 'a.html', raw('<meta charset="utf-8"><p>caf\xe9'), 'café'],
  ['XML with a declaration', 'a.xml', raw(`<?xml version="1.0" encoding="cp1251"?><a>${YES_IN_1251}</a>`), 'да'],
])('a source in %s is read as written', async (_, name, bytes, expected) => {
  expect((await readSource(name, bytes)).document.text.slice(-60)).toContain(expected);
});

test('a binary source is skipped, and UTF-16 without its mark is read', async () => {
  expect(await readSource('a.png', raw('\x89PNG\r\n\x1a\n\0\0\0\rIHDR'))).toMatchObject({ isBinary: true });
  for (const bytes of [Buffer.from('Été 日本', 'utf16le'), Buffer.from('Été 日本', 'utf16le').swap16()])
    expect((await readSource('a.txt', bytes)).document.text).toBe('Été 日本');
});

test.each([
  ['text/plain; charset="windows-1251"', raw(YES_IN_1251), 'да'],
  ['text/html; charset=windows-1251', raw(`<meta charset="koi8-r">${YES_IN_1251}`), 'да'],
  ['text/html; charset=nonsense', raw(`<meta charset="windows-1251">${YES_IN_1251}`), 'да'],
  ['text/html', raw(`<!-- <meta charset="koi8-r"> ${' '.repeat(1500)}--><meta charset=cp1251>${YES_IN_1251}`), 'да'],
  ['text/html; charset=windows-1251', utf16('да'), 'да'],
  ['text/html; charset=iso-8859-1', raw('it\x92s'), 'it’s'],
  ['text/html; charset=iso-8859-1', Buffer.from('it’s'), 'it’s'],
  ['text/html; charset=shift_jis', raw('\x93\xfa\x96\x7b'), '日本'],
  ['text/html; charset=iso-2022-jp', raw('\x1b$BF|K\\\x1b(B'), '日本'],
  ['text/html; charset=utf-16le', Buffer.from('words', 'utf16le'), 'words'],
  ['text/html', raw('\x805'), '€5'],
])('a page sent as %s is saved as written (%#)', async (contentType, bytes, expected) => {
  expect(await savedText({ contentType, bytes })).toContain(expected);
});

test('a page in UTF-16 with neither mark nor charset is read', async () => {
  const page = { contentType: 'text/html', bytes: Buffer.from('<p>words', 'utf16le') };
  expect(await savedText(page)).toContain('words');
});

test('valid UTF-8 is never read as anything else', () => {
  const readsBack = (characters) => {
    const text = `<meta charset="windows-1251">é${characters.replaceAll('\r', '')}`;
    expect(decodeText(Buffer.from(text))).toBe(text);
    expect(decodeMarkup(Buffer.from(text), 'shift_jis')).toBe(text);
  };
  fc.assert(fc.property(fc.string({ unit: 'binary' }), readsBack), { seed: SEED });
});

test('a file that people write is read in Windows-1252, and refused with its line when it is not text', () => {
  const textOf = (bytes) => new UserDocument('a.yaml', bytes, 'bad_config').text;
  expect(textOf(raw('a: \x805'))).toBe('a: €5');
  expect(textOf(Buffer.from('a: \ufffd'))).toBe('a: \ufffd');
  expect(() => textOf(withStrayByte('a: été\nb: '))).toThrow(/a.yaml:2: .*not UTF-8/);
  expect(() => textOf(Buffer.from('語: 1', 'utf16le'))).toThrow(/a.yaml:1: .*byte-order mark/);
});

describe('the edit tool', () => {
  async function edited(bytes, old, replacement) {
    const folder = writeFiles(scratch(), { 'a.txt': bytes });
    await new FileTools({ cwd: folder, write: folder, forbidden: [] }).edit('a.txt', old, replacement);
    return readFileSync(join(folder, 'a.txt'));
  }

  test.each([
    ['UTF-8 with a mark', (text) => Buffer.from(`\ufeff${text}`)],
    ['UTF-8 with a stray byte', withStrayByte],
    ['Windows-1252', (text) => raw(text.replace('€', '\x80'))],
    ['UTF-16LE', utf16],
    ['UTF-16BE', (text) => utf16(text).swap16()],
    ['CRLF', (text) => Buffer.from(text.replaceAll('\n', '\r\n'))],
  ])('changes only the named text in %s', async (_, save) => {
    expect(await edited(save('à\ncafé\n1\nü'), 'café\n1', '€\n2')).toEqual(save('à\n€\n2\nü'));
  });

  test('keeps mixed line ends', async () => {
    expect(String(await edited('a\r\nb\nc\r\n', 'b\nc', 'x\ny'))).toBe('a\r\nx\ny\r\n');
  });

  test('does not match across the halves of UTF-16 characters', async () => {
    expect(await edited(utf16('\u6120\u4e00a'), 'a', 'b')).toEqual(utf16('\u6120\u4e00b'));
  });

  test.each([
    ['a a', 'a', 'b', '2 times'],
    ['a', 'b', 'c', '0 times'],
    ['ab', '', 'c', 'is empty'],
    [raw('caf\xe9'), 'café', '日本', 'windows-1252'],
  ])('refuses in %j to replace %j with %j', async (bytes, old, replacement, message) => {
    await expect(edited(bytes, old, replacement)).rejects.toThrow(message);
  });
});
