/** The screen of `loop top`. */

import { oneLine, roughly, SECOND, waitForFirst } from '../../agents/api/basics.ts';
import { type Runtime, refreshSettings } from '../../agents/api/home.ts';
import { status } from '../../agents/api/views.ts';
import type { Glimpse, StatusView } from '../../schemas/index.ts';
import { lines, section } from './layout.ts';
import { redactView } from './redaction.ts';
import { paintStatus } from './render.ts';
import { renderCounts, renderMoney, renderSchedules } from './render-status.ts';
import { paint, printableCopy } from './terminal.ts';

const MAX_OPEN_LOOPS = 40;
const CTRL_C = '\x03';

/** Switches to the alternate screen, hides the cursor, and turns wrapping off so that the terminal cuts long lines. */
const ENTER_SCREEN = '\x1b[?1049h\x1b[?7l\x1b[?25l';
const LEAVE_SCREEN = '\x1b[?25h\x1b[?7h\x1b[?1049l';
const CURSOR_TO_TOP = '\x1b[H';
const ERASE_LINE = '\x1b[2K';
const ERASE_BELOW = '\x1b[J';

export const topView = (runtime: Runtime): StatusView => status(runtime, MAX_OPEN_LOOPS);

function renderRunning({ id, since, title, latest }: StatusView['running'][number]): string {
  const elapsed = roughly(Date.now() - Date.parse(since));
  return lines(`${id}  ${elapsed}  ${title}`, latest && `  ${paint('dim', latest)}`);
}

const renderWaiting = (loop: Glimpse): string =>
  `${loop.id}  ${paintStatus(loop)}  ${loop.title}\n  ${paint('dim', oneLine(loop.why, 300))}`;

export function renderTop(view: StatusView): string {
  const paused = view.paused ? paint('yellow', 'Paused. ') : '';
  const troubles = [...view.warnings, ...view.incidents.map(({ message }) => message)];
  const waiting = view.open.filter((loop) => loop.status !== 'running' || loop.interrupted);
  return lines(
    `${paused}${renderMoney(view)}; ${renderCounts(view) || 'no loops yet'}`,
    ...troubles.map((trouble) => paint('red', oneLine(trouble, 300))),
    section('Running', lines(...view.running.map(renderRunning))),
    section('Schedules', renderSchedules(view.schedules)),
    section('Waiting', lines(...waiting.map(renderWaiting))),
  );
}

function drawScreen(runtime: Runtime): void {
  refreshSettings(runtime);
  const { error, secrets } = runtime.settings;
  const text = error
    ? printableCopy(secrets.redact(error.message))
    : renderTop(printableCopy(redactView(runtime, topView(runtime))));
  const allLines = text.split('\n');
  const room = Math.max(1, (process.stdout.rows || 24) - 1);
  const hidden = allLines.length - room;
  const footer = paint('dim', hidden > 0 ? `${hidden} more lines; q quits` : 'q quits');
  const screen = [...allLines.slice(0, room), footer].map((line) => ERASE_LINE + line).join('\n');
  process.stdout.write(CURSOR_TO_TOP + screen + ERASE_BELOW);
}

/** Redraws each second and on a resize, until q, Ctrl-C or a signal. */
export async function runTop(runtime: Runtime): Promise<void> {
  const { stdin, stdout } = process;
  const { stopping } = runtime;
  const stopped = new Promise((resolve) => stopping.signal.addEventListener('abort', resolve));
  const draw = (): void => drawScreen(runtime);
  if (stdin.isTTY) {
    // In raw mode, Ctrl-C arrives as a key and not as a signal.
    stdin.setRawMode(true);
    stdin.on('data', (keys) => {
      if (keys.includes('q') || keys.includes(CTRL_C)) stopping.abort();
    });
  }
  stdout.on('resize', draw);
  stdout.write(ENTER_SCREEN);
  try {
    while (!stopping.signal.aborted) {
      draw();
      await waitForFirst([stopped], SECOND);
    }
  } finally {
    stdout.off('resize', draw);
    stdout.write(LEAVE_SCREEN);
    if (stdin.isTTY) {
      stdin.setRawMode(false);
      stdin.pause();
    }
  }
}
