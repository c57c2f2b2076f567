import { applyPatch } from 'diff';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyEdit } from '../../../executors/file/editing.ts';
import { patchOf } from '../../../executors/file/patch.ts';
import { SEED } from '../../support/seed.js';

const edited = (bytes, kind, text, path = 'list.md') =>
  applyEdit({ path, bytes: Buffer.from(bytes) }, { kind, text }).bytes;

const FORMS = {
  plain: (text) => Buffer.from(text),
  crlf: (text) => Buffer.from(text.replaceAll('\n', '\r\n')),
  cr: (text) => Buffer.from(text.replaceAll('\n', '\r')),
  bom: (text) => Buffer.from(`\ufeff${text}`),
  utf16le: (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le'),
  utf16be: (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
  latin1: (text) => Buffer.from(text, 'latin1'),
};

test.each(Object.entries(FORMS))('a file saved as %s stays so', (_, save) => {
  const before = save('# Café\n- thé\n\nEnd');
  expect(edited(before, 'append', 'crème\n')).toEqual(save('# Café\n- thé\n\nEnd\ncrème\n'));
  expect(edited(before, 'items', 'crème')).toEqual(save('# Café\n- thé\n- crème\n\nEnd'));
  expect(edited(before, 'paragraph', 'crème\n')).toEqual(save('# Café\n- thé\n\nEnd\n\ncrème\n'));
  expect(edited(before, 'replace', 'crème\n')).toEqual(save('crème\n'));
});

test.each([
  ['', '- a\n- b\n'],
  ['* x', '* x\n* a\n* b\n'],
  ['• x\n', '• x\n• a\n• b\n'],
  ['x\ny\n\n', 'x\ny\na\nb\n\n'],
  ['9) x\n   - sub\n', '9) x\n   - sub\n10) a\n11) b\n'],
  ['1. x\n1. y\n', '1. x\n1. y\n1. a\n1. b\n'],
  ['- [x] x\n\n## Done\n- [x] y\n', '- [x] x\n- [ ] a\n- [ ] b\n\n## Done\n- [x] y\n'],
  ['---\ntags:\n- t\n---\n# List\n', '---\ntags:\n- t\n---\n# List\n- a\n- b\n'],
  ['+ x\n\n* * *\n```\n- code\n```\n', '+ x\n+ a\n+ b\n\n* * *\n```\n- code\n```\n'],
])('items take the style of %j', (before, after) => {
  expect(edited(before, 'items', 'a\nb').toString()).toBe(after);
});

test('what cannot be written faithfully is refused with its cause', () => {
  expect(() => edited([0x89, 0x50, 0, 0, 1], 'replace', 'a')).toThrow('not plain text');
  expect(() => edited('{\\rtf1 a}', 'append', 'a')).toThrow('not plain text');
  expect(() => edited(FORMS.latin1('thé\n'), 'append', '牛乳')).toThrow('older encoding');
});

test('appending to any bytes keeps them all, or is refused', () => {
  const property = fc.property(fc.uint8Array({ min: 9 }), (bytes) => {
    let result;
    try {
      result = edited(bytes, 'append', 'x');
    } catch (error) {
      expect(error.outcome.code).toBe('not_text');
      return;
    }
    expect(result.subarray(0, bytes.length)).toEqual(Buffer.from(bytes));
    expect(result.length).toBeGreaterThan(bytes.length);
  });
  fc.assert(property, { seed: SEED });
});

test('the patch is the whole change, however large, and hides no character', () => {
  const lines = (word) => `same\n${Array.from({ length: 1500 }, (_, index) => `${word} ${index}\n`).join('')}`;
  const file = { path: 'a.md', bytes: Buffer.from(lines('old')) };
  expect(applyPatch(lines('old'), patchOf(file, Buffer.from(lines('new'))))).toBe(lines('new'));
  expect(patchOf({ path: 'a.md', bytes: null }, Buffer.from('a\u202eb\x1b\n'))).toContain('+a<U+202E>b<U+001B>');
});
