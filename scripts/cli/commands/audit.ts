import { audit } from '../../../agents/api/audit/index.ts';
import { plural } from '../../../agents/api/basics.ts';
import type { AuditView } from '../../../schemas/index.ts';
import { command } from '../command.ts';
import { commaList, lines } from '../layout.ts';
import { paint } from '../terminal.ts';

function renderAudit({ ok, checked, faults, notes }: AuditView): string {
  const verdict = ok ? paint('green', 'No faults') : paint('red', plural(faults.length, 'fault'));
  const scope = commaList(
    plural(checked.entries, 'journal entry', 'journal entries'),
    plural(checked.files, 'file'),
    plural(checked.loops, 'loop'),
    plural(checked.signatures, 'signature'),
    plural(checked.evidence, 'piece of evidence', 'pieces of evidence'),
  );
  const canRepair = faults.some(({ code }) => code.endsWith('_file'));
  return lines(
    ...faults.map(({ path, message }) => `${paint('red', path)}: ${message}`),
    ...notes,
    `${verdict} in ${scope}.`,
    canRepair && '`loop audit --repair` puts files back from the journal, and keeps what it finds in state/rejected/.',
  );
}

export const auditCommand = command<AuditView, { repair?: boolean }>({
  usage: 'audit',
  summary: 'check the journal, files, signatures and evidence again',
  group: 'Look',
  view: 'audit',
  options: { '--repair': 'first put damaged files back, repair git’s history, and give up a lost signing key' },
  examples: ['loop audit', 'loop audit --repair'],
  run: async ({ open, options }) => audit(await open(), options.repair ?? false),
  render: renderAudit,
  exitCode: ({ ok }) => (ok ? 0 : 1),
});
