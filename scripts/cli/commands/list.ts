import { plural, usageError } from '../../../agents/api/basics.ts';
import { FILTER_NAMES, hasFilter, type ListOptions, listLoops } from '../../../agents/api/views.ts';
import type { ListView } from '../../../schemas/index.ts';
import { command, type Invocation } from '../command.ts';
import { headerRow, table } from '../layout.ts';
import { paintStatus } from '../render.ts';
import { shownTime } from '../times.ts';

type Options = Omit<ListOptions, 'text' | 'limit'> & { limit?: string };

/** How many matches a person is shown. `--all` and `--json` give every one. */
const USUAL_LIMIT = 50;

function readLimit(typed: string): number {
  if (/^[1-9]\d{0,14}$/.test(typed)) return Number(typed);
  throw usageError('usage', `--limit takes a whole number above 0, not "${typed}".`, '--all lists every match.');
}

function readOptions({ args, options, json }: Invocation<Options>): ListOptions {
  // An empty value, as from a variable that is not set, would otherwise match every loop.
  const empty = FILTER_NAMES.find((name) => name !== 'text' && /^[\s,]*$/.test(String(options[name] ?? '-')));
  if (empty) throw usageError('usage', `--${empty} is empty.`, 'Give it a value, or leave it out.');
  const filters = { ...options, text: args.length ? args.join(' ') : undefined };
  const usualLimit = hasFilter(filters) && !options.all && !json ? USUAL_LIMIT : undefined;
  return { ...filters, limit: options.limit === undefined ? usualLimit : readLimit(options.limit) };
}

function describeNoMatch({ since, until }: { since?: string; until?: string }): string {
  const ends = [since && ` from ${shownTime(since)}`, until && ` until ${shownTime(until)}`];
  return `No loop matches${ends.filter(Boolean).join('')}.`;
}

function renderMatches(loops: ListView): string {
  const rows = loops.map((loop) => [loop.id, shownTime(loop.moved_at), paintStatus(loop), loop.executor, loop.title]);
  return loops.length ? table([headerRow('id', 'when', 'status', 'executor', 'title'), ...rows]) : '';
}

export const listCommand = command<ListView, Options>({
  usage: 'list [words...]',
  summary: 'the open loops, or a search of them all',
  group: 'Look',
  view: 'list',
  options: {
    '--all': 'add the closed ones; in a search, show every match',
    '--status <status>': 'such as done, or waiting,failed',
    '--grade <grade>': 'confirmed, tested, reviewed or unproven',
    '--executor <name>': 'such as code or research',
    '--workspace <name|dir>': 'a configured workspace, or a folder',
    '--schedule <name>': 'the runs of a schedule',
    '--since <when>': 'closed or last moved since then, such as monday or 12h',
    '--until <when>': 'and no later than this; a day includes all of that day',
    '--limit <number>': `only the latest (in a search: ${USUAL_LIMIT}, unless --all or --json)`,
  },
  repeatable: ['--status', '--grade', '--executor', '--workspace', '--schedule'],
  examples: [
    'loop list',
    'loop list --all --json',
    'loop list backups rotated',
    'loop list --status failed --since monday --until yesterday',
  ],
  async run(call) {
    const options = readOptions(call);
    const runtime = await call.open();
    const found = listLoops(runtime, options, process.cwd());
    const { loops, total } = found;
    if (!total && hasFilter(options)) call.say(describeNoMatch(found));
    const cut = plural(total - loops.length, 'earlier loop is', 'earlier loops are');
    if (total > loops.length) runtime.warnings.add(`${cut} not shown. \`--limit ${total}\` lists them all.`);
    return loops;
  },
  render(loops, call) {
    const options = readOptions(call);
    if (hasFilter(options)) return renderMatches(loops);
    if (!loops.length) return options.all ? 'No loops yet.' : 'No open loops. `loop list --all` adds the closed ones.';
    const rows = loops.map((loop) => [loop.id, paintStatus(loop), loop.executor, loop.priority, loop.title]);
    return table([headerRow('id', 'status', 'executor', 'priority', 'title'), ...rows]);
  },
});
