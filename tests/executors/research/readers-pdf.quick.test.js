import { deflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { joinLines, wholeWordsOf } from '../../../executors/research/readers/line-joining.ts';
import { linesOf as pdfLinesOf } from '../../../executors/research/readers/pdf-paragraphs.ts';
import { documentOf, linesOf, placeOf, read } from '../../support/documents.js';
import { pdfOf } from '../../support/pdf.js';

test.each([
  ['the reim-\nbursement', '', 'the reimbursement'],
  ['the reim\xad\nbursement', '', 'the reimbursement'],
  ['REIM-\nBURSEMENT', '', 'REIMBURSEMENT'],
  ['воз-\nмещение', '', 'возмещение'],
  ['to co-\noperate', 'We co-operate.', 'to co-operate'],
  ['a long-\nterm lease', 'The term is long.', 'a long-term lease'],
  ['a note-\nbook', 'A note, a book and a notebook.', 'a notebook'],
  ['self-\nemployed', '', 'self-employed'],
  ['Baden-\nWürttemberg', '', 'Baden-Württemberg'],
  ['COVID-\n19', '', 'COVID-19'],
  ['pages 10-\n12', '', 'pages 10-12'],
  ['state-of-\nthe-art', '', 'state-of-the-art'],
  ['Ein-\nund Ausgang', '', 'Ein- und Ausgang'],
  ['a pause -\nthen more', '', 'a pause - then more'],
  ['带薪假\n期', '', '带薪假期'],
  ['연차\n휴가', '', '연차 휴가'],
])('the lines %j, beside %j, are joined as %j', (text, elsewhere, expected) => {
  const lines = text.split('\n');
  expect(joinLines(lines, wholeWordsOf([...lines, elsewhere]))).toBe(expected);
});

test('a PDF has one line to a paragraph, and names its pages that have no text', async () => {
  const wrapped =
    'For travel by car or by motorcycle, the reim-\nbursement is 30 cents a mile, and is paid by\nAccounts.';
  const document = await documentOf('a.pdf', pdfOf(`${wrapped}\n\nTaxis need a receipt.`, '', 'Trains are free.'));
  expect(linesOf(document)).toEqual([
    'For travel by car or by motorcycle, the reimbursement is 30 cents a mile, and is paid by Accounts.',
    'Taxis need a receipt.',
    'Trains are free.',
  ]);
  expect(document.text).toContain('\n\f\n');
  expect(placeOf(document, 'Trains')).toBe('page 3');
  expect(document.omissions).toEqual(['Page 2 has no text.']);
});

test('headings, list items and a table’s rows keep lines of their own', async () => {
  const expected = ['# Holidays', '• Sick days are separate', 'Hotel €129.00 Ana', 'Taxi €40.00 Ben'];
  expect(linesOf(await documentOf('handbook.pdf'))).toEqual(expect.arrayContaining(expected));
});

test('a ligature becomes letters, and a footnote’s number stays apart from an amount', () => {
  const item = (str, x, y, height) => ({ str, transform: [1, 0, 0, 1, x, y], width: 50, height, hasEOL: false });
  const [line] = pdfLinesOf([item('A \ufb01ne of 750', 0, 100, 12), item('1', 50, 104, 7)]);
  expect(line.text).toBe('A fine of 750^1');
});

test('a PDF whose streams unpack past the limit is refused, unless they are pictures', async () => {
  const packed = deflateSync(Buffer.alloc(2 ** 20, ' '));
  function withStreams(entries) {
    const start = `90 0 obj\n<< ${entries} /Filter /FlateDecode /Length ${packed.length} >>\nstream\n`;
    const object = Buffer.concat([Buffer.from(start), packed, Buffer.from('\nendstream\nendobj\n')]);
    return Buffer.concat([pdfOf('Rent is due.'), ...Array(65).fill(object)]);
  }
  expect(await read('a.pdf', withStreams(''))).toEqual({
    problem: 'it unpacks to more than 64 MB, so split it into smaller files',
  });
  expect(linesOf(await documentOf('a.pdf', withStreams('/Subtype /Image')))).toEqual(['Rent is due.']);
});
