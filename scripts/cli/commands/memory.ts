import { forget, remember } from '../../../agents/api/memory.ts';
import { usageError } from '../../../agents/base/errors.ts';
import { oneLine } from '../../../agents/base/text.ts';
import { readMemories } from '../../../agents/store/memory.ts';
import type { RememberView } from '../../../schemas/index.ts';
import { command } from '../command.ts';
import { table } from '../terminal.ts';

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
    if (args.length && (options.list || options.forget !== undefined))
      throw usageError('usage', 'A text cannot go with --list or --forget.', 'Give one of them at a time.');
    const runtime = await open();
    if (options.forget !== undefined) return forget(runtime, options.forget);
    return options.list || (!args.length && !options.pin)
      ? readMemories(runtime.store.folder)
      : remember(runtime, args.join(' '), options.pin ?? false);
  },
  render: (memories, { options }) =>
    table(
      memories.map(({ id, pinned, text }) => [
        id,
        options.forget ? 'forgotten' : pinned ? 'pinned' : 'fact',
        oneLine(text, 200),
      ]),
    ) || 'Nothing is remembered.',
});
