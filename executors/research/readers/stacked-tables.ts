/** Divides rows among tables that stand one under another, as the rows stream past. */
import { type Row, widthOf } from './cells.ts';
import { continuesHeader, findHeaderUnlessList, headsNewTable } from './headers.ts';

/** The rows of one table. It lasts until the next one starts. */
export interface Section {
  /** The number of its first row, which may be a title. */
  start: number;
  header?: Row;
}

const MAX_TITLE_ROWS = 5;

export const isDataIn = ({ header }: Section, row: Row): boolean => !header || row.number > header.number;

/** Several rows of several cells above a header are a table too, so that no data is left out of all tables. */
export function sectionsDownTo(header: Row | undefined, firstRows: Row[]): Section[] {
  const above = firstRows.filter((row) => header && row.number < header.number);
  const wide = above.filter((row) => widthOf(row) > 1);
  const last = wide.at(-1);
  const isTopOfHeader = header !== undefined && wide.every((row) => continuesHeader(header, row));
  if (!last || wide.length < 2 || isTopOfHeader) return [{ start: 0, header }];
  const rows = above.filter(({ number }) => number <= last.number);
  return [...sectionsDownTo(findHeaderUnlessList(rows), rows), { start: last.number + 1, header }];
}

/** Passes each row on with its section, in order, and adds to `sections` those that it finds below the last. */
export class TableSplitter {
  private previous?: Row;
  /** The rows since a gap: any titles, then perhaps a header. The row under that one settles what they are. */
  private held: Row[] = [];

  constructor(
    private readonly sections: Section[],
    private readonly visit: (row: Row, section: Section) => void,
  ) {}

  add(row: Row): void {
    const candidate = this.held.at(-1);
    if (candidate && widthOf(candidate) > 1) this.settle(candidate, row);
    else if (this.held.length > MAX_TITLE_ROWS) this.flush();
    if (this.held.length || this.followsGap(row)) this.held.push(row);
    else this.pass(row);
  }

  /** Call it after the last row. */
  flush(): void {
    for (const row of this.held) this.pass(row);
    this.held = [];
  }

  private followsGap(row: Row): boolean {
    const { previous } = this;
    if (!previous || row.number === previous.number + 1) return false;
    const section = this.sections.at(-1);
    return section !== undefined && isDataIn(section, previous);
  }

  private settle(candidate: Row, below: Row): void {
    const above = this.previous && { header: this.sections.at(-1)?.header, lastRow: this.previous };
    if (above && headsNewTable(candidate, below, above))
      this.sections.push({ start: above.lastRow.number + 1, header: candidate });
    this.flush();
  }

  private pass(row: Row): void {
    const section = this.sections.findLast(({ start }) => start <= row.number);
    if (section) this.visit(row, section);
    this.previous = row;
  }
}
