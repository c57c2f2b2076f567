import { enqueue } from '../../../agents/api/enqueue.ts';
import { cycleOnce, cycleUntilIdle, runToRest } from '../../../agents/api/running.ts';
import { plural } from '../../../agents/base/text.ts';
import { duration, localTime, SECOND } from '../../../agents/base/time.ts';
import type { Runtime } from '../../../agents/runtime/runtime.ts';
import { reportFailedCycle, reportSoundCycle } from '../../../agents/upkeep/breakdown.ts';
import { recordTick } from '../../../agents/upkeep/heartbeat.ts';
import type { CycleView, EnqueueView, ShowView, StepReport } from '../../../schemas/index.ts';
import { command, type Invocation, numberOption, stopOnSignals } from '../command.ts';
import { renderGlimpse, renderLoop } from '../render.ts';
import { REQUEST_OPTIONS, type RequestOptions, requestFrom } from '../request.ts';
import { harmless, indent, lines, paint, progressLine, table } from '../terminal.ts';
import { boundLog } from '../timers/log.ts';

function attend(runtime: Runtime): Runtime {
  stopOnSignals(runtime.stopping);
  runtime.onProgress = (loop, line) => progressLine.set(`${loop} ${line}`);
  return runtime;
}

function renderEnqueued(view: EnqueueView): string {
  const verb = view.repeated ? 'Already there, by its key:' : view.id ? 'Queued' : 'Would queue';
  const details = [
    view.workspace && `in ${view.workspace}`,
    view.priority !== 'normal' && `${view.priority} priority`,
    view.after.length > 0 && `after ${view.after.join(', ')}`,
    view.at && `at ${localTime(view.at)}`,
    view.due && `due ${localTime(view.due)}`,
  ];
  return lines(
    `${verb} ${view.id ? `${paint('bold', view.id)} ` : ''}for ${view.executor}: ${view.title}`,
    indent(
      lines(
        details.filter(Boolean).join(', '),
        ...view.notes,
        table(
          (view.steps ?? []).map(({ id, executor, after, approval }) => [
            id,
            executor,
            after.length ? `after ${after.join(', ')}` : '',
            approval ? 'needs approval' : '',
          ]),
        ),
      ),
    ),
  );
}

interface CycleOptions {
  untilIdle?: boolean;
  listen?: string;
  timer?: string;
}

async function runCycles(
  { open, home, options, json, say }: Invocation<CycleOptions>,
  listenMs: number,
): Promise<CycleView> {
  if (options.timer) boundLog(home());
  const runtime = attend(await open());
  const onStep = (report: StepReport): void => {
    progressLine.clear();
    if (!json) say(`${options.timer ? `${localTime(Date.now())}  ` : ''}${renderGlimpse(harmless(report))}`);
  };
  const onTurn = (): void => {
    if (options.timer && runtime.isDue('tick', 30 * SECOND)) recordTick(runtime, duration(options.timer));
  };
  return options.untilIdle || listenMs
    ? cycleUntilIdle(runtime, listenMs, { onStep, onTurn })
    : cycleOnce(runtime, { onStep, onTurn });
}

export const WORK = [
  command<EnqueueView, RequestOptions & { dryRun?: boolean }>({
    usage: 'enqueue [text...]',
    summary: 'add a request, for a later cycle',
    group: 'Work',
    view: 'enqueue',
    options: { ...REQUEST_OPTIONS, '--dry-run': 'show what would be queued' },
    examples: [
      'loop enqueue "What changed in the API?" --at 07:00',
      'loop enqueue "fix the failing date test" --check "npm test"',
      'echo "summarise the notes" | loop enqueue -',
    ],
    async run(call) {
      const { request, arrival } = await requestFrom(call);
      return enqueue(await call.open(), request, arrival, call.options.dryRun);
    },
    render: renderEnqueued,
  }),
  command<ShowView, RequestOptions>({
    usage: 'run [text...]',
    summary: 'add a request, and work on it until it settles or must wait',
    group: 'Work',
    view: 'show',
    options: REQUEST_OPTIONS,
    examples: [
      'loop run "How do I rotate the logs?"',
      `loop run "What is the refund period?" --input '{"sources":["terms.pdf"]}'`,
    ],
    async run(call) {
      const { request, arrival } = await requestFrom(call);
      const runtime = attend(await call.open());
      const { id } = await enqueue(runtime, request, arrival);
      return runToRest(runtime, id as string);
    },
    render: renderLoop,
    exitCode: ({ status }) => (status === 'done' ? 0 : status === 'failed' || status === 'cancelled' ? 1 : 3),
  }),
  command<CycleView, CycleOptions>({
    usage: 'cycle',
    summary: 'take in what is new, and advance one loop',
    group: 'Work',
    view: 'cycle',
    options: {
      '--until-idle': 'go on while work is ready',
      '--listen <seconds>': 'also wait this long for new input',
      '--timer <interval>': 'run as the timer does: dated lines, in a log that is kept small',
    },
    examples: ['loop cycle', 'loop cycle --until-idle', 'loop cycle --listen 55'],
    async run(call) {
      const listenMs = numberOption('--listen', call.options.listen, 0) * SECOND;
      const home = call.home();
      try {
        const view = await runCycles(call, listenMs);
        reportSoundCycle(home);
        return view;
      } catch (error) {
        await reportFailedCycle(home, error);
        throw error;
      }
    },
    render: ({ idle, paused, events, warnings }, { options }) =>
      lines(
        ...warnings.map((warning) => paint('yellow', warning)),
        idle &&
          !options.timer &&
          `${events ? `Took in ${plural(events, 'request')}. ` : ''}${paused ? 'Paused: nothing starts until `loop resume`.' : 'Nothing is ready.'}`,
      ),
  }),
];
