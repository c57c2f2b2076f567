/** The scenario that the drill runs, a question and an approved message, and one trial of it with a kill. */

import { execFile } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { LoopError, loopId, PACKAGE, removeTree, writeThrough } from '../../../agents/api/basics.ts';
import { passOffAsOriginal } from '../../../agents/api/drill.ts';
import type { ListView, Status } from '../../../schemas/index.ts';
import type { FakeTelegram } from './fake-telegram.ts';

export const TEAM_CHAT = '-100';

/** The arguments of each command. All are safe to repeat, so a trial recovers by going on from the one that was killed. */
const SCENARIO = [
  ['enqueue', 'When is the drill?', '--key', 'question', '--workspace', 'notes'],
  ['enqueue', 'tell team: this is a drill', '--key', 'message'],
  ['cycle', '--until-idle'],
  ['approve', loopId('key:message')],
  ['cycle', '--until-idle'],
];

const HOME_FILES = {
  'notes/drill.md': 'The drill is at noon.\n',
  'config/loops.yaml': 'workspaces: { notes: { path: notes } }\n',
  'config/policies.yaml': `concurrency: 1\nrecipients: { team: { chat_id: ${TEAM_CHAT} } }\n`,
};

/** The trial in which nothing is killed. */
const UNKILLED = 'whole';
/** Points are counted from 1, so with this one they are only counted. */
const NO_KILL = 0;

export interface Drill {
  /** Holds a home for each trial, under the trial's name. */
  folder: string;
  telegram: FakeTelegram;
}

/** A place to kill: just before that write or send, in that command of the scenario. */
export interface Point {
  stage: number;
  args: string[];
  write: number;
}

/** The state of a home once it has recovered. A status is undefined if the loop is gone. */
export interface TrialResult {
  question: Status | undefined;
  message: Status | undefined;
  loopCount: number;
  sends: number;
  passesAudit: boolean;
}

interface Finished {
  ok: boolean;
  stdout: string;
  stderr: string;
}

/** Runs the real `loop` in a trial's home. With `killAt`, killer.ts is loaded ahead of it. */
function runLoop({ folder, telegram }: Drill, trial: string, args: string[], killAt?: number): Promise<Finished> {
  const home = join(folder, trial);
  const env = {
    PATH: process.env.PATH,
    LOOP_HOME: home,
    LOOP_DRILL_POINT: String(killAt),
    TELEGRAM_BOT_TOKEN: '1:drill',
    TELEGRAM_AUTHORIZED_USER_IDS: '1',
    TELEGRAM_API_URL: telegram.urlFor(trial),
  };
  const preload = killAt === undefined ? [] : ['--require', join(PACKAGE, 'dist/killer.cjs')];
  const argv = [...preload, join(PACKAGE, 'dist/loop.cjs'), ...args, '--json'];
  return new Promise((resolve) => {
    execFile(process.execPath, argv, { env, cwd: home }, (error, stdout, stderr) => {
      resolve({ ok: !error, stdout, stderr });
    });
  });
}

const snapshotBefore = ({ folder }: Drill, stage: number): string => join(folder, `before-${stage}`);

/** Runs the scenario once with no kill. It also copies the home before each command, for the trials to start from. */
export async function findPoints(drill: Drill): Promise<Point[]> {
  const home = join(drill.folder, UNKILLED);
  for (const [name, content] of Object.entries(HOME_FILES)) writeThrough(join(home, name), content);
  const points: Point[] = [];
  for (const [stage, args] of SCENARIO.entries()) {
    cpSync(home, snapshotBefore(drill, stage), { recursive: true });
    const { ok, stdout, stderr } = await runLoop(drill, UNKILLED, args, NO_KILL);
    if (!ok) {
      const message = `\`loop ${args[0]}\` fails in ${drill.folder} even when it is not killed: ${stdout}`;
      throw new LoopError('drill', message, 'The disk must be writable, and have hard links.');
    }
    const writes = Number(/points (\d+)/.exec(stderr)?.[1]);
    for (let write = writes; write > 0; write--) points.push({ stage, args, write });
  }
  return points;
}

async function inspectHome(drill: Drill, trial: string): Promise<TrialResult> {
  const [list, audit] = await Promise.all([runLoop(drill, trial, ['list', '--all']), runLoop(drill, trial, ['audit'])]);
  const loops: ListView = list.ok ? JSON.parse(list.stdout) : [];
  return {
    question: loops.find(({ executor }) => executor === 'research')?.status,
    message: loops.find(({ executor }) => executor === 'messaging')?.status,
    loopCount: loops.length,
    sends: drill.telegram.countSends(trial),
    passesAudit: audit.ok,
  };
}

/** Kills the scenario at the point, and then runs the rest of it. */
export async function runTrial(drill: Drill, { stage, args, write }: Point): Promise<TrialResult> {
  const trial = `${stage}-${write}`;
  const home = join(drill.folder, trial);
  cpSync(snapshotBefore(drill, stage), home, { recursive: true });
  // Otherwise the copy would be treated as a restored backup. Before the first command it has no state.
  if (stage > 0) passOffAsOriginal(home);

  const killed = await runLoop(drill, trial, args, write);
  // A command that printed its answer before the kill is not repeated, so that the trial shows if its work was lost.
  const wasAcknowledged = killed.stdout !== '' && args[0] !== 'cycle';
  const remaining = SCENARIO.slice(wasAcknowledged ? stage + 1 : stage);
  for (const each of remaining) await runLoop(drill, trial, each);

  const result = await inspectHome(drill, trial);
  removeTree(home);
  return result;
}
