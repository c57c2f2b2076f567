import { usageError } from '../../../agents/api/basics.ts';
import { MARKDOWN, PLAIN, report, writeReport } from '../../../agents/api/views.ts';
import type { ReportView } from '../../../schemas/index.ts';
import { oneOf } from '../arguments.ts';
import { command, type Invocation } from '../command.ts';
import { redactView } from '../redaction.ts';
import { paint, printJson } from '../terminal.ts';
import { shownZone } from '../times.ts';

interface Options {
  since?: string;
  all?: boolean;
  markdown?: boolean;
  format?: string;
}

type Format = 'text' | 'markdown' | 'json';

const inBold = (text: string): string => paint('bold', text);

const TERMINAL: typeof PLAIN = {
  ...PLAIN,
  title: inBold,
  heading: inBold,
  command: (typed) => paint('cyan', PLAIN.command(typed)),
};

function formatOf({ json, options }: Invocation<Options>): Format {
  const asked = new Set<Format>();
  if (options.format !== undefined) asked.add(oneOf('--format', options.format, ['text', 'markdown', 'json']));
  if (options.markdown) asked.add('markdown');
  if (json) asked.add('json');
  const [format = 'text', other] = asked;
  if (other) throw usageError('usage', `A report cannot be both ${format} and ${other}.`, 'Ask for one format.');
  return format;
}

export const reportCommand = command<ReportView | undefined, Options>({
  usage: 'report',
  summary: 'what needs you, what was done, and what it cost',
  group: 'Look',
  view: 'report',
  options: {
    '--since <when>': 'from then on (default: 24h)',
    '--all': 'cut no list short',
    '--markdown': 'the same as --format markdown',
    '--format <format>': 'text, markdown or json (default: text)',
  },
  examples: [
    'loop report',
    'loop report --since "yesterday 18:00"',
    'loop report --since 7d --all --markdown > week.md',
  ],
  async run(call) {
    const format = formatOf(call);
    const runtime = await call.open();
    const view = report(runtime, call.options.since);
    if (call.json || format !== 'json') return view;
    printJson(redactView(runtime, view));
    return undefined;
  },
  render(view, call) {
    const style = formatOf(call) === 'markdown' ? MARKDOWN : TERMINAL;
    return view ? writeReport(view, { ...style, zone: shownZone() }, call.options.all === true) : '';
  },
});
