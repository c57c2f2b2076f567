import { audit } from '../../../agents/api/audit.ts';
import { firstOf } from '../../../agents/base/chores.ts';
import { oneLine, plural, printable } from '../../../agents/base/text.ts';
import { localTime } from '../../../agents/base/time.ts';
import { diff, log } from '../../../agents/views/history.ts';
import { list, patchOf, rankedQueue, show } from '../../../agents/views/loops.ts';
import { status } from '../../../agents/views/status.ts';
import type { AuditView, DiffView, ListView, LogView, PlanView, ShowView, StatusView } from '../../../schemas/index.ts';
import { command, numberOption, stopOnSignals } from '../command.ts';
import { renderLoop, renderStatus, statusWord } from '../render.ts';
import { harmless, lines, paint, print, type Style, table } from '../terminal.ts';

const heading = (...names: string[]): string[] => names.map((name) => paint('dim', name));

const DIFF_STYLES: Record<string, Style> = { '+': 'green', '-': 'red', '@': 'cyan' };

const renderDiff = (text: string): string =>
  text.replace(/^[-+@].*/gm, (line) => paint(DIFF_STYLES[line.charAt(0)] ?? 'dim', line));

const renderLog = (view: LogView): string =>
  lines(
    ...view.map(
      ({ at, loop, says }) => `${paint('dim', localTime(at))}  ${loop ? `${loop} ` : ''}${oneLine(says, 600)}`,
    ),
  );

function renderAudit({ ok, checked, faults, notes }: AuditView): string {
  const parts = [
    plural(checked.entries, 'journal entry', 'journal entries'),
    plural(checked.files, 'file'),
    plural(checked.loops, 'loop'),
    plural(checked.signatures, 'signature'),
    plural(checked.evidence, 'piece of evidence', 'pieces of evidence'),
  ];
  return lines(
    ...faults.map(({ path, message }) => `${paint('red', path)}: ${message}`),
    ...notes,
    `${ok ? paint('green', 'No faults') : paint('red', plural(faults.length, 'fault'))} in ${parts.join(', ')}.`,
    faults.some(({ code }) => code.endsWith('_file')) &&
      '`loop audit --repair` puts files back from the journal, and keeps what it finds in state/rejected/.',
  );
}

export const LOOK = [
  command<StatusView>({
    usage: 'status',
    summary: 'one screen: what is open, what waits and why',
    group: 'Look',
    view: 'status',
    examples: ['loop status', 'loop status --json'],
    run: async ({ open }) => status(await open()),
    render: renderStatus,
  }),
  command<ListView, { all?: boolean }>({
    usage: 'list',
    summary: 'the open loops',
    group: 'Look',
    view: 'list',
    options: { '--all': 'add the closed ones' },
    examples: ['loop list', 'loop list --all --json'],
    run: async ({ open, options }) => list(await open(), options.all ?? false),
    render: (loops, { options }) =>
      loops.length
        ? table([
            heading('id', 'status', 'executor', 'priority', 'title'),
            ...loops.map((loop) => [loop.id, statusWord(loop), loop.executor, loop.priority, loop.title]),
          ])
        : options.all
          ? 'No loops yet.'
          : 'No open loops. `loop list --all` adds the closed ones.',
  }),
  command<ShowView, { diff?: boolean }>({
    usage: 'show <id>',
    summary: 'one loop, with its answer and its checks',
    group: 'Look',
    view: 'show',
    options: { '--diff': 'print the patch of its latest work' },
    examples: ['loop show kd7', 'loop show kd7 --diff'],
    async run({ open, args: [id = ''], options }) {
      const runtime = await open();
      const view = show(runtime, id);
      return options.diff ? { ...view, diff: await patchOf(runtime, view.id) } : view;
    },
    render: (view) => (view.diff === undefined ? renderLoop(view) : renderDiff(view.diff ?? '') || 'It has no patch.'),
  }),
  command<PlanView>({
    usage: 'plan',
    summary: 'the ready loops in order, with each score’s parts',
    group: 'Look',
    view: 'plan',
    examples: ['loop plan'],
    run: async ({ open }) => rankedQueue(await open()),
    render: (queue) =>
      queue.length
        ? table([
            heading('id', 'step', 'score', 'priority', 'due', 'age', 'dependants', 'title'),
            ...queue.map(({ id, step, score, parts, title }) => [
              id,
              step,
              ...[score, ...Object.values(parts)].map((points) => points.toFixed(1)),
              title,
            ]),
          ])
        : 'Nothing is ready. `loop status` says what waits.',
  }),
  command<LogView | undefined, { limit?: string; since?: string; follow?: boolean }>({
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
    async run({ open, args: [loop], options: { limit, since, follow }, json }) {
      const runtime = await open();
      let view = log(runtime, { loop, since, limit: numberOption('--limit', limit, since || loop ? Infinity : 50) });
      if (!follow) return view;
      stopOnSignals(runtime.stopping);
      for (
        let afterSeq = 0;
        !runtime.stopping.signal.aborted;
        view = log(runtime, { loop, limit: Infinity, afterSeq })
      ) {
        for (const line of view)
          print('stdout', `${json ? printable(JSON.stringify(line)) : renderLog(harmless([line]))}\n`);
        afterSeq = runtime.store.catalog.seq;
        await firstOf([], 250);
      }
      return undefined;
    },
    render: (view = []) => renderLog(view) || 'Nothing happened.',
  }),
  command<DiffView, { since?: string }>({
    usage: 'diff [id]',
    summary: 'git’s diff of state/: the last cycle, or one loop',
    group: 'Look',
    view: 'diff',
    options: { '--since <when>': 'from an ISO date, 2h or 09:00 on' },
    examples: ['loop diff', 'loop diff kd7', 'loop diff --since 12h'],
    run: async ({ open, args: [loop], options: { since } }) => diff(await open(), { loop, since }),
    render: (view) => renderDiff(view.diff) || 'No changes.',
  }),
  command<AuditView, { repair?: boolean }>({
    usage: 'audit',
    summary: 'check the journal, files, signatures and evidence again',
    group: 'Look',
    view: 'audit',
    options: { '--repair': 'first put damaged files back, repair git’s history, and give up a lost signing key' },
    examples: ['loop audit', 'loop audit --repair'],
    run: async ({ open, options }) => audit(await open(), options.repair ?? false),
    render: renderAudit,
    exitCode: ({ ok }) => (ok ? 0 : 1),
  }),
];
