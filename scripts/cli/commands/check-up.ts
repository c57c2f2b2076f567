import { existsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { resolve } from 'node:path';
import type { DoctorView, DrillView } from '../../../schemas/index.ts';
import { command, numberOption, stopOnSignals } from '../command.ts';
import { lines, paint, progressLine, table } from '../terminal.ts';
import { jobFor } from '../timers/job.ts';
import { installedWith } from './timer.ts';

const MARKS = { ok: ['green', '✓'], advice: ['yellow', '•'], problem: ['red', '✗'] } as const;

export const CHECK_UP = [
  command<DoctorView>({
    usage: 'doctor',
    summary: 'check that everything would work unattended',
    group: 'Set up',
    view: 'doctor',
    examples: ['loop doctor'],
    async run({ open }) {
      const runtime = await open();
      return (await import('../../../agents/api/doctor/index.ts')).doctor(
        runtime,
        installedWith(jobFor(runtime.home, 1, false)).length > 0,
      );
    },
    render: ({ findings }) =>
      table(
        findings.flatMap(({ area, level, message, remedy }) => [
          [paint(MARKS[level][0], MARKS[level][1]), area, message],
          ...(remedy ? [['', '', paint('dim', remedy)]] : []),
        ]),
      ),
    exitCode: ({ ok }) => Number(!ok),
  }),
  command<DrillView, { points?: string; dir?: string }>({
    usage: 'drill',
    summary: 'kill a temporary loop at every write and effect, and count the damage',
    group: 'Set up',
    view: 'drill',
    options: {
      '--points <number>': 'try only this many, evenly spread',
      '--dir <folder>': 'on which disk (default: the home’s)',
    },
    examples: ['loop drill', 'loop drill --points 30'],
    async run({ home, options }) {
      const stopping = new AbortController();
      stopOnSignals(stopping);
      const parent = options.dir ? resolve(options.dir) : existsSync(home()) ? home() : tmpdir();
      const most = Math.max(1, numberOption('--points', options.points, Infinity));
      return (await import('../drill/drill.ts')).drill(parent, most, stopping.signal, (line) => progressLine.set(line));
    },
    render: ({ points, tried, lost, repeated, uncertain, failures }) =>
      lines(
        ...failures.slice(0, 10),
        `Tried ${tried} of ${points} points: ${lost} lost, ${repeated} repeated, ${uncertain} uncertain.`,
        uncertain && 'An uncertain send is one that was cut off, and is left for you to settle.',
      ),
    exitCode: ({ ok }) => Number(!ok),
  }),
];
