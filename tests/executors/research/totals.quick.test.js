/** Totals over a table are computed, never guessed, and the verifier computes them again. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { execute } from '../../../agents/execute.ts';
import { persist } from '../../../agents/persist.ts';
import { verify } from '../../../agents/verify.ts';
import { statesValue } from '../../../executors/research/totals/figures.ts';
import { computeTotal } from '../../../executors/research/totals/index.ts';
import { passagesIn, researchHomeWithModel } from '../../support/research.js';
import { SEED } from '../../support/seed.js';

const tableOf = (header, rows) => ({
  name: 'costs',
  header,
  rows: rows.map((cells, index) => ({ place: { row: index + 2 }, cells })),
});
const columnOf = (cells) =>
  tableOf(
    ['Amount'],
    cells.map((cell) => [cell]),
  );
const citeTotal = (...args) => computeTotal(...args).citation;
const sumOf = (cells) => citeTotal('a.csv', columnOf(cells), { operation: 'sum', column: 'amount' });

describe('a sum', () => {
  test.each(['en-US', 'de-DE', 'fr-FR', 'de-CH', 'en-IN'])(
    'is exact for amounts as they are written in %s',
    (locale) => {
      const format = new Intl.NumberFormat(locale, { style: 'currency', currency: 'EUR', currencySign: 'accounting' });
      const property = fc.property(fc.array(fc.integer({ min: -1e9, max: 1e9 }), { minLength: 1 }), (cents) => {
        const expected = cents.reduce((total, each) => total + each, 0) / 100;
        expect(sumOf(cents.map((each) => format.format(each / 100))).total.value).toBe(expected);
      });
      fc.assert(property, { seed: SEED, numRuns: 40 });
    },
  );

  test.each([
    [['1.200', '3,50'], 1203.5],
    [['1.200', '3.50'], 4.7],
    [['1,200', '950'], 2150],
    [['1.200', '1.000.000'], 1_001_200],
    [['1.250', '0.500'], 1.75],
    [[0.1, 0.2, -0.3], 0],
    [['12-', '.5', '+3'], -8.5],
    [['1 hour', '3 hours'], 4],
    [['1.25E+01', '2,5e-01'], 12.75],
    [['€10', '30 EUR'], 40],
    [['1e5', '2.5e3'], 102_500],
    [['1.5E-07', '2.5E-07'], 4e-7],
    [['0.00000012', '0.00000025', '0.00000007'], 4.4e-7],
    [[1 / 3, 1 / 3], 0.666667],
    [['100 kr', '45 Kr', '5'], 150],
    [['RMB 500', '30'], 530],
    [['XYZ 5', 'XYZ 2'], 7],
    [['5 kg', '4 Kg'], 9],
    [['$50.00 USD', '$20.00'], 70],
    [['INV-1001', '7'], 7],
  ])('of %j is %d', (cells, value) => {
    expect(sumOf(cells).total.value).toBe(value);
  });

  test('leaves out the table’s own totals and cells that hold no number, and says so', () => {
    const rows = [
      ['Total Wine', 5],
      ['Taxi', 'n/a'],
      ['Bus', '2026-03-01'],
      ['Tram', ''],
      ['Hotel', 7],
      ['Total', 12],
    ];
    const { quote } = citeTotal('a.csv', tableOf(['Item', 'Amount'], rows), { operation: 'sum', column: 'Amount' });
    expect(quote).toBe(
      'The sum of Amount over 2 rows is 12. Left out, as a total already: row 7. Left out, as holding no number: rows 3, 4. Counted, although it may be a total: row 2.',
    );
  });

  test('leaves out subtotals that add up, whatever else their labels say', () => {
    const rows = [
      ['Taxi', 5],
      ['Bus', 2],
      ['Total for March', 7],
      ['Tram', 4],
      ['April total', 4],
      ['Grand total', 11],
    ];
    const request = { operation: 'sum', column: 'Amount' };
    expect(citeTotal('a.csv', tableOf(['Item', 'Amount'], rows), request).total.value).toBe(11);
  });

  const sumOver = (rows) =>
    citeTotal('a.csv', tableOf(['Item', 'Qty', 'Amount'], rows), { operation: 'sum', column: 'Amount' });
  const THREE = [
    ['Taxi', 1, 10],
    ['Coach', 1, 20],
    ['Hotel', 2, 70],
  ];

  test.each([
    ['no label', [...THREE, ['', '', 100]], 100],
    ['a longer label', [...THREE, ['Gesamtbetrag', 4, 100]], 100],
    ['a label in any language', [...THREE, ['Tram', 1, 2.8], ['Yhteensä', 5, 102.8]], 102.8],
    ['a remark under it', [...THREE, ['Tram', 1, 3], ['Balance', '', 103], ['Prices include VAT', '', '']], 103],
    ['subtotals that have no label', [...THREE, ['', '', 100], ['Tram', 1, 5], ['', '', 5], ['', '', 105]], 105],
    ['its place at the top', [['Total', 4, 100], ...THREE], 100],
    ['a full-width colon', [...THREE, ['合计：', '', 110]], 100],
    ['a tax in it', [...THREE, ['Total', '', 119]], 100],
  ])('leaves out a total row with %s', (_, rows, value) => {
    expect(sumOver(rows).total.value).toBe(value);
  });

  test.each([
    [
      'ends in "sum"',
      [
        ['Taxi', 1, 10],
        ['Dim sum', 1, 45],
        ['Hotel', 2, 70],
      ],
      125,
    ],
    ['starts with "Total" and has an empty cell', [['Total Wine', '', 45], ...THREE], 145],
    [
      'is by chance the sum of two others',
      [
        ['Taxi', 1, 10],
        ['Coach', 1, 20],
        ['Hotel', 2, 30],
      ],
      60,
    ],
    [
      'repeats an amount after a gap',
      [
        ['Rent', 1, 500],
        ['Gift', 1, ''],
        ['Pay', 1, ''],
        ['Gym', 1, ''],
        ['Rent', 1, 500],
      ],
      1000,
    ],
    [
      'has a short name',
      [
        ['Coffee', '', 3],
        ['Lunch', '', 7],
        ['Bus', '', 10],
        ['Hotel', 1, 70],
      ],
      90,
    ],
    ['has a small number that adds up', [...Array(4).fill(['Pen', 1, 1]), ['Ink', 1, 4]], 8],
  ])('counts a row that %s', (_, rows, value) => {
    expect(sumOver(rows).total.value).toBe(value);
  });

  const tableIn = (csv) => {
    const [header, ...rows] = csv.split(' / ').map((line) => line.split(','));
    return tableOf(header, rows);
  };

  test.each([
    ['Month,Amount / Jan,100 / Feb,210 / Mar,150 / Q1,460 / Apr,110 / May,120 / Jun,130 / Q2,360', 5],
    ['Month,Amount / Jan,101 / Feb,210 / Winter,311 / Apr,110', 4],
    ['Region,Amount / All regions,600 / North,100 / South,200 / East,170 / West,130', 2],
    ['Item,Amount / Taxi,50 / Lunch,25 / Dinner,75 / Train,50 / Hotel,200', 6],
    ['Item,Amount / Lunch,12 / Taxi,95 / Hotel,107', 4],
    ['Shop,Amount / Aldi,20 / Total Wine,50 / Lidl,30', 3],
    ['Date,Amount / 2026-01-01,10 / ,10 / 2026-01-02,7', 3],
  ])('of %s counts row %d, and says that it may be a total', (csv, row) => {
    const { quote } = citeTotal('a.csv', tableIn(csv), { operation: 'sum', column: 'Amount' });
    expect(quote).toMatch(new RegExp(`is \\d+. Counted, although it may be a total: row ${row}.$`));
  });

  test.each([
    'ID,Note,Date,Amount / 1,first,2026-01-02,14 / 2,gift,2026-01-03,25 / 3,,2026-01-04,70 / 4,rush,2026-01-05,11',
    'Date,Note,Amount / 2026-01-01,Lunch,10 / 2026-01-02,Taxi,20 / 2026-01-03,,30 / 2026-01-04,Hotel,95',
    'Team,Seat,Amount / North,1,10 / ,2,20 / ,3,30 / ,4,7',
  ])('and a count of %s are over every row, and doubt none', (csv) => {
    for (const operation of ['sum', 'count']) {
      expect(citeTotal('a.csv', tableIn(csv), { operation, column: 'Amount' }).quote).toMatch(
        /^(The number of rows is 4|The sum of Amount over 4 rows is \d+)\.$/,
      );
    }
  });

  test('of round amounts that go in and out doubts no row that is by chance the balance', () => {
    expect(sumOf([200, -50, 350, 500, -100]).quote).toBe('The sum of amount over 5 rows is 900.');
  });

  test.each([
    [['$5k', '$200'], '$ k, $'],
    [['$5k', '200'], '$ k, plain numbers'],
    [['$50 CAD', '$200 USD'], '$ CAD, $ USD'],
    [['£50.00 CR', '£200.00 DR'], '£ CR, £ DR'],
    [['5 Mb', '2 MB'], 'Mb, MB'],
    [['€5', '$7'], '€, $'],
    [['5k', '300'], 'k, plain numbers'],
    [['100.00', '30.00 CR'], 'plain numbers, CR'],
  ])('of %j is refused', (cells, units) => {
    expect(() => sumOf(cells)).toThrow(`mixes ${units}`);
  });
});

describe('a condition', () => {
  const table = tableOf(
    ['Date', 'Paid', 'Kind', 'Amount'],
    [
      ['2026-02-28', '02/28/26', 'Travel', 10],
      ['2026-03-31 18:00', '03/31/26', 'travel ', 200],
      ['2026-04-01', '04/01/26', 'Food', 3000],
    ],
  );
  const sumWhere = (...where) => citeTotal('a', table, { operation: 'sum', column: 'Amount', where }).total.value;

  test.each([
    [{ column: 'Kind', is: 'TRAVEL' }, 210],
    [{ column: 'Kind', is_not: 'travel' }, 3000],
    [{ column: 'Date', from: '2026-03', to: '2026-03' }, 200],
    [{ column: 'Paid', contains: '04/' }, 3000],
    [{ column: 'Paid', from: '2026-03', to: '2026-04' }, 3200],
    [{ column: 'Amount', from: 11, to: 200 }, 200],
  ])('%j gives %d', (condition, value) => {
    expect(sumWhere(condition)).toBe(value);
  });

  test('is refused for a column that is not there, or dates that have no clear order', () => {
    expect(() => sumWhere({ column: 'Type', is: 'x' })).toThrow('It has: Date, Paid, Kind, Amount');
    expect(() => countFromMarch(['01/03/26', '03/04/26'])).toThrow('no dates whose order is clear');
  });

  const countFromMarch = (cells) =>
    citeTotal('a', columnOf(cells), { operation: 'count', where: [{ column: 'Amount', from: '2026-03' }] });

  test.each([[['01.03.2026', '03.01.2026']], [['01/03/2026', '13/01/2026']], [['1 Mar 2026', 'January 3, 2026']]])(
    'compares the dates %j',
    (cells) => {
      expect(countFromMarch(cells).total.value).toBe(1);
    },
  );

  test('names a row that it could not be tested on', () => {
    expect(countFromMarch(['2026-03-01', 'soon', '']).quote).toContain('not clearly in the range: row 3.');
  });
});

test.each([
  ['It is 1.234,50 €.', 1234.5, true],
  ['About 33.33 each.', 33.3333, true],
  ['It is 1,243.50.', 1234.5, false],
  ['It is 33.4.', 33.3333, false],
  ['It is €1,234.00.', 1234.49, false],
  ['It is $2,250.', 2.25, false],
  ['A profit of +500.', -500, false],
  ['A loss of 500.', -500, true],
  ['It is 1,000,000.', 1_000_000.2, true],
])('"%s" states %d: %s', (text, value, expected) => {
  expect(statesValue(text, value)).toBe(expected);
});

describe('through a model', () => {
  const rows = Array.from(
    { length: 3000 },
    (_, index) => `${index % 3 ? 'Food' : 'Travel'};${index % 3 ? '1,10' : '2,25'}`,
  );
  const CSV = `Kind;Amount\n${rows.join('\n')}\n`;
  const QUESTION = 'What did each kind cost in all?';

  const replyWith = (wordsFor) => (prompt) => {
    const totals = passagesIn(prompt).filter(({ text }) => text.startsWith('The sum'));
    if (!totals.length) return { totals: [{ table: 1, operation: 'sum', column: 'Amount', group_by: 'Kind' }] };
    return { claims: totals.map(({ number, text }) => ({ text: wordsFor(text), passage: number, quote: text })) };
  };

  test('each group’s total is over rows that the model never saw, and is computed again', async () => {
    const { home, prompts } = await researchHomeWithModel(
      { 'costs.csv': CSV },
      replyWith((text) => text),
    );
    const { status, checks } = await home.ask(QUESTION);
    expect(prompts[0]).toContain('Table 1: costs.csv, 3000 rows. Columns: Kind ("Travel", "Food")');
    expect([status, checks.map(({ detail }) => detail)]).toEqual([
      'done',
      ['Computed again from costs.csv: 2250.', 'Computed again from costs.csv: 2200.'],
    ]);
  });

  test('a model’s own reference in a claim does no harm', async () => {
    const { home } = await researchHomeWithModel(
      { 'costs.csv': CSV },
      replyWith((text) => `As [1] and [2] say: ${text}`),
    );
    expect((await home.ask(QUESTION)).status).toBe('done');
  });

  test('a total that may have counted one of the table’s own waits for the owner', async () => {
    const csv = 'Kind,Amount\nDesign,600\nBuild,400\nTotal due,900\n';
    const { home } = await researchHomeWithModel(
      { 'costs.csv': csv },
      replyWith((text) => text),
    );
    expect((await home.ask(QUESTION)).waiting_for).toBe('approval');
  });

  test('a claim that misstates its total is not used', async () => {
    const { home, prompts } = await researchHomeWithModel(
      { 'costs.csv': CSV },
      replyWith(() => 'It cost 999.'),
    );
    expect((await home.ask(QUESTION)).summary ?? '').not.toContain('999');
    expect(prompts[2]).toContain('does not give its total, 2250');
  });

  test('the verifier fails a total that the file no longer gives', async () => {
    const { home } = await researchHomeWithModel(
      { 'costs.csv': CSV },
      replyWith((text) => text),
    );
    const { workspace } = home.files;
    const id = await home.add({ text: QUESTION, executor: 'research', workspace });
    await home.takeIn();
    const executed = await execute(home.runtime, await home.plan());
    writeFileSync(join(workspace, 'costs.csv'), `${CSV}Food;5,00\n`);
    await persist(home.runtime, await verify(home.runtime, executed));
    expect(home.show(id).checks).toMatchObject([
      { outcome: 'pass' },
      { outcome: 'fail', detail: expect.stringMatching(/is 2205/) },
    ]);
  });
});
