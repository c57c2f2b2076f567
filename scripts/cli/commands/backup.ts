import { resolve } from 'node:path';
import { plural } from '../../../agents/api/basics.ts';
import type { BackupView, RestoreView } from '../../../schemas/index.ts';
import { command } from '../command.ts';
import { lines } from '../layout.ts';
import { shownTime } from '../times.ts';

export const backupCommand = command<BackupView>({
  usage: 'backup [file]',
  summary: 'write the whole home to one file, safely while cycles run',
  group: 'Set up',
  view: 'backup',
  examples: ['loop backup', 'loop backup /mnt/backups', 'loop backup home.tar.gz'],
  async run({ home, open, args: [file = '.'] }) {
    const { backup } = await import('../../../agents/api/backup.ts');
    return backup(home(), resolve(file), open);
  },
  render: ({ file, bytes, entries, left_out }) =>
    lines(
      `Wrote ${file}: ${plural(entries, 'journal entry', 'journal entries')}, in ${Math.ceil(bytes / 1024)} KB.`,
      left_out.length > 0 && `Left out: ${left_out.join(', ')}.`,
      'It holds the home’s secrets, so keep it private.',
    ),
});

export const restoreCommand = command<RestoreView, { replace?: boolean }>({
  usage: 'restore <file>',
  summary: 'make the home from a backup, repeating nothing that was done since',
  group: 'Set up',
  view: 'restore',
  options: { '--replace': 'move aside the files that are in the way' },
  examples: ['loop restore home.tar.gz', 'loop restore home.tar.gz --replace'],
  async run({ home, open, args: [file = ''], options }) {
    const { restore } = await import('../../../agents/api/restore.ts');
    return restore(home(), resolve(file), options.replace ?? false, open);
  },
  render: ({ home, created_at, replaced }) =>
    lines(
      `Restored ${home} as it was at ${shownTime(created_at)}.`,
      replaced && `The files that were there are now in ${replaced}.`,
    ),
});
