import { existsSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { writeThrough } from '../../../agents/api/basics.ts';
import type { Job } from './job.ts';
import { runOrThrow, type Scheduler, tryProgram } from './scheduler.ts';

const xmlString = (text: string): string =>
  `<string>${text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;')}</string>`;

const xmlEntry = ([key, value]: [string, string]): string => `<key>${key}</key>${xmlString(value)}`;

const plistPath = ({ name }: Job): string => join(homedir(), 'Library/LaunchAgents', `${name}.plist`);
const userDomain = (): string => `gui/${process.getuid?.()}`;

const formatPlist = ({ name, minutes, argv, env, log }: Job): string => `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
  <key>Label</key>${xmlString(name)}
  <key>ProgramArguments</key>
  <array>
    ${argv.map(xmlString).join('\n    ')}
  </array>
  <key>EnvironmentVariables</key>
  <dict>
    ${Object.entries(env).map(xmlEntry).join('\n    ')}
  </dict>
  <key>StartInterval</key><integer>${minutes * 60}</integer>
  <key>RunAtLoad</key><true/>
  <key>StandardOutPath</key>${xmlString(log)}
  <key>StandardErrorPath</key>${xmlString(log)}
</dict>
</plist>
`;

async function uninstall(job: Job): Promise<void> {
  await tryProgram('launchctl', ['bootout', `${userDomain()}/${job.name}`]);
  rmSync(plistPath(job), { force: true });
}

export const launchd: Scheduler = {
  files: (job) => [{ path: plistPath(job), content: formatPlist(job) }],
  isInstalled: async (job) => existsSync(plistPath(job)),
  async install(job) {
    // This fails before anything is written, if there is no launchd.
    await runOrThrow('launchctl', ['version']);
    await uninstall(job);
    writeThrough(plistPath(job), formatPlist(job));
    await runOrThrow('launchctl', ['bootstrap', userDomain(), plistPath(job)]);
  },
  uninstall,
  notes: ['A launch agent runs while you are logged in and the Mac is awake.'],
};
