import { plural } from '../../../agents/base/text.ts';
import { dollars } from '../../../agents/policy/budget.ts';
import { cost } from '../../../agents/views/cost.ts';
import type { CostRow, CostView } from '../../../schemas/index.ts';
import { command, oneOf } from '../command.ts';
import { lines, paint, paragraphs, table } from '../terminal.ts';

/** A spreadsheet would run a cell that starts like a formula. */
const cell = (value: string | number): string =>
  typeof value === 'number'
    ? value.toFixed(8).replace(/\.?0+$/, '')
    : `"${value.replace(/^\s*[=+\-@＝＋－＠]/, "'$&").replaceAll('"', '""')}"`;

const tokenCounts = ({ tokens }: CostRow): number[] => [
  tokens.input,
  tokens.cache_read,
  tokens.cache_write,
  tokens.output,
];

const asCsv = ({ by, rows }: CostView): string =>
  [
    `${by},calls,usd,estimated_usd,unpriced_calls,input_tokens,cache_read_tokens,cache_write_tokens,output_tokens`,
    ...rows.map((row) =>
      [row.key, row.calls, row.usd, row.estimated_usd, row.unpriced, ...tokenCounts(row)].map(cell).join(','),
    ),
  ].join('\n');

function renderCost(view: CostView): string {
  const marks = ({ estimated_usd, unpriced }: CostRow): string =>
    [estimated_usd && `${dollars(estimated_usd)} estimated`, unpriced && `${unpriced} unpriced`]
      .filter(Boolean)
      .join(', ');
  const rows = [...view.rows, view.total].map((row) => [
    row.key,
    dollars(row.usd),
    ...[row.calls, ...tokenCounts(row)].map(String),
    paint('yellow', marks(row)),
  ]);
  return paragraphs(
    view.rows.length
      ? table([
          [view.by, 'cost', 'calls', 'in', 'cache read', 'cache write', 'out'].map((name) => paint('dim', name)),
          ...rows,
        ])
      : `No calls since ${view.since.slice(0, 10)}.`,
    lines(
      ...view.budgets.map(
        ({ period, left_usd, limit_usd }) =>
          `${dollars(left_usd)} of ${dollars(limit_usd)} is left for the ${period} (UTC).`,
      ),
      view.usd_per_verified !== null &&
        `This month: ${plural(view.verified, 'verified result')}, at ${dollars(view.usd_per_verified)} each.`,
    ),
  );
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
  run: async ({ open, options: { by = 'day', since } }) =>
    cost(await open(), oneOf('--by', by, ['day', 'week', 'month', 'loop', 'model', 'agent']), since),
  render: (view, { options }) => (options.csv ? asCsv(view) : renderCost(view)),
});
