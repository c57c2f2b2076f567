import { duration, MINUTE, usageError } from '../../../agents/api/basics.ts';
import { forgetTimerRuns, removeTimerEnv, saveTimerEnv, timerHealth } from '../../../agents/api/timer.ts';
import type { TimerView } from '../../../schemas/index.ts';
import { oneOf } from '../arguments.ts';
import { command, type Invocation } from '../command.ts';
import { lines, paragraphs } from '../layout.ts';
import { defaultKind, installedKinds, KINDS, SCHEDULERS } from '../timers/index.ts';
import { createJob, type Job } from '../timers/job.ts';
import { shownTime } from '../times.ts';

interface TimerOptions {
  with?: string;
  every?: string;
  listen?: boolean;
}

const readVerb = ([typed = 'status']: string[]): 'install' | 'uninstall' | 'status' | 'print' =>
  oneOf('timer', typed, ['install', 'uninstall', 'status', 'print']);

function parseMinutes(every = '1m'): number {
  const minutes = duration(every) / MINUTE;
  if (Number.isInteger(minutes) && 60 % minutes === 0) return minutes;
  const hint = 'Give whole minutes that divide an hour, such as 1m, 5m or 30m.';
  throw usageError('usage', `A timer cannot run every "${every}".`, hint);
}

/** With no `named` kind, it removes every one that is installed. */
async function uninstall(job: Job, installed: TimerView['with'][], named?: TimerView['with']): Promise<void> {
  const unwanted = named ? installed.filter((each) => each === named) : installed;
  for (const each of unwanted) await SCHEDULERS[each].uninstall(job);
  if (unwanted.length === installed.length) removeTimerEnv(job.home);
}

async function runTimerCommand(call: Invocation<TimerOptions>): Promise<TimerView> {
  const { args, options, home, open } = call;
  const verb = readVerb(args);
  const job = createJob(home(), { minutes: parseMinutes(options.every), listen: options.listen ?? false });
  const namedKind = options.with === undefined ? undefined : oneOf('--with', options.with, KINDS);
  const installed = await installedKinds(job);
  const kind = namedKind ?? installed[0] ?? (await defaultKind());
  const scheduler = SCHEDULERS[kind];
  const view: TimerView = {
    with: kind,
    installed: installed.includes(kind),
    files: scheduler.files(job),
    log: job.log,
    last_cycle: null,
    notes: scheduler.notes,
  };
  if (verb === 'print') return view;

  const runtime = await open();
  if (verb === 'status') {
    const { lastRun, trouble } = timerHealth(runtime);
    const notes = trouble ? [trouble, ...view.notes] : view.notes;
    return { ...view, files: [], last_cycle: lastRun, notes: view.installed ? notes : [] };
  }
  if (verb === 'install') {
    // A scheduler may start the first cycle as soon as it has the job.
    const carried = saveTimerEnv(job.home, process.env, runtime.settings.envFile);
    await scheduler.install(job);
    // A home has only one timer.
    const replaced = installed.filter((each) => each !== kind);
    for (const each of replaced) await SCHEDULERS[each].uninstall(job);
    return { ...view, installed: true, notes: [...carried, ...view.notes] };
  }
  await uninstall(job, installed, namedKind);
  forgetTimerRuns(runtime);
  return { ...view, installed: false, files: [], notes: [] };
}

/** Only systemd has more than one file, so only its files are headed by their paths. */
function renderFiles(view: TimerView): string {
  const isHeaded = view.with === 'systemd';
  return paragraphs(
    ...view.files.map(({ path, content }) => lines(isHeaded && path && `# ${path}`, content.trimEnd())),
  );
}

function renderTimer(view: TimerView, { args }: Invocation<TimerOptions>): string {
  const verb = readVerb(args);
  if (verb === 'print') return renderFiles(view);
  if (!view.installed) {
    const absent = 'No timer is installed for this home.';
    return verb === 'uninstall' ? absent : `${absent} \`loop timer install\` adds one.`;
  }
  const present = `The timer is installed, with ${view.with}.`;
  const lastRun = view.last_cycle ? `It last ran at ${shownTime(view.last_cycle)}.` : 'It has not run yet.';
  return lines(
    verb === 'install' ? present : `${present} ${lastRun}`,
    ...view.files.map(({ path }) => path && `  ${path}`),
    `Its log is ${view.log}`,
    ...view.notes,
  );
}

export const timerCommand = command<TimerView, TimerOptions>({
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
  run: runTimerCommand,
  render: renderTimer,
});
