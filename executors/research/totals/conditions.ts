/** Chooses the rows of a table that a total is over. */
import type { TotalCondition } from '../../../schemas/index.ts';
import type { Table } from '../types.ts';
import { type Column, columnNamed, comparable, Uncomputable } from './columns.ts';

const DATE_BOUND = /^\d{4}(?:-\d\d){0,2}$/;

/** A bound such as "2026-03" takes in the whole of that month. */
function testDates({ dates }: Column, name: string, from = '', to = ''): (boolean | undefined)[] {
  const odd = [from, to].find((bound) => bound && !DATE_BOUND.test(bound));
  if (odd) throw new Uncomputable(`"${odd}" is neither a number nor a date like 2026-03-31.`);
  if (!dates.some(Boolean)) throw new Uncomputable(`${name} holds no dates whose order is clear. Use "contains".`);
  return dates.map((date) => (date ? date >= from && date.slice(0, to.length) <= to : undefined));
}

function testRange(column: Column, { column: name, from, to }: TotalCondition): (boolean | undefined)[] | undefined {
  if (from === undefined && to === undefined) return undefined;
  if (typeof from === 'string' || typeof to === 'string')
    return testDates(column, name, from?.toString(), to?.toString());
  return column.values.map((value) =>
    value === undefined ? value : value >= (from ?? -Infinity) && value <= (to ?? Infinity),
  );
}

/** For each row, whether it meets the condition. Undefined if its cell holds something that cannot be put in order. */
export function testCondition(table: Table, condition: TotalCondition): (boolean | undefined)[] {
  const column = columnNamed(table, condition.column);
  const isInRange = testRange(column, condition);
  const [is, isNot, contains = ''] = [condition.is, condition.is_not, condition.contains].map((each) =>
    each === undefined ? each : comparable(each),
  );
  return column.texts.map((text, row) => {
    if ((is !== undefined && text !== is) || text === isNot || !text.includes(contains)) return false;
    if (!isInRange) return true;
    return text ? isInRange[row] : false;
  });
}

export function describeCondition({ column, is, is_not, contains, from, to }: TotalCondition): string {
  const parts = [
    is !== undefined && `is "${is}"`,
    is_not !== undefined && `is not "${is_not}"`,
    contains !== undefined && `contains "${contains}"`,
    from !== undefined && `is at least ${from}`,
    to !== undefined && `is at most ${to}`,
  ];
  return `${column} ${parts.filter(Boolean).join(' and ') || 'is anything'}`;
}
