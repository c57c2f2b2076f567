import { existsSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { writeThrough } from '../../../agents/api/basics.ts';
import type { Job } from './job.ts';
import { runOrThrow, type Scheduler, tryProgram } from './scheduler.ts';

/** In a unit file, % starts a specifier. */
const escapePercent = (text: string): string => text.replaceAll('%', '%%');

const quote = (text: string): string => `"${escapePercent(text).replace(/["\\]/g, '\\$&')}"`;

/** In a command line, $ also starts a variable. */
const quoteArgument = (word: string): string => quote(word.replaceAll('$', () => '$$'));

const formatVariable = ([key, value]: [string, string]): string => `Environment=${quote(`${key}=${value}`)}`;

function unitPath({ name }: Job, kind: 'service' | 'timer'): string {
  const configFolder = process.env.XDG_CONFIG_HOME || join(homedir(), '.config');
  return join(configFolder, 'systemd/user', `${name}.${kind}`);
}

const formatService = ({ argv, env, log }: Job): string => `[Unit]
Description=fileloop cycle

[Service]
Type=oneshot
${Object.entries(env).map(formatVariable).join('\n')}
ExecStart=/usr/bin/env ${argv.map(quoteArgument).join(' ')}
StandardOutput=append:${escapePercent(log)}
StandardError=inherit
KillMode=mixed
`;

const formatTimer = ({ minutes }: Job): string => `[Unit]
Description=fileloop timer

[Timer]
OnCalendar=${minutes === 60 ? 'hourly' : `*:0/${minutes}`}
AccuracySec=1s

[Install]
WantedBy=timers.target
`;

const unitFiles = (job: Job): { path: string; content: string }[] => [
  { path: unitPath(job, 'service'), content: formatService(job) },
  { path: unitPath(job, 'timer'), content: formatTimer(job) },
];

export const systemd: Scheduler = {
  files: unitFiles,
  isInstalled: async (job) => existsSync(unitPath(job, 'timer')),
  async install(job) {
    // This fails before anything is written, if the user has no systemd.
    await runOrThrow('systemctl', ['--user', 'daemon-reload']);
    for (const { path, content } of unitFiles(job)) writeThrough(path, content);
    await runOrThrow('systemctl', ['--user', 'daemon-reload']);
    await runOrThrow('systemctl', ['--user', 'enable', '--now', `${job.name}.timer`]);
    await runOrThrow('systemctl', ['--user', 'restart', `${job.name}.timer`]);
  },
  async uninstall(job) {
    await tryProgram('systemctl', ['--user', 'disable', '--now', `${job.name}.timer`]);
    for (const { path } of unitFiles(job)) rmSync(path, { force: true });
    await tryProgram('systemctl', ['--user', 'daemon-reload']);
  },
  notes: ['A user timer stops when you log out, unless lingering is on. `loginctl enable-linger` turns it on.'],
};
