import { expect, test } from 'vitest';
import { documentOf, linesOf } from '../../support/documents.js';

/** Each table as its name, its header and the numbers of its rows. */
async function outline(csv) {
  const tables = (await documentOf('a.csv', csv)).tables();
  return tables.map(({ name, header, rows }) => [name, header.join(), rows.map(({ place }) => place.row)]);
}

test.each([
  ['a remark', 'Item,Cost,\nRent,1200,\nFood,300,\nGym,free,ask Sam\nCar,200,', 'Item,Cost,Column C', [2, 3, 4, 5]],
  ['a remark in its first row', 'Item,Cost\nGym,free,ask Sam\nCar,200', 'Item,Cost,Column C', [2, 3]],
  ['a remark and no header', 'Rent,1200\nGym,free,ask Sam\nCar,200', 'Column A,Column B,Column C', [1, 2, 3]],
  ['late remarks', 'Name,City\nAl,Bern\nBo,Rome\nCy,Oslo,moved\nDi,Graz,12', 'Name,City,Column C', [2, 3, 4, 5]],
  ['an empty corner', ',Owner,Due\nRent,Ann,soon\nFood,Bob,2024-01-01', 'Column A,Owner,Due', [2, 3]],
  ['an empty corner and one label', ',Cost\nRent,1200\nFood,300', 'Column A,Cost', [2, 3]],
  ['a header of two rows', 'Item,Cost,,Tax\nItem,Net,Gross,Tax\nTea,4,5,1', 'Item,Net,Gross,Tax', [3]],
  ['a header of three rows', 'Item,Cost,,Tax\nItem,EUR,,Tax\nItem,Net,Gross,Tax\nTea,4,5,1', 'Item,Net,Gross,Tax', [4]],
  ['one year as a label', 'Region,Note,2024\nNorth,ok,1200\nSouth,ok,300', 'Region,Note,2024', [2, 3]],
  ['a column of years', 'Ann,1991\nBob,1985', 'Column A,Column B', [1, 2]],
  ['an amount like a year', 'Rent,2000\nFood,300', 'Column A,Column B', [1, 2]],
  ['groups of rows', 'Item,Cost\nRent,1200\n\nTravel\nCar,200\nBus,50', 'Item,Cost', [2, 4, 5, 6]],
  ['groups of words', 'Name,City\nAl,Bern\n\nBo,Rome\nCy,Oslo', 'Name,City', [2, 4, 5]],
  ['a missing figure after a gap', 'Item,Cost\nRent,1200\n\nGym,unknown\nCar,200', 'Item,Cost', [2, 4, 5]],
  ['an amount with a code after a gap', 'Item,Cost\nDesk,300\n\nLamp,45 EUR\nRug,80', 'Item,Cost', [2, 4, 5]],
  ['a year and a currency as a label', 'Item,2024 EUR\nRent,1200\nFood,300', 'Item,2024 EUR', [2, 3]],
  ['a currency and its scale as a label', 'Item,USD 000\nRent,12\nFood,3', 'Item,USD 000', [2, 3]],
  ['a sign and its scale as a label', 'Item,£000\nRent,12\nFood,3', 'Item,£000', [2, 3]],
  ['periods as labels', 'Client,30 days,60 days\nAl,300,20\nBo,45,0', 'Client,30 days,60 days', [2, 3]],
  ['a gap after each row', ',Owner,Due\n\nRent,Ann,soon\n\nFood,Bob,5', 'Column A,Owner,Due', [3, 5]],
])('one table with %s keeps all its rows', async (_, csv, header, rows) => {
  expect(await outline(csv)).toEqual([['a.csv', header, rows]]);
});

test.each([
  ['as wide', 'Name,Pay', 'Ann,5'],
  ['wider', 'Name,Role,Pay', 'Ann,Lead,5'],
  ['much wider', 'Name,Role,City,Team,Pay', 'Ann,Lead,Bern,Sales,5'],
  ['of words', 'Name,City', 'Ann,Bern'],
  ['of years', 'Team,2023,2024', 'Sales,4,5'],
  ['under the same header', 'Item,Cost', 'Car,200'],
])('a second table is apart from the first: %s', async (_, header, row) => {
  expect(await outline(`Item,Cost\nRent,1200\nFood,300\n\nA title\n${header}\n${row}`)).toEqual([
    ['a.csv, rows 1 to 3', 'Item,Cost', [2, 3]],
    ['a.csv, rows 6 to 7', header, [7]],
  ]);
});

test('a table far down has its own labels', async () => {
  const document = await documentOf('a.csv', `Item,Cost\n${'Tea,2\n'.repeat(100)}\nName,Pay\nAnn,5`);
  expect(linesOf(document).slice(-3)).toEqual(['Item: Tea | Cost: 2', 'Name | Pay', 'Name: Ann | Pay: 5']);
});

test('rows of details above a header are a table of their own', async () => {
  expect(await outline('Account,123\nOwner,Ana\nDay,Payee,Sum\n5,Shop,9')).toEqual([
    ['a.csv, rows 1 to 2', 'Column A,Column B', [1, 2]],
    ['a.csv, rows 3 to 4', 'Day,Payee,Sum', [4]],
  ]);
});
