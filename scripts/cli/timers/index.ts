/** The system schedulers that can run the timer. */

import type { TimerView } from '../../../schemas/index.ts';
import { cron } from './cron.ts';
import type { Job } from './job.ts';
import { launchd } from './launchd.ts';
import { type Scheduler, tryProgram } from './scheduler.ts';
import { systemd } from './systemd.ts';

type Kind = TimerView['with'];

export const SCHEDULERS: Record<Kind, Scheduler> = { systemd, cron, launchd };

export const KINDS = Object.keys(SCHEDULERS) as Kind[];

export async function installedKinds(job: Job): Promise<Kind[]> {
  const installed: Kind[] = [];
  for (const kind of KINDS) {
    if (await SCHEDULERS[kind].isInstalled(job)) installed.push(kind);
  }
  return installed;
}

export async function defaultKind(): Promise<Kind> {
  if (process.platform === 'darwin') return 'launchd';
  const hasUserSystemd = await tryProgram('systemctl', ['--user', 'show-environment']);
  return hasUserSystemd ? 'systemd' : 'cron';
}
