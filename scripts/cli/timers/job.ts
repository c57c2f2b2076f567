import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, isAbsolute, join } from 'node:path';
import { PACKAGE, shortHash, usageError } from '../../../agents/api/basics.ts';
import { timerLogPath } from './log.ts';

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

/** A cycle stops listening this long before the next tick, so that it has ended by then. */
const LISTEN_MARGIN_SECONDS = 5;

/** npm puts these on PATH only while it runs a script. */
const NPM_FOLDER = /node_modules\/\.bin$|node-gyp-bin$/;

/** Homebrew and snap keep each version in a folder that an upgrade removes, and a link to the current one. */
function throughUpgrades(path: string): string {
  const linked = path
    .replace(/\/Cellar\/([^/]+)\/[^/]+\//, '/opt/$1/')
    .replace(/^(\/snap\/[^/]+)\/\d+\//, '$1/current/');
  return existsSync(linked) && realpathSync(linked) === realpathSync(path) ? linked : path;
}

/** The timer's PATH. Links are resolved, since version managers add ones that last only as long as a shell. */
function lastingPath(): string {
  const folders = [...(process.env.PATH ?? '').split(':'), dirname(process.execPath), '/usr/bin', '/bin'];
  const lasting = folders.filter((folder) => isAbsolute(folder) && existsSync(folder) && !NPM_FOLDER.test(folder));
  const resolved = new Set(lasting.map((folder) => throughUpgrades(realpathSync(folder))));
  return [...resolved].join(':');
}

export function createJob(home: string, { minutes, listen }: { minutes: number; listen: boolean }): Job {
  const argv = [
    throughUpgrades(process.execPath),
    join(PACKAGE, 'dist/loop.cjs'),
    '--home',
    home,
    'cycle',
    '--until-idle',
  ];
  if (listen) argv.push('--listen', String(minutes * 60 - LISTEN_MARGIN_SECONDS));
  argv.push('--timer', `${minutes}m`);

  const env: Job['env'] = { HOME: homedir(), PATH: lastingPath() };
  if (process.env.TZ) env.TZ = process.env.TZ;

  if ([...argv, ...Object.values(env)].some((word) => /\p{Cc}/u.test(word))) {
    const hint = 'Reach it through a link with a plainer name.';
    throw usageError('bad_home', 'A timer cannot name a path that holds a control character.', hint);
  }
  return { name: `fileloop-${shortHash(home).slice(0, 8)}`, home, minutes, argv, env, log: timerLogPath(home) };
}
