import type { DoctorView } from '../../../schemas/index.ts';
import { command } from '../command.ts';
import { table } from '../layout.ts';
import { paint } from '../terminal.ts';
import { installedKinds } from '../timers/index.ts';
import { createJob } from '../timers/job.ts';

const MARKS = {
  ok: { style: 'green', symbol: '✓' },
  advice: { style: 'yellow', symbol: '•' },
  problem: { style: 'red', symbol: '✗' },
} as const;

function renderFindings({ findings }: DoctorView): string {
  const rows: string[][] = [];
  for (const { area, level, message, remedy } of findings) {
    const { style, symbol } = MARKS[level];
    rows.push([paint(style, symbol), area, message]);
    if (remedy) rows.push(['', '', paint('dim', remedy)]);
  }
  return table(rows);
}

export const doctorCommand = command<DoctorView>({
  usage: 'doctor',
  summary: 'check that everything would work unattended',
  group: 'Set up',
  view: 'doctor',
  examples: ['loop doctor'],
  async run({ open }) {
    const runtime = await open();
    const { doctor } = await import('../../../agents/api/doctor/index.ts');
    // A timer is found by its job's name, which depends only on the home.
    const job = createJob(runtime.settings.home, { minutes: 1, listen: false });
    const hasTimer = (await installedKinds(job)).length > 0;
    return doctor(runtime, hasTimer);
  },
  render: renderFindings,
  exitCode: ({ ok }) => (ok ? 0 : 1),
});
