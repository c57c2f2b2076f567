import { oneLine, usageError } from '../../../agents/api/basics.ts';
import { forget, keep, listMemories, remember } from '../../../agents/api/memory.ts';
import type { MemoryEntry, RememberView } from '../../../schemas/index.ts';
import { revealInvisible } from '../../../schemas/invisible.ts';
import { command } from '../command.ts';
import { commaList, paragraphs, table } from '../layout.ts';
import { paint } from '../terminal.ts';
import { shownTime } from '../times.ts';

type Options = { pin?: boolean; list?: boolean; keep?: string; forget?: string };

/** More than any learned fact has, so that the owner sees all of what they keep. */
const LONGEST_SHOWN = 500;

const SOURCES = new Map([
  ['tests', 'a check that passed'],
  ['note', 'your note'],
  ['answer', 'your answer'],
  ['follow-up', 'a follow-up'],
]);

const HOW_TO_DECIDE = 'A proposed fact is not used until `loop remember --keep ID`. `--forget ID` declines it.';

function standingOf({ pinned, proposed }: MemoryEntry, isForgotten: boolean): string {
  if (isForgotten) return proposed ? 'declined' : 'forgotten';
  if (proposed) return 'proposed';
  return pinned ? 'pinned' : 'fact';
}

function describeSource({ source, workspace }: MemoryEntry): string {
  const place = workspace && `for ${workspace}`;
  if (!source) return commaList('from you', place);
  // The owner may have edited the file, so its kind and its date can be anything.
  const what = SOURCES.get(source.kind) ?? source.kind;
  const when = Number.isNaN(Date.parse(source.at)) ? source.at : shownTime(source.at);
  return commaList(`from ${what} in loop ${source.loop}`, when, place);
}

function memoryRows(memory: MemoryEntry, isForgotten: boolean): string[][] {
  const row = [memory.id, standingOf(memory, isForgotten), oneLine(revealInvisible(memory.text), LONGEST_SHOWN)];
  return [row, ['', '', paint('dim', describeSource(memory))]];
}

export const rememberCommand = command<RememberView, Options>({
  usage: 'remember [text...]',
  summary: 'keep a fact for the briefs that it bears on, or pin a rule to them all',
  group: 'Work',
  view: 'remember',
  options: {
    '--pin': 'put it in every brief, word for word',
    '--list': 'show them all, and where each came from',
    '--keep <id>': 'keep a fact that a loop has proposed',
    '--forget <id>': 'remove one, or decline a proposed one',
  },
  examples: [
    'loop remember --pin "Never touch migrations/"',
    'loop remember "Staging is on port 8443"',
    'loop remember --list',
  ],
  async run({ open, args, options }) {
    const hasText = args.length > 0;
    if (hasText && (options.list || options.forget !== undefined)) {
      throw usageError('usage', 'A text cannot go with --list or --forget.', 'Give one of them at a time.');
    }
    if (options.keep !== undefined && (hasText || options.pin || options.list || options.forget !== undefined)) {
      throw usageError('usage', '--keep cannot go with a text, --pin, --list or --forget.', 'Give it by itself.');
    }
    const runtime = await open();
    if (options.keep !== undefined) return keep(runtime, options.keep);
    if (options.forget !== undefined) return forget(runtime, options.forget);
    if (options.list || (!hasText && !options.pin)) return listMemories(runtime);
    return remember(runtime, args.join(' '), options.pin ?? false);
  },
  render(memories, { options }) {
    if (!memories.length) return 'Nothing is remembered.';
    const isForgotten = options.forget !== undefined;
    const rows = memories.flatMap((memory) => memoryRows(memory, isForgotten));
    return paragraphs(table(rows), !isForgotten && memories.some(({ proposed }) => proposed) && HOW_TO_DECIDE);
  },
});
