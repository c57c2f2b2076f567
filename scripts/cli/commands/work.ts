/** The commands that run cycles. */

import { plural, SECOND } from '../../../agents/api/basics.ts';
import type { Runtime } from '../../../agents/api/home.ts';
import { cycleOnce, cycleUntilIdle, enqueueAndRun } from '../../../agents/api/running.ts';
import { loadTimerEnv, recordTimerRun, reportFailedCycle, reportSoundCycle } from '../../../agents/api/timer.ts';
import type { CycleView, ShowView, StepReport } from '../../../schemas/index.ts';
import { numberOption } from '../arguments.ts';
import { command, type Invocation } from '../command.ts';
import { lines } from '../layout.ts';
import { progressLine } from '../progress.ts';
import { renderBriefly, renderLoop } from '../render.ts';
import { REPEATABLE_FLAGS, REQUEST_OPTIONS, type RequestOptions, readRequest } from '../request.ts';
import { stopOnSignals } from '../signals.ts';
import { paint, printableCopy } from '../terminal.ts';
import { rotateLog } from '../timers/log.ts';
import { shownTime } from '../times.ts';

/** The exit code of `loop run` for a loop that has not closed. */
const STILL_OPEN = 3;

/** Lets a signal stop the work cleanly, and shows the work's progress. */
export function attachTerminal({ stopping, activity }: Runtime): void {
  stopOnSignals(stopping);
  activity.onProgress = (loop, line) => progressLine.set(`${loop} ${line}`);
}

export function exitCodeOfLoop({ status }: ShowView): number {
  if (status === 'done') return 0;
  if (status === 'failed' || status === 'cancelled') return 1;
  return STILL_OPEN;
}

export const runCommand = command<ShowView, RequestOptions>({
  usage: 'run [text...]',
  summary: 'add a request, and work on it until it settles or must wait',
  group: 'Work',
  view: 'show',
  options: REQUEST_OPTIONS,
  repeatable: REPEATABLE_FLAGS,
  examples: [
    'loop run "How do I rotate the logs?"',
    `loop run "What is the refund period?" --input '{"sources":["terms.pdf"]}'`,
  ],
  async run({ open, args, options }) {
    const { request, arrival } = await readRequest(args, options);
    const runtime = await open();
    attachTerminal(runtime);
    return enqueueAndRun(runtime, request, arrival);
  },
  render: renderLoop,
  exitCode: exitCodeOfLoop,
});

interface CycleOptions {
  untilIdle?: boolean;
  listen?: string;
  /** The timer's interval, if the timer started this process. */
  timer?: string;
}

async function runCycles(call: Invocation<CycleOptions>, listenMs: number): Promise<CycleView> {
  const { open, home, options, json, say } = call;
  if (options.timer) {
    rotateLog(home());
    loadTimerEnv(home(), process.env);
  }
  const runtime = await open();
  attachTerminal(runtime);
  const onStep = (report: StepReport): void => {
    progressLine.clear();
    if (json) return;
    const text = renderBriefly(printableCopy(report));
    say(options.timer ? `${shownTime(Date.now())}  ${text}` : text);
  };
  const onTurn = (): void => {
    if (options.timer) recordTimerRun(runtime, options.timer);
  };
  if (options.untilIdle || listenMs) return cycleUntilIdle(runtime, listenMs, { onStep, onTurn });
  return cycleOnce(runtime, { onStep, onTurn });
}

function describeIdle({ paused, events }: CycleView): string {
  const reason = paused ? 'Paused: nothing starts until `loop resume`.' : 'Nothing is ready.';
  return events ? `Took in ${plural(events, 'request')}. ${reason}` : reason;
}

export const cycleCommand = command<CycleView, CycleOptions>({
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
  render(view, { options }) {
    const warnings = view.warnings.map((warning) => paint('yellow', warning));
    // An idle tick adds nothing to the timer's log.
    return lines(...warnings, view.idle && !options.timer && describeIdle(view));
  },
});
