/** The commands that show what has happened. */

import { oneLine, printable, waitForFirst } from '../../../agents/api/basics.ts';
import { type Runtime, refreshSettings } from '../../../agents/api/home.ts';
import { diff, lastReadSeq, log } from '../../../agents/api/views.ts';
import type { DiffView, LogView } from '../../../schemas/index.ts';
import { numberOption } from '../arguments.ts';
import { command } from '../command.ts';
import { lines } from '../layout.ts';
import { redactView } from '../redaction.ts';
import { renderPatch } from '../render-patch.ts';
import { stopOnSignals } from '../signals.ts';
import { paint, print, printableCopy } from '../terminal.ts';
import { shownTime } from '../times.ts';

const DEFAULT_LINES = 50;
const FOLLOW_EVERY_MS = 250;

function renderLogLine({ at, loop, says }: LogView[number]): string {
  const subject = loop ? `${loop} ` : '';
  return `${paint('dim', shownTime(at))}  ${subject}${oneLine(says, 600)}`;
}

function printLogLines(runtime: Runtime, view: LogView, json: boolean): void {
  for (const line of redactView(runtime, view)) {
    const text = json ? printable(JSON.stringify(line)) : renderLogLine(printableCopy(line));
    print('stdout', `${text}\n`);
  }
}

/** Prints what is added to the journal after the last call of `log`, until the process is asked to end. */
async function followLog(runtime: Runtime, loop: string | undefined, json: boolean): Promise<void> {
  while (true) {
    const afterSeq = lastReadSeq(runtime);
    await waitForFirst([], FOLLOW_EVERY_MS);
    if (runtime.stopping.signal.aborted) return;
    refreshSettings(runtime);
    printLogLines(runtime, log(runtime, { loop, limit: Infinity, afterSeq }), json);
  }
}

export const logCommand = command<LogView | undefined, { limit?: string; since?: string; follow?: boolean }>({
  usage: 'log [id]',
  summary: 'the journal in words',
  group: 'Look',
  view: 'log',
  options: {
    '-n, --limit <lines>': 'how many of the latest (default: 50)',
    '-f, --follow': 'go on printing; with --json, one value a line',
    '--since <when>': 'from an ISO date, 2h or 09:00 on',
  },
  examples: ['loop log', 'loop log kd7', 'loop log --since yesterday'],
  async run({ open, args: [loop], options, json }) {
    const runtime = await open();
    const { since, follow } = options;
    const limit = numberOption('--limit', options.limit, since || loop ? Infinity : DEFAULT_LINES);
    const view = log(runtime, { loop, since, limit });
    if (!follow) return view;
    stopOnSignals(runtime.stopping);
    printLogLines(runtime, view, json);
    await followLog(runtime, loop, json);
    return undefined;
  },
  render: (view = []) => lines(...view.map(renderLogLine)) || 'Nothing happened.',
});

export const diffCommand = command<DiffView, { since?: string }>({
  usage: 'diff [id]',
  summary: 'git’s diff of state/: the last thing that happened, or one loop',
  group: 'Look',
  view: 'diff',
  options: { '--since <when>': 'from an ISO date, 2h or 09:00 on' },
  examples: ['loop diff', 'loop diff kd7', 'loop diff --since 12h'],
  run: async ({ open, args: [loop], options: { since } }) => diff(await open(), { loop, since }),
  render: (view) => renderPatch(view.diff) || (view.note ?? 'No changes.'),
});
