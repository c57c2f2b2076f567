import { firstOf } from '../../agents/base/chores.ts';
import { oneLine } from '../../agents/base/text.ts';
import { roughly, SECOND } from '../../agents/base/time.ts';
import { dollars } from '../../agents/policy/budget.ts';
import type { Runtime } from '../../agents/runtime/runtime.ts';
import { status } from '../../agents/views/status.ts';
import type { StatusView } from '../../schemas/index.ts';
import { renderSchedules, statusWord, tally } from './render.ts';
import { harmless, lines, paint, section } from './terminal.ts';

export const topView = (runtime: Runtime): StatusView => status(runtime, 40);

export function renderTop(view: StatusView): string {
  const running = view.running.map(({ id, since, latest }) =>
    lines(
      `${id}  ${roughly(Date.now() - Date.parse(since))}  ${view.open.find((loop) => loop.id === id)?.title ?? ''}`,
      latest && `  ${paint('dim', latest)}`,
    ),
  );
  const waiting = view.open
    .filter((loop) => loop.status !== 'running')
    .map((loop) => `${loop.id}  ${statusWord(loop)}  ${loop.title}\n  ${paint('dim', oneLine(loop.why, 300))}`);
  return lines(
    `${view.paused ? paint('yellow', 'Paused. ') : ''}${dollars(view.spent_today_usd)} today; ${tally(view) || 'no loops yet'}`,
    ...[...view.warnings, ...view.incidents.map(({ message }) => message)].map((line) =>
      paint('red', oneLine(line, 300)),
    ),
    section('Running', lines(...running)),
    section('Schedules', renderSchedules(view.schedules)),
    section('Waiting', lines(...waiting)),
  );
}

/** Redraws each second and on a resize, until q. The terminal is told not to wrap, so it cuts wide characters itself. */
export async function runTop(runtime: Runtime): Promise<void> {
  const { stdin, stdout } = process;
  const { stopping } = runtime;
  const stopped = new Promise((resolve) => stopping.signal.addEventListener('abort', resolve));
  const draw = (): void => {
    runtime.reloadIfOlderThan(SECOND);
    const screen = (
      runtime.configError ? harmless(runtime.configError.message) : renderTop(harmless(topView(runtime)))
    ).split('\n');
    const room = Math.max(1, (stdout.rows || 24) - 1);
    const footer = paint('dim', `${screen.length > room ? `${screen.length - room} more lines; ` : ''}q quits`);
    stdout.write(`\x1b[H${[...screen.slice(0, room), footer].map((line) => `\x1b[2K${line}`).join('\n')}\x1b[J`);
  };
  if (stdin.isTTY)
    stdin.setRawMode(true).on('data', (keys) => ['q', '\x03'].some((key) => keys.includes(key)) && stopping.abort());
  stdout.on('resize', draw).write('\x1b[?1049h\x1b[?7l\x1b[?25l');
  try {
    for (; !stopping.signal.aborted; await firstOf([stopped], SECOND)) draw();
  } finally {
    stdout.off('resize', draw).write('\x1b[?25h\x1b[?7h\x1b[?1049l');
    if (stdin.isTTY) stdin.setRawMode(false).pause();
  }
}
