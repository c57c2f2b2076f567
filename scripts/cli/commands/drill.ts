import { existsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { resolve } from 'node:path';
import type { DrillView } from '../../../schemas/index.ts';
import { numberOption } from '../arguments.ts';
import { command, type Invocation } from '../command.ts';
import { lines } from '../layout.ts';
import { progressLine } from '../progress.ts';
import { stopOnSignals } from '../signals.ts';

interface DrillOptions {
  points?: string;
  dir?: string;
}

/** The home is preferred, because the drill also tests the disk that it runs on. */
function chooseFolder({ home, options }: Invocation<DrillOptions>): string {
  if (options.dir) return resolve(options.dir);
  const folder = home();
  return existsSync(folder) ? folder : tmpdir();
}

export const drillCommand = command<DrillView, DrillOptions>({
  usage: 'drill',
  summary: 'kill a temporary loop at every write and effect, and count the damage',
  group: 'Set up',
  view: 'drill',
  options: {
    '--points <number>': 'try only this many, evenly spread',
    '--dir <folder>': 'on which disk (default: the home’s)',
  },
  examples: ['loop drill', 'loop drill --points 30'],
  async run(call) {
    const stopping = new AbortController();
    stopOnSignals(stopping);
    const parent = chooseFolder(call);
    const maxPoints = Math.max(1, numberOption('--points', call.options.points, Infinity));
    const { runDrill } = await import('../drill/drill.ts');
    return runDrill(parent, maxPoints, stopping.signal, (line) => progressLine.set(line));
  },
  render: ({ points, tried, lost, repeated, uncertain, failures }) =>
    lines(
      ...failures.slice(0, 10),
      `Tried ${tried} of ${points} points: ${lost} lost, ${repeated} repeated, ${uncertain} uncertain.`,
      uncertain > 0 && 'An uncertain send is one that was cut off, and is left for you to settle.',
    ),
  exitCode: ({ ok }) => (ok ? 0 : 1),
});
