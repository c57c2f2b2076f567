import { existsSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { writeThrough } from '../../../agents/base/disk.ts';
import { type Job, must, type Scheduler, succeeds } from './job.ts';

const string = (text: string): string =>
  `<string>${text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;')}</string>`;

const plistPath = ({ name }: Job): string => join(homedir(), 'Library/LaunchAgents', `${name}.plist`);
const domain = (): string => `gui/${process.getuid?.()}`;

const plist = ({ name, minutes, argv, env, log }: Job): string => `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
  <key>Label</key>${string(name)}
  <key>ProgramArguments</key>
  <array>
    ${argv.map(string).join('\n    ')}
  </array>
  <key>EnvironmentVariables</key>
  <dict>
    ${Object.entries(env)
      .map(([key, value]) => `<key>${key}</key>${string(value)}`)
      .join('\n    ')}
  </dict>
  <key>StartInterval</key><integer>${minutes * 60}</integer>
  <key>RunAtLoad</key><true/>
  <key>StandardOutPath</key>${string(log)}
  <key>StandardErrorPath</key>${string(log)}
</dict>
</plist>
`;

function uninstall(job: Job): void {
  succeeds('launchctl', 'bootout', `${domain()}/${job.name}`);
  rmSync(plistPath(job), { force: true });
}

export const launchd: Scheduler = {
  files: (job) => [{ path: plistPath(job), content: plist(job) }],
  isInstalled: (job) => existsSync(plistPath(job)),
  install(job) {
    must('launchctl', ['version']);
    uninstall(job);
    writeThrough(plistPath(job), plist(job));
    must('launchctl', ['bootstrap', domain(), plistPath(job)]);
  },
  uninstall,
  notes: () => ['A launch agent runs while you are logged in and the Mac is awake.'],
};
