/** Reads CSV and TSV as spreadsheet programs save them. */
import { basename } from 'node:path';
import Papa from 'papaparse';
import { decodeText } from '../../../schemas/text.ts';
import { some } from '../../shared/check.ts';
import { countUpTo } from '../sorted.ts';
import type { Document, Place } from '../types.ts';
import { isFilled, type Row } from './cells.ts';
import { addGrid, type Grid } from './grid.ts';
import { findHeader, HEADER_SEARCH_ROWS } from './headers.ts';
import { countLineBreaks, Layout } from './layout.ts';
import type { Input } from './reader.ts';

/** In order of preference: a comma is the likeliest to be part of a value, as in "1,50". */
const DELIMITERS = ['\t', ';', ',', '|'];
/** Excel takes the delimiter from this first line, and does not show it as a row. */
const SEP_LINE = /^"?sep=(.)"?[,;\t]*\n/i;
const SLICE_BYTES = 2 ** 16;

type Visit = (row: Row, hasStrayQuote: boolean, line: number) => void;

/** The text in slices that end with a line, so that a large file is never in memory as one string. */
function* slicesOf(bytes: Buffer): Generator<string> {
  // Only UTF-16 has zero bytes, and it cannot be cut at a byte.
  const isUtf16 = bytes.subarray(0, SLICE_BYTES).includes(0);
  let start = 0;
  while (start < bytes.length) {
    const lineEnd = isUtf16 ? -1 : bytes.indexOf('\n', start + SLICE_BYTES);
    const end = lineEnd < 0 ? bytes.length : lineEnd + 1;
    const text = decodeText(bytes.subarray(start, end));
    yield start === 0 ? text.replace(SEP_LINE, '') : text;
    start = end;
  }
}

/** Visits the rows that are not empty. `hasStrayQuote` means that a quoted value did not end where it should. */
function parseRows(slices: Iterable<string>, delimiter: string, visit: Visit): void {
  let number = 0;
  let line = 1;
  /** Returns the text of the last row, which may go on in the next slice, unless this is the end. */
  function parse(text: string, isEnd: boolean): string {
    let parsedLength = 0;
    Papa.parse<string[]>(text, {
      delimiter,
      newline: '\n',
      step({ data: cells, errors, meta: { cursor } }) {
        if (cursor >= text.length && !isEnd) return;
        number++;
        if (cells.some(isFilled)) visit({ number, cells }, errors.length > 0, line);
        line += countLineBreaks(text.slice(parsedLength, cursor));
        parsedLength = cursor;
      },
    });
    return text.slice(parsedLength);
  }
  let rest = '';
  let nextLength = 0;
  for (const slice of slices) {
    rest += slice;
    if (rest.length < nextLength) continue;
    rest = parse(rest, false);
    // A quotation mark that is never closed would otherwise have all that follows it parsed again for each slice.
    nextLength = 2 * rest.length;
  }
  parse(rest, true);
}

function firstRowsOf(start: string, delimiter: string): Row[] {
  const rows: Row[] = [];
  parseRows([start], delimiter, (row) => {
    if (rows.length < HEADER_SEARCH_ROWS) rows.push(row);
  });
  return rows;
}

/** How many rows have the commonest number of cells. It is 0 if most rows are not split at all. */
function countAgreeingRows(rows: Row[]): number {
  const widths = rows.map(({ cells }) => cells.length).filter((width) => width > 1);
  // In one column of numbers with decimal commas, the header alone is not split.
  const isOneColumn =
    rows[0]?.cells.length === 1 && rows.slice(1).every(({ cells }) => /^-?[\d.]+(,\d+)?$/.test(cells.join()));
  if (isOneColumn || widths.length < rows.length / 3) return 0;
  return Math.max(0, ...widths.map((width) => widths.filter((other) => other === width).length));
}

/** Papa Parse's own guess is misled by a title above the header, and by decimal commas. */
function chooseDelimiter(start: string): string {
  const scores = DELIMITERS.map((delimiter) => countAgreeingRows(firstRowsOf(start, delimiter)));
  return DELIMITERS[scores.indexOf(Math.max(...scores))] ?? ',';
}

/** The line of the file on which each row starts. It is ahead of the row's number once a cell has held a line break. */
class RowLines {
  private readonly shifts: { row: number; by: number }[] = [];

  constructor(private readonly linesSkipped: number) {}

  add(row: number, line: number): void {
    if (line - row > (this.shifts.at(-1)?.by ?? 0)) this.shifts.push({ row, by: line - row });
  }

  addTo({ row }: Place): Place {
    if (!row) return {};
    const shift = this.shifts[countUpTo(this.shifts, (each) => each.row <= row) - 1];
    return { row, line: this.linesSkipped + row + (shift?.by ?? 0) };
  }
}

export function readCsv({ source, name, bytes }: Input): Document {
  const [firstSlice = ''] = slicesOf(bytes);
  const start = firstSlice.slice(0, 4 * SLICE_BYTES);
  const firstLine = decodeText(bytes.subarray(0, 256));
  const delimiter = SEP_LINE.exec(firstLine)?.[1] ?? chooseDelimiter(start);
  const lines = new RowLines(SEP_LINE.test(firstLine) ? 1 : 0);
  const rowsWithStrayQuotes = new Set<string>();
  const grid: Grid = {
    name: basename(name),
    forEachRow(visit) {
      parseRows(slicesOf(bytes), delimiter, (row, hasStrayQuote, line) => {
        lines.add(row.number, line);
        if (hasStrayQuote) rowsWithStrayQuotes.add(String(row.number));
        visit(row);
      });
    },
    placeOf: ({ number }) => ({ row: number }),
  };
  const layout = new Layout();
  const firstRows = firstRowsOf(start, delimiter);
  addGrid(layout, grid, firstRows, findHeader(firstRows));
  if (rowsWithStrayQuotes.size) {
    const rows = some([...rowsWithStrayQuotes]);
    layout.omissions.push(`A quotation mark is out of place in row ${rows}, so cells or rows may have run together.`);
  }
  const document = layout.toDocument(source);
  return { ...document, placeOfLine: (index) => lines.addTo(document.placeOfLine?.(index) ?? {}) };
}
