import { oneLine, usageError } from '../../../agents/api/basics.ts';
import { forget, listMemories, remember } from '../../../agents/api/memory.ts';
import type { RememberView } from '../../../schemas/index.ts';
import { command } from '../command.ts';
import { table } from '../layout.ts';

function memoryRow({ id, pinned, text }: RememberView[number], isForgotten: boolean): string[] {
  const kind = pinned ? 'pinned' : 'fact';
  return [id, isForgotten ? 'forgotten' : kind, oneLine(text, 200)];
}

export const rememberCommand = command<RememberView, { pin?: boolean; list?: boolean; forget?: string }>({
  usage: 'remember [text...]',
  summary: 'keep a fact for the briefs that it bears on, or pin a rule to them all',
  group: 'Work',
  view: 'remember',
  options: {
    '--pin': 'put it in every brief, word for word',
    '--list': 'show them all',
    '--forget <id>': 'remove one',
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
    const runtime = await open();
    if (options.forget !== undefined) return forget(runtime, options.forget);
    if (options.list || (!hasText && !options.pin)) return listMemories(runtime);
    return remember(runtime, args.join(' '), options.pin ?? false);
  },
  render(memories, { options }) {
    if (!memories.length) return 'Nothing is remembered.';
    return table(memories.map((memory) => memoryRow(memory, Boolean(options.forget))));
  },
});
