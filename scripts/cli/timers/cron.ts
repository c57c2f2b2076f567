import { spawnSync } from 'node:child_process';
import { LoopError } from '../../../agents/base/errors.ts';
import { shellWord } from '../../../agents/base/text.ts';
import { type Job, must, type Scheduler } from './job.ts';

/** Debian's cron refuses a command of 1,000 characters. */
const LONGEST_COMMAND = 990;

/** Cron ends a command at a bare %. Outside quotes, `\%` is a % to cron and to a shell alike. */
const cronWord = (word: string): string =>
  word
    .split('%')
    .map((piece) => piece && shellWord(piece))
    .join('\\%');

function line({ name, minutes, argv, env, log }: Job): string {
  const command = (PATH: string[]): string => {
    const variables = Object.entries({ ...env, PATH: PATH.join(':') }).map(
      ([key, value]) => `${key}=${cronWord(value)}`,
    );
    return `${[...variables, ...argv.map(cronWord)].join(' ')} >>${cronWord(log)} 2>&1 # ${name}`;
  };
  const folders = (env.PATH ?? '').split(':');
  while (Buffer.byteLength(command(folders)) > LONGEST_COMMAND) {
    const spare = folders.findLastIndex(
      (folder) => !/^(\/usr)?\/bin$/.test(folder) && !argv[0]?.startsWith(`${folder}/`),
    );
    if (spare < 0)
      throw new LoopError('timer', 'The paths are too long for a cron line.', 'Use --with systemd, or a shorter home.');
    folders.splice(spare, 1);
  }
  return `${minutes === 60 ? '0' : minutes === 1 ? '*' : `*/${minutes}`} * * * * ${command(folders)}\n`;
}

/** A crontab that cannot be read must not be taken for an empty one, and overwritten. */
function currentLines(): string[] {
  const { status, stdout, stderr, error } = spawnSync('crontab', ['-l'], {
    encoding: 'utf8',
    env: { ...process.env, LC_ALL: 'C' },
  });
  if (status === 0)
    return stdout
      .split(/(?<=\n)/)
      .filter(Boolean)
      .map((each) => each.replace(/\n?$/, '\n'));
  if (error || /no crontab|no such file/i.test(stderr)) return [];
  throw new LoopError('timer', `\`crontab -l\` failed: ${stderr.trim()}`, 'Nothing was changed. Try --with systemd.');
}

const isOurs = ({ name }: Job, each: string): boolean => each.trimEnd().endsWith(`# ${name}`);

const replace = (job: Job, ours: string): void =>
  must(
    'crontab',
    ['-'],
    currentLines()
      .filter((each) => !isOurs(job, each))
      .join('') + ours,
  );

export const cron: Scheduler = {
  files: (job) => [{ path: null, content: line(job) }],
  isInstalled: (job) => currentLines().some((each) => isOurs(job, each)),
  install: (job) => replace(job, line(job)),
  uninstall: (job) => replace(job, ''),
  notes: () => ['The cron daemon must be running. It runs whether or not you are logged in.'],
};
