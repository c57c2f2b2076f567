import { usageError } from '../../../agents/base/errors.ts';
import { duration, localTime, MINUTE } from '../../../agents/base/time.ts';
import { forgetTicks, lastTick, timerTrouble } from '../../../agents/upkeep/heartbeat.ts';
import type { TimerView } from '../../../schemas/index.ts';
import { command, type Invocation, oneOf } from '../command.ts';
import { lines, paragraphs } from '../terminal.ts';
import { cron } from '../timers/cron.ts';
import { type Job, jobFor, type Scheduler, succeeds } from '../timers/job.ts';
import { launchd } from '../timers/launchd.ts';
import { systemd } from '../timers/systemd.ts';

type Kind = TimerView['with'];

interface Options {
  with?: string;
  every?: string;
  listen?: boolean;
}

const SCHEDULERS: Record<Kind, Scheduler> = { systemd, cron, launchd };
const KINDS = Object.keys(SCHEDULERS) as Kind[];

export const installedWith = (job: Job): Kind[] => KINDS.filter((kind) => SCHEDULERS[kind].isInstalled(job));

const usualKind = (): Kind =>
  process.platform === 'darwin' ? 'launchd' : succeeds('systemctl', '--user', 'show-environment') ? 'systemd' : 'cron';

function minutesIn(every = '1m'): number {
  const minutes = duration(every) / MINUTE;
  if (Number.isInteger(minutes) && 60 % minutes === 0) return minutes;
  throw usageError(
    'usage',
    `A timer cannot run every "${every}".`,
    'Give whole minutes that divide an hour, such as 1m, 5m or 30m.',
  );
}

async function run({ args: [typed = 'status'], options, home, open }: Invocation<Options>): Promise<TimerView> {
  const verb = oneOf('timer', typed, ['install', 'uninstall', 'status', 'print']);
  const job = jobFor(home(), minutesIn(options.every), options.listen ?? false);
  const named = options.with === undefined ? undefined : oneOf('--with', options.with, KINDS);
  const present = installedWith(job);
  const kind = named ?? present[0] ?? usualKind();
  const scheduler = SCHEDULERS[kind];
  const view = {
    with: kind,
    installed: present.includes(kind),
    files: scheduler.files(job),
    log: job.log,
    last_cycle: null,
    notes: scheduler.notes(),
  };
  if (verb === 'print') return view;

  const runtime = await open();
  if (verb === 'status') {
    return {
      ...view,
      files: [],
      last_cycle: lastTick(runtime).at ?? null,
      notes: view.installed ? [timerTrouble(runtime) ?? [], view.notes].flat() : [],
    };
  }
  if (verb === 'install') scheduler.install(job);
  // A home has one timer.
  for (const other of present)
    if (verb === 'install' ? other !== kind : !named || other === named) SCHEDULERS[other].uninstall(job);
  if (verb === 'uninstall') forgetTicks(runtime);
  return verb === 'install' ? { ...view, installed: true } : { ...view, installed: false, files: [], notes: [] };
}

function render(view: TimerView, { args: [verb] }: Invocation<Options>): string {
  if (verb === 'print')
    return paragraphs(
      ...view.files.map(({ path, content }) =>
        lines(path && view.with === 'systemd' && `# ${path}`, content.trimEnd()),
      ),
    );
  if (!view.installed)
    return `No timer is installed for this home.${verb === 'uninstall' ? '' : ' `loop timer install` adds one.'}`;
  const last = view.last_cycle ? `It last ran at ${localTime(view.last_cycle)}.` : 'It has not run yet.';
  return lines(
    `The timer is installed, with ${view.with}.${verb === 'install' ? '' : ` ${last}`}`,
    ...view.files.map(({ path }) => path && `  ${path}`),
    `Its log is ${view.log}`,
    ...view.notes,
  );
}

export const timerCommand = command<TimerView, Options>({
  usage: 'timer [install|uninstall|status|print]',
  summary: 'have the system run cycles while you are away',
  group: 'Set up',
  view: 'timer',
  options: {
    '--with <kind>': 'systemd, cron or launchd (default: what this machine has)',
    '--every <minutes>': 'such as 5m (default: 1m)',
    '--listen': 'wait for input between ticks, so that replies are immediate',
  },
  examples: ['loop timer install', 'loop timer install --listen', 'loop timer print --with cron'],
  run,
  render,
});
