/** Puts cells in their columns, allowing for those that are merged or repeated. */
import type { TableBlock } from './blocks.ts';
import { type Cell, isFilled, isRepeatedWhenMerged, textOf } from './cells.ts';
import type { Budget } from './limits.ts';

export interface CellShape {
  columnSpan?: number;
  rowSpan?: number;
  repeat?: number;
}

/** As in Excel and LibreOffice. */
const MAX_COLUMNS = 16_384;
/** What a repeated cell is counted as against the limit on unpacked size, besides its text. */
const BYTES_PER_CELL = 32;

/** The cells that a merged cell covers are not given to it. */
export class TableBuilder {
  readonly table: TableBlock;
  private cells: Cell[] = [];
  private rowNumber = 1;
  private column = 0;
  /** By column: a cell of an earlier row that reaches down. */
  private readonly merged = new Map<number, { cell: Cell; lastRow: number; columnSpan: number }>();

  constructor(
    name: string | undefined,
    private readonly budget: Budget,
  ) {
    this.table = { kind: 'table', name, rows: [], hasHeader: false };
  }

  markHeader(): void {
    if (this.rowNumber === 1) this.table.hasHeader = true;
  }

  addCell(cell: Cell, { columnSpan = 1, rowSpan = 1, repeat = 1 }: CellShape): void {
    this.passMergedCells();
    if (rowSpan > 1) this.merged.set(this.column, { cell, lastRow: this.rowNumber + rowSpan - 1, columnSpan });
    if (isFilled(cell)) {
      const count = Math.min(repeat, MAX_COLUMNS);
      this.budget.spend((count - 1) * (textOf(cell).length + BYTES_PER_CELL));
      for (let copy = 0; copy < count; copy++) this.cells[Math.min(this.column + copy, MAX_COLUMNS)] = cell;
    }
    this.column += columnSpan * repeat;
  }

  /** Empty rows are only counted, since a sheet often ends with a million of them. */
  endRow(repeat = 1): void {
    const { cells } = this;
    if (cells.length) {
      this.passMergedCells();
      const textLength = cells.reduce((sum, cell) => sum + textOf(cell).length, 0);
      this.budget.spend((repeat - 1) * (textLength + cells.length * BYTES_PER_CELL));
      for (let copy = 0; copy < repeat; copy++) this.table.rows.push({ number: this.rowNumber + copy, cells });
    }
    this.rowNumber += repeat;
    this.column = 0;
    this.cells = [];
  }

  /** Their words are repeated, so that each row stands alone. */
  private passMergedCells(): void {
    let above = this.merged.get(this.column);
    while (above && above.lastRow >= this.rowNumber) {
      if (isRepeatedWhenMerged(above.cell)) {
        this.budget.spend(textOf(above.cell).length + BYTES_PER_CELL);
        this.cells[this.column] = above.cell;
      }
      this.column += above.columnSpan;
      above = this.merged.get(this.column);
    }
  }
}
