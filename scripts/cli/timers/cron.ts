import { LoopError, runProgram, shellWord } from '../../../agents/api/basics.ts';
import type { Job } from './job.ts';
import { runOrThrow, type Scheduler } from './scheduler.ts';

/** Debian's cron refuses a command of 1,000 characters. */
const MAX_COMMAND_BYTES = 990;

/** Cron ends a command at a bare %. Outside quotes, `\%` is a % to cron and to a shell alike. */
function cronWord(word: string): string {
  const pieces = word.split('%').map((piece) => piece && shellWord(piece));
  return pieces.join('\\%');
}

/** The comment at its end marks the line as this job's. */
function formatCommand({ name, argv, env, log }: Job, pathFolders: string[]): string {
  const variables = Object.entries({ ...env, PATH: pathFolders.join(':') });
  const assignments = variables.map(([key, value]) => `${key}=${cronWord(value)}`);
  return `${[...assignments, ...argv.map(cronWord)].join(' ')} >>${cronWord(log)} 2>&1 # ${name}`;
}

/** Drops folders from the end of PATH until the command is short enough. /bin, /usr/bin and Node's folder are kept. */
function fitCommand(job: Job): string {
  const [node = ''] = job.argv;
  const isNeeded = (folder: string): boolean => /^(\/usr)?\/bin$/.test(folder) || node.startsWith(`${folder}/`);
  const folders = (job.env.PATH ?? '').split(':');
  while (Buffer.byteLength(formatCommand(job, folders)) > MAX_COMMAND_BYTES) {
    const spare = folders.findLastIndex((folder) => !isNeeded(folder));
    if (spare < 0) {
      throw new LoopError('timer', 'The paths are too long for a cron line.', 'Use --with systemd, or a shorter home.');
    }
    folders.splice(spare, 1);
  }
  return formatCommand(job, folders);
}

function minuteField(minutes: number): string {
  if (minutes === 60) return '0';
  return minutes === 1 ? '*' : `*/${minutes}`;
}

const formatLine = (job: Job): string => `${minuteField(job.minutes)} * * * * ${fitCommand(job)}\n`;

/** Each line ends with a newline. It throws if there is a crontab that cannot be read, so that it is not overwritten. */
async function readCrontab(): Promise<string[]> {
  const env = { ...process.env, LC_ALL: 'C' };
  const { ending, exitCode, stdout, stderr } = await runProgram('crontab', ['-l'], { env });
  if (exitCode === 0) {
    const lines = String(stdout)
      .split(/(?<=\n)/)
      .filter(Boolean);
    return lines.map((line) => line.replace(/\n?$/, '\n'));
  }
  if (ending === 'not found' || ending === 'not started' || /no crontab|no such file/i.test(stderr)) return [];
  throw new LoopError('timer', `\`crontab -l\` failed: ${stderr.trim()}`, 'Nothing was changed. Try --with systemd.');
}

const isLineOf = ({ name }: Job, line: string): boolean => line.trimEnd().endsWith(`# ${name}`);

async function replaceLine(job: Job, newLine: string): Promise<void> {
  const otherLines = (await readCrontab()).filter((line) => !isLineOf(job, line));
  await runOrThrow('crontab', ['-'], otherLines.join('') + newLine);
}

export const cron: Scheduler = {
  files: (job) => [{ path: null, content: formatLine(job) }],
  isInstalled: async (job) => (await readCrontab()).some((line) => isLineOf(job, line)),
  install: (job) => replaceLine(job, formatLine(job)),
  uninstall: (job) => replaceLine(job, ''),
  notes: ['The cron daemon must be running. It runs whether or not you are logged in.'],
};
