import { sumOf } from '../../../agents/api/basics.ts';
import { cost, dollars, GRADES } from '../../../agents/api/views.ts';
import type { CostRow, CostView } from '../../../schemas/index.ts';
import { describeReserved } from '../../../schemas/wording.ts';
import { oneOf } from '../arguments.ts';
import { command } from '../command.ts';
import { commaList, headerRow, lines, paragraphs, table } from '../layout.ts';
import { paint } from '../terminal.ts';

const CSV_COLUMNS =
  'calls,usd,estimated_usd,unpriced_calls,input_tokens,cache_read_tokens,cache_write_tokens,output_tokens';

function tokenCounts({ tokens }: CostRow): number[] {
  return [tokens.input, tokens.cache_read, tokens.cache_write, tokens.output];
}

function csvCell(value: string | number): string {
  if (typeof value === 'number') return value.toFixed(8).replace(/\.?0+$/, '');
  // A spreadsheet would run a cell that starts like a formula. An apostrophe makes it text.
  const text = value.replace(/^\s*[=+\-@＝＋－＠]/, "'$&");
  return `"${text.replaceAll('"', '""')}"`;
}

function csvRow(row: CostRow): string {
  const values = [row.key, row.calls, row.usd, row.estimated_usd, row.unpriced, ...tokenCounts(row)];
  return values.map(csvCell).join(',');
}

const renderCsv = ({ by, rows }: CostView): string => lines(`${by},${CSV_COLUMNS}`, ...rows.map(csvRow));

function tableRow(row: CostRow): string[] {
  const counts = [row.calls, ...tokenCounts(row)].map(String);
  const caveats = commaList(
    row.estimated_usd && `${dollars(row.estimated_usd)} estimated`,
    row.unpriced && `${row.unpriced} unpriced`,
  );
  return [row.key, dollars(row.usd), ...counts, paint('yellow', caveats)];
}

function renderSpending({ by, since, rows, total, challenger }: CostView): string {
  if (!rows.length) return `No calls since ${since.slice(0, 10)}.`;
  const header = headerRow(by, 'cost', 'calls', 'in', 'cache read', 'cache write', 'out');
  const totals = challenger?.calls ? [total, { ...challenger, key: 'of which challenger' }] : [total];
  return table([header, ...rows.map(tableRow), ...totals.map(tableRow)]);
}

const renderBudget = ({ period, left_usd, limit_usd }: CostView['budgets'][number]): string =>
  `${dollars(left_usd)} of ${dollars(limit_usd)} is left for the ${period} (UTC).`;

/** Empty if nothing has been done this month. */
function renderResults({ verified, grades = {}, usd_per_verified }: CostView): string {
  if (usd_per_verified === null) return '';
  const graded = GRADES.filter((grade) => grades[grade]).map((grade) => `${grades[grade]} ${grade}`);
  const ungraded = verified - sumOf(Object.values(grades));
  const counts = commaList(...graded, ungraded > 0 && `${ungraded} ungraded`);
  return `Done this month: ${counts}, at ${dollars(usd_per_verified)} each.`;
}

function renderCost(view: CostView): string {
  const reserved = view.reserved_usd && `Of the total, ${describeReserved(view.reserved_usd)}`;
  return paragraphs(renderResults(view), renderSpending(view), reserved, lines(...view.budgets.map(renderBudget)));
}

export const costCommand = command<CostView, { by?: string; since?: string; csv?: boolean }>({
  usage: 'cost',
  summary: 'what was spent, and what is left',
  group: 'Look',
  view: 'cost',
  options: {
    '--by <what>': 'day, week, month, loop, model or agent (default: day)',
    '--since <when>': 'from that day on',
    '--csv': 'for a spreadsheet',
  },
  examples: ['loop cost', 'loop cost --by loop --since 7d', 'loop cost --by month --csv > cost.csv'],
  async run({ open, options: { by = 'day', since } }) {
    const runtime = await open();
    const grouping = oneOf('--by', by, ['day', 'week', 'month', 'loop', 'model', 'agent']);
    return cost(runtime, grouping, since);
  },
  render: (view, { options }) => (options.csv ? renderCsv(view) : renderCost(view)),
});
