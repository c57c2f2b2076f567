import fc from 'fast-check';
import { expect, test } from 'vitest';
import { documentOf, linesOf, placeOf } from '../../support/documents.js';
import { SEED } from '../../support/sampling.js';

const quoted = (cell) => `"${cell.replaceAll('"', '""')}"`;

test.each([
  ['commas', 'Item,Price\nCafé,"1,50"\n', 2],
  ['semicolons and decimal commas', 'Item;Price\r\nCafé;1,50\r\n', 2],
  ['a byte-order mark', '\ufeff"Item","Price"\nCafé,"1,50"', 2],
  ['a sep= line', 'sep=;\r\nItem;Price\r\nCafé;1,50\r\n', 2],
  ['tabs in UTF-16', Buffer.from('\ufeffItem\tPrice\r\nCafé\t1,50\r\n', 'utf16le'), 2],
  ['Windows-1252', Buffer.from('Item;Price\nCafé;1,50', 'latin1'), 2],
  ['a title', 'Prices, March\n\nItem;Price\nCafé;1,50\n', 4],
  ['empty rows and columns', ';Item;Price;\n;;;\n;Café;1,50;\n', 3],
])('a CSV file with %s gives the same row', async (_, content, row) => {
  const document = await documentOf('a.csv', content);
  expect(linesOf(document).at(-1)).toBe('Item: Café | Price: 1,50');
  expect(placeOf(document, 'Café')).toBe(`row ${row}`);
  expect(document.tables()).toEqual([
    { name: 'a.csv', header: ['Item', 'Price'], rows: [{ place: { row }, cells: ['Café', '1,50'] }] },
  ]);
});

test.each([
  ['details above it', 'Account,123\nOwner,Ana\nDay,Payee,Sum\n5,Shop,9', ['Day', 'Payee', 'Sum']],
  ['a column with no label', 'Name,,City\nAna,Ms,Bern\nBen,Mr,Rome', ['Name', 'Column B', 'City']],
  ['years', 'Team,2023,2024\nSales,4,5', ['Team', '2023', '2024']],
  ['one column of decimal commas', 'Price\n1,50\n2,75', ['Price']],
  ['no header', 'Hotel,129\nTaxi,40', ['Column A', 'Column B']],
])('the header is told from the data: %s', async (_, content, header) => {
  expect((await documentOf('a.csv', content)).tables().at(-1).header).toEqual(header);
});

test('a quotation mark that is never closed is named, and its text is kept', async () => {
  const document = await documentOf('a.csv', 'Item,Price\n"Tea,2\nCake,3\n');
  expect(document.omissions).toEqual([expect.stringContaining('quotation mark is out of place in row 2')]);
  expect(document.text).toContain('Cake,3');
});

test('a long file keeps every row and its number, whatever its cells hold', async () => {
  const cell = fc.string({ unit: fc.constantFrom('a', 'é', '日', ',', ';', '"', '\n'), maxLength: 12 });
  const property = fc.asyncProperty(fc.array(cell, { minLength: 1, maxLength: 5 }), async (cells) => {
    const rows = Array.from({ length: 1000 }, (_, index) => [
      `${index + 2}`,
      `${'x'.repeat(150)}${cells[index % cells.length]}\n.`,
    ]);
    const document = await documentOf(
      'a.csv',
      `Row,Note\r\n${rows.map((row) => row.map(quoted).join(',')).join('\r\n')}`,
    );
    const expected = rows.map(([number, note]) => ({
      place: { row: Number(number) },
      cells: [number, note.replace(/\n+/g, ' ')],
    }));
    expect(document.tables()[0].rows).toEqual(expected);
    expect(placeOf(document, 'Row: 1001 ')).toBe('row 1001');
    expect(document.omissions).toEqual([]);
  });
  await fc.assert(property, { seed: SEED, numRuns: 8 });
});
