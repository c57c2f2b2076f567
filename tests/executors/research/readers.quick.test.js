import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createFiles } from '../../../agents/capabilities/files.ts';
import { readFile } from '../../../executors/research/documents.ts';
import { Archive } from '../../../executors/research/readers/archive.ts';
import { extensionOfMediaType, isDocumentName } from '../../../executors/research/readers/index.ts';
import { Layout } from '../../../executors/research/readers/layout.ts';
import { Budget, MAX_TEXT_BYTES, MAX_UNPACKED_BYTES } from '../../../executors/research/readers/limits.ts';
import { isAboutMedia, notRead } from '../../../executors/research/readers/omissions.ts';
import { altered, documentOf, linesOf, placeOf, read, sampleBytes } from '../../support/documents.js';
import { scratch, writeFiles } from '../../support/home.js';
import { pdfOf } from '../../support/pdf.js';
import { SEED } from '../../support/sampling.js';

const PACKED = ['handbook.docx', 'handbook.odt', 'costs.xlsx', 'costs.ods', 'plan.pptx'];

function readFromDisk(name, content, redact = (text) => text) {
  const folder = writeFiles(scratch(), { [name]: content });
  return readFile(join(folder, name), { files: createFiles([folder], []), secrets: { mask: redact } });
}

test('a notebook gives its sources and text outputs by cell, and no picture', async () => {
  const document = await documentOf('analysis.ipynb');
  expect(placeOf(document, 'cancelled accounts')).toBe('cell 1');
  expect(placeOf(document, 'Churn is 4.2%')).toBe('cell 2');
  expect(placeOf(document, "KeyError: 'region'")).toBe('cell 3');
  expect(document.text).toContain('```\n# By month\nreport(churn)\n```');
  expect(document.text).not.toMatch(/iVBOR|Figure/);
  expect(document.omissions).toEqual(['Not read: 1 picture.']);
});

test.each([...PACKED, 'costs.xls', 'handbook.pdf'])('%s is read under a wrong name, or none', async (name) => {
  const { text } = await documentOf(name);
  for (const wrongName of ['download', 'a.txt', 'a.doc']) {
    expect((await readFromDisk(wrongName, sampleBytes(name))).document.text).toBe(text);
  }
});

test.each([
  ['a CSV file', 'Item\tPrice\nTea\t2\n'],
  ['a page', '<html><table><tr><td>Item</td><td>Price</td></tr><tr><td>Tea</td><td>2</td></tr></table></html>'],
])('%s that is named as a workbook is read', async (_, content) => {
  expect(linesOf(await documentOf('export.xls', content))).toContain('Item: Tea | Price: 2');
});

test.each([
  [
    'missing-font.pdf',
    sampleBytes('missing-font.pdf'),
    'its fonts lack the letters of its text, so use the file that it was made from',
  ],
  ['locked.pdf', sampleBytes('locked.pdf'), 'it is locked with a password'],
  ['scan.pdf', pdfOf(''), 'it is a PDF with no text in it, such as a scan'],
  ['cut.pdf', '%PDF-1.4\n1 0 obj', 'it is damaged or cut short'],
  ['handbook.doc', sampleBytes('handbook.doc'), 'it is in the format of Word 97 to 2003, so save it as .docx or PDF'],
  [
    'a.pages',
    Buffer.from('PK\x03\x04\0\0'),
    'it is from Pages, Numbers or Keynote, so export it as .docx, .xlsx, .pptx or PDF',
  ],
  ['a.ipynb', '{\n<<<<<<< HEAD\n', 'it has a merge conflict in it'],
  ['a.eml', 'Only some words.\n', 'it has none of an email’s headers'],
  ['a.docx', '', 'it is empty'],
])('%s is refused with its cause', async (name, content, problem) => {
  expect(await readFromDisk(name, content)).toEqual({ problem });
});

test('an OpenDocument file with a password is said to be locked', async () => {
  const lock = (xml) => xml.replace('</manifest:manifest>', '<manifest:encryption-data/>$&');
  const bytes = await altered('handbook.odt', { 'META-INF/manifest.xml': lock });
  expect(await read('a.odt', bytes)).toEqual({ problem: 'it is locked with a password' });
});

