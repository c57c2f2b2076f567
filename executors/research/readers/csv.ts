/** Reads CSV and TSV as spreadsheet programs save them. */
import { basename } from 'node:path';
import Papa from 'papaparse';
import { decodeText } from '../../../schemas/text.ts';
import { some } from '../../shared/check.ts';
import type { Document } from '../types.ts';
import { addGrid, findHeader, type Grid, HEADER_SEARCH_ROWS, isFilled, type Row } from './grid.ts';
import { Layout } from './layout.ts';
import type { Input } from './reader.ts';

/** In order of preference: a comma is the likeliest to be part of a value, as in "1,50". */
const DELIMITERS = ['\t', ';', ',', '|'];
/** Excel takes the delimiter from this first line, and does not show it as a row. */
const SEP_LINE = /^"?sep=(.)"?[,;\t]*\n/i;
const SAMPLE_LENGTH = 2 ** 18;

/** Visits the rows that are not empty. `hasStrayQuote` means that a quoted value did not end where it should. */
function parseRows(text: string, delimiter: string, visit: (row: Row, hasStrayQuote: boolean) => void): void {
  let number = 0;
  Papa.parse<string[]>(text, {
    delimiter,
    newline: '\n',
    // The fast mode splits the whole text into lines first.
    fastMode: false,
    step({ data: cells, errors }) {
      number++;
      if (cells.some(isFilled)) visit({ number, cells }, errors.length > 0);
    },
  });
}

function firstRowsOf(text: string, delimiter: string): Row[] {
  const rows: Row[] = [];
  parseRows(text.slice(0, SAMPLE_LENGTH), delimiter, (row) => {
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
function chooseDelimiter(text: string): string {
  const scores = DELIMITERS.map((delimiter) => countAgreeingRows(firstRowsOf(text, delimiter)));
  return DELIMITERS[scores.indexOf(Math.max(...scores))] ?? ',';
}

export function readCsv({ source, name, bytes }: Input): Document {
  const decoded = decodeText(bytes);
  const [sepLine = '', declared] = SEP_LINE.exec(decoded) ?? [];
  const text = decoded.slice(sepLine.length);
  const delimiter = declared ?? chooseDelimiter(text);
  const rowsWithStrayQuotes = new Set<string>();
  const grid: Grid = {
    name: basename(name),
    firstRows: firstRowsOf(text, delimiter),
    forEachRow(visit) {
      parseRows(text, delimiter, (row, hasStrayQuote) => {
        if (hasStrayQuote) rowsWithStrayQuotes.add(String(row.number));
        visit(row);
      });
    },
    placeOf: ({ number }) => ({ row: number }),
  };
  const layout = new Layout();
  addGrid(layout, grid, findHeader(grid.firstRows));
  if (rowsWithStrayQuotes.size) {
    const rows = some([...rowsWithStrayQuotes]);
    layout.omissions.push(`A quotation mark is out of place in row ${rows}, so cells or rows may have run together.`);
  }
  return layout.toDocument(source);
}
