/** Reads an Excel workbook, new or old, through SheetJS, which formats each value as Excel shows it. */
import type { CellObject, WorkSheet } from '@e965/xlsx';
import { loadPackage } from '../../shared/lazy.ts';
import type { Document } from '../types.ts';
import { Archive } from './archive.ts';
import { type Cell, isFilled, isRepeatedWhenMerged, type Row } from './cells.ts';
import { addSheet } from './grid.ts';
import { Layout } from './layout.ts';
import { type Budget, MAX_BINARY_WORKBOOK_BYTES, MAX_WORKBOOK_BYTES, SAVE_AS_CSV } from './limits.ts';
import { officeTexts } from './office-text.ts';
import { unreadParts } from './omissions.ts';
import { type Input, LOCKED, Unreadable } from './reader.ts';

/** Only its CommonJS build comes with the code pages that old workbooks need. */
const sheetJs = loadPackage<typeof import('@e965/xlsx')>('@e965/xlsx');

const OPTIONS = {
  dense: true,
  cellNF: true,
  cellHTML: false,
  // This keeps a formula that has no saved result.
  sheetStubs: true,
  // Excel's default date follows the reader's own region, which a file does not record.
  dateNF: 'yyyy-mm-dd',
} as const;

const NEEDED_PART = /\.(xml|rels|vml)$|^xl\/(?!printerSettings|embeddings|activeX|vbaProject|pivotCache).*\.bin$/i;
/** They can be larger than the sheets, and hold nothing that is shown. */
const CACHE_PART = /calcChain|pivotCacheRecords/;

function cellOf({ t: type, v: value, w: shown, z: format, c: comments }: CellObject): Cell {
  const text = type === 'z' ? '' : (shown ?? String(value ?? ''));
  const isAmount = type === 'n' && typeof value === 'number' && !sheetJs.SSF.is_date(format ?? '');
  // Excel's general format shortens a long number, such as an account's, to "1.23457E+12".
  const full = isAmount && (format ?? 'General') === 'General' && text.includes('E+') ? String(value) : text;
  const remarks = comments?.map(({ t }) => ` (Comment: ${t})`).join('') ?? '';
  if (isAmount) return { text: (full.trim() || String(value)) + remarks, value };
  return remarks ? { text: text + remarks, value: text } : text;
}

function repeatMergedWords(rows: Row[], sheet: WorkSheet, budget: Budget): void {
  const byIndex = new Map(rows.map((row) => [row.number - 1, row]));
  for (const { s: start, e: end } of sheet['!merges'] ?? []) {
    const cell = byIndex.get(start.r)?.cells[start.c];
    if (!cell || !isRepeatedWhenMerged(cell)) continue;
    budget.spend(Math.max(0, end.r - start.r));
    for (let index = start.r + 1; index <= end.r; index++) {
      const row = byIndex.get(index);
      if (row) row.cells[start.c] = cell;
    }
  }
}

/** SheetJS's rows and cells are arrays with holes, which `forEach` and `map` pass over. */
function rowsOf(sheet: WorkSheet, budget: Budget): Row[] {
  const rows: Row[] = [];
  sheet['!data']?.forEach((objects: CellObject[], index: number) => {
    const cells = objects.map(cellOf);
    if (cells.some(isFilled)) rows.push({ number: index + 1, cells });
  });
  repeatMergedWords(rows, sheet, budget);
  return rows;
}

/** A program that writes formulas may leave them for Excel to work out. */
function lacksResults(sheet: WorkSheet): boolean {
  const cells: CellObject[] = sheet['!data']?.flat() ?? [];
  return cells.some(({ f: formula, t: type, v: value }) => formula && (type === 'z' || value === undefined));
}

function layOut(bytes: Buffer, budget: Budget): Layout {
  const { SheetNames: names, Sheets: sheets } = parseWorkbook(bytes);
  const layout = new Layout();
  for (const name of names) {
    const sheet = sheets[name];
    if (!sheet) {
      layout.omissions.push(`Sheet ${name} is damaged.`);
      continue;
    }
    if (sheet['!type'] === 'chart') continue;
    addSheet(layout, name, rowsOf(sheet, budget));
    if (lacksResults(sheet)) {
      layout.omissions.push(
        `Sheet ${name} has formulas with no saved result. Open it in a spreadsheet program and save it.`,
      );
    }
  }
  return layout;
}

function parseWorkbook(bytes: Buffer): ReturnType<typeof sheetJs.read> {
  try {
    return sheetJs.read(bytes, { ...OPTIONS });
  } catch (error) {
    throw /password|encrypt/i.test(String(error)) ? new Unreadable(LOCKED) : error;
  }
}

/** SheetJS makes a cell for every place that a link covers, which can be whole columns. */
function withoutLinks(part: Buffer): Buffer {
  const closingTag = '</hyperlinks>';
  const start = part.indexOf('<hyperlinks>');
  const end = part.indexOf(closingTag);
  if (start < 0 || end < start) return part;
  return Buffer.concat([part.subarray(0, start), part.subarray(end + closingTag.length)]);
}

const workbookBudget = ({ budget }: Input, isBinary: boolean): Budget =>
  budget.narrowedTo(isBinary ? MAX_BINARY_WORKBOOK_BYTES : MAX_WORKBOOK_BYTES, SAVE_AS_CSV);

export async function readExcel(input: Input): Promise<Document> {
  // A zip file's names are not compressed.
  const isBinary = input.bytes.includes('xl/workbook.bin');
  const archive = await Archive.open({ ...input, budget: workbookBudget(input, isBinary) });
  const parts = new Map<string, Buffer>();
  for (const path of archive.paths) {
    if (NEEDED_PART.test(path) && !CACHE_PART.test(path)) parts.set(path, withoutLinks(await archive.unpack(path)));
  }
  const layout = layOut(await Archive.pack(parts), input.budget);
  const drawings = [...parts].filter(([path]) => /\/drawings\/[^/]+\.xml$/.test(path));
  const boxes = drawings.flatMap(([, xml]) => officeTexts(String(xml), input.budget)).filter(Boolean);
  if (boxes.length) layout.addBreak();
  for (const text of boxes) layout.addParagraph(text, { section: 'Text boxes' });
  layout.omissions.push(...unreadParts(archive.paths));
  return layout.toDocument(input.source);
}

/** A workbook that is not packed: the binary format of Excel 97 to 2003, or its XML. */
export function readOldExcel(input: Input): Document {
  const { source, bytes, budget } = input;
  const isBinary = bytes.subarray(0, 512).includes(0);
  workbookBudget(input, isBinary).spend(bytes.length);
  return layOut(bytes, budget).toDocument(source);
}
