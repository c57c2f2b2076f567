import { existsSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { writeThrough } from '../../../agents/base/disk.ts';
import { type Job, must, type Scheduler, succeeds } from './job.ts';

const literal = (text: string): string => text.replaceAll('%', '%%');
const quoted = (text: string): string => `"${literal(text).replace(/["\\]/g, '\\$&')}"`;

const unitPath = ({ name }: Job, kind: string): string =>
  join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'systemd/user', `${name}.${kind}`);

const service = ({ argv, env, log }: Job): string => `[Unit]
Description=fileloop cycle

[Service]
Type=oneshot
${Object.entries(env)
  .map(([key, value]) => `Environment=${quoted(`${key}=${value}`)}`)
  .join('\n')}
ExecStart=/usr/bin/env ${argv.map((word) => quoted(word.replaceAll('$', '$$$$'))).join(' ')}
StandardOutput=append:${literal(log)}
StandardError=inherit
KillMode=mixed
`;

const timer = ({ minutes }: Job): string => `[Unit]
Description=fileloop timer

[Timer]
OnCalendar=${minutes === 60 ? 'hourly' : `*:0/${minutes}`}
AccuracySec=1s

[Install]
WantedBy=timers.target
`;

const files = (job: Job): { path: string; content: string }[] => [
  { path: unitPath(job, 'service'), content: service(job) },
  { path: unitPath(job, 'timer'), content: timer(job) },
];

export const systemd: Scheduler = {
  files,
  isInstalled: (job) => existsSync(unitPath(job, 'timer')),
  install(job) {
    must('systemctl', ['--user', 'daemon-reload']);
    for (const { path, content } of files(job)) writeThrough(path, content);
    for (const args of [['daemon-reload'], ['enable', '--now', `${job.name}.timer`], ['restart', `${job.name}.timer`]])
      must('systemctl', ['--user', ...args]);
  },
  uninstall(job) {
    succeeds('systemctl', '--user', 'disable', '--now', `${job.name}.timer`);
    for (const { path } of files(job)) rmSync(path, { force: true });
    succeeds('systemctl', '--user', 'daemon-reload');
  },
  notes: () => ['A user timer stops when you log out, unless lingering is on. `loginctl enable-linger` turns it on.'],
};