test('a packed file that is cut short anywhere is said to be so', async () => {
  const property = fc.asyncProperty(
    fc.constantFrom(...PACKED),
    fc.integer({ min: 4, max: 8000 }),
    async (name, length) => {
      expect(await read(name, sampleBytes(name).subarray(0, length))).toEqual({
        problem: 'it is damaged or cut short',
      });
    },
  );
  await fc.assert(property, { seed: SEED, numRuns: 30 });
});

test('unpacking stops at the limit, whatever size the file declares', async () => {
  const path = 'large.xml';
  const bytes = await altered('plan.pptx', { [path]: () => ' '.repeat(2 ** 20) });
  // In the zip's directory, an entry's unpacked size is 22 bytes before its name.
  bytes.writeUInt32LE(10, bytes.lastIndexOf(path) - 22);
  const budget = new Budget();
  budget.spend(MAX_UNPACKED_BYTES - 1000);
  const archive = await Archive.open({ bytes, budget });
  await expect(archive.unpack(path)).rejects.toThrow('it unpacks to more than 64 MB');
});

test('text past the limit is left out, from a place that is named', () => {
  const layout = new Layout();
  layout.addParagraph('First', { row: 1 });
  layout.addBlock('x'.repeat(MAX_TEXT_BYTES), { row: 2 });
  layout.addParagraph('Third', { row: 3 });
  expect(layout.toDocument('a')).toMatchObject({
    text: 'First\n\n',
    omissions: ['It is too long, and was not read from here on: row 2.'],
  });
});

test.each(['~$handbook.docx', '._handbook.pdf', 'program', 'a.zip'])('%s is no document', async (name) => {
  expect(isDocumentName(name)).toBe(false);
  expect(await readFromDisk(name, Buffer.from('\x03Ana\0\0\0'))).toMatchObject({ isBinary: true });
});

test('documents are known by their names and media types', () => {
  expect(['a.DOCX', 'a.doc', 'a.pages', 'a.msg', 'a.epub', 'a.ts', 'a.png'].filter(isDocumentName)).toHaveLength(5);
  expect(extensionOfMediaType('Text/CSV; charset=utf-8')).toBe('csv');
  expect(extensionOfMediaType('text/html')).toBeUndefined();
});

test('secrets are struck from the text, the tables and the places', async () => {
  const redact = (text) => text.replace(/Allowances|Hotel|Approver/g, '[redacted]');
  const { document } = await readFromDisk('a.docx', sampleBytes('handbook.docx'), redact);
  expect(placeOf(document, 'Taxi')).toBe('under “[redacted]”, paragraph 3');
  expect(document.tables()[0].rows[0].cells).toEqual(['[redacted]', '€129.00', 'Ana']);
  expect(document.text + JSON.stringify(document.tables())).not.toMatch(/Allowances|Hotel|Approver/);
});

test('a notebook gives an output that is JSON, and names one that it cannot show', async () => {
  const outputs = [
    { data: { 'application/json': { churn: 4.2 } } },
    { data: { 'application/json': [1], 'text/plain': '<IPython.core.display.JSON object>' } },
    { data: { 'application/vnd.plotly.v1+json': {} } },
  ];
  const document = await documentOf(
    'a.ipynb',
    JSON.stringify({ cells: [{ cell_type: 'code', source: 'x', outputs }] }),
  );
  expect(document.text).toContain('"churn": 4.2');
  expect(document.text).toContain('[\n  1\n]');
  expect(document.omissions).toEqual(['Not read: 1 interactive output.']);
});

test.each([
  [{ picture: 2, recording: 1 }, true],
  [{ equation: 1 }, false],
  [{ picture: 1, chart: 1 }, false],
  [{ 'embedded object': 2 }, false],
])('only pictures and recordings are seldom worth telling: %j', (counts, expected) => {
  expect(isAboutMedia(`a.docx: ${notRead(counts)[0]}`)).toBe(expected);
});

const ENDLESS_CODE = `\x1b[${'#;'.repeat(2 ** 19)}é`;

test.each([
  ['a.csv', (text) => `Job,Log\nbuild,"${text}"\n`],
  ['a.ipynb', (text) => JSON.stringify({ cells: [{ cell_type: 'code', source: 'x', outputs: [{ text }] }] })],
])('%s loses its colours, and a terminal’s code that never ends does not hang its reader', async (name, write) => {
  const document = await documentOf(name, write(`${ENDLESS_CODE} is \x1b[1;31mred\x1b[0m now`));
  expect(document.text.trimEnd().slice(-40)).toContain('é is red now');
});
