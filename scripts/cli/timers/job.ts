import { spawnSync } from 'node:child_process';
import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, isAbsolute, join } from 'node:path';
import { LoopError, usageError } from '../../../agents/base/errors.ts';
import { shortHash } from '../../../agents/base/hashing.ts';
import { PACKAGE } from '../../../agents/base/paths.ts';
import type { TimerView } from '../../../schemas/index.ts';

/** What a timer runs. Nothing in it depends on a shell profile. */
export interface Job {
  /** Different for each home. */
  name: string;
  home: string;
  minutes: number;
  argv: string[];
  env: Record<string, string>;
  log: string;
}

export interface Scheduler {
  files(job: Job): TimerView['files'];
  isInstalled(job: Job): boolean;
  install(job: Job): void;
  uninstall(job: Job): void;
  notes(): string[];
}

export const timerLog = (home: string): string => join(home, 'timer.log');

/** Version managers put links in folders that last only as long as a shell, so each folder is resolved. */
function lastingPath(): string {
  const folders = [...(process.env.PATH ?? '').split(':'), dirname(process.execPath), '/usr/bin', '/bin'];
  const lasting = folders.filter(
    (folder) => isAbsolute(folder) && existsSync(folder) && !/node_modules\/\.bin$|node-gyp-bin$/.test(folder),
  );
  return [...new Set(lasting.map((folder) => realpathSync(folder)))].join(':');
}

export function jobFor(home: string, minutes: number, listen: boolean): Job {
  const listening = listen ? ['--listen', String(minutes * 60 - 5)] : [];
  const argv = [
    process.execPath,
    join(PACKAGE, 'dist/loop.cjs'),
    '--home',
    home,
    'cycle',
    '--until-idle',
    ...listening,
    '--timer',
    `${minutes}m`,
  ];
  const env = { HOME: homedir(), PATH: lastingPath(), ...(process.env.TZ && { TZ: process.env.TZ }) };
  if (/\p{Cc}/u.test([...argv, ...Object.values(env)].join())) {
    throw usageError(
      'bad_home',
      'A timer cannot name a path that holds a control character.',
      'Reach it through a link with a plainer name.',
    );
  }
  return { name: `fileloop-${shortHash(home).slice(0, 8)}`, home, minutes, argv, env, log: timerLog(home) };
}

export const succeeds = (program: string, ...args: string[]): boolean => spawnSync(program, args).status === 0;

export function must(program: string, args: string[], input?: string): void {
  const { status, stderr, error } = spawnSync(program, args, { input, encoding: 'utf8' });
  if (status === 0) return;
  const message = `\`${program} ${args.join(' ')}\` failed: ${error ? 'it is not installed' : stderr.trim()}`;
  throw new LoopError(
    'timer',
    message,
    'Choose another with --with, or install what `loop timer print` shows by hand.',
  );
}
