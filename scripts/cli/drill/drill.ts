/** Takes a question and an approved message through their lives, killing the real command at each write and send. */
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdtempSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { removeTree, writeThrough } from '../../../agents/base/disk.ts';
import { LoopError } from '../../../agents/base/errors.ts';
import { loopId } from '../../../agents/base/hashing.ts';
import { PACKAGE } from '../../../agents/base/paths.ts';
import { replaceWitness } from '../../../agents/store/witness.ts';
import type { DrillView, ListView } from '../../../schemas/index.ts';

const TEAM = '-100';

/** Each can be given again, so recovery is going on from the one that was killed. */
const LIFE = [
  ['enqueue', 'When is the drill?', '--key', 'question', '--workspace', 'notes'],
  ['enqueue', 'tell team: this is a drill', '--key', 'message'],
  ['cycle', '--until-idle'],
  ['approve', loopId('key:message')],
  ['cycle', '--until-idle'],
];

const FILES = {
  'notes/drill.md': 'The drill is at noon.\n',
  'config/loops.yaml': 'workspaces: { notes: { path: notes } }\n',
  'config/policies.yaml': `concurrency: 1\nrecipients: { team: { chat_id: ${TEAM} } }\n`,
};

/** Stands in for Telegram, and counts what reaches the team from each trial. */
async function startFarSide(): Promise<{ url: string; sends: Map<string, number>; close(): void }> {
  const sends = new Map<string, number>();
  const server = createServer(async (request, response) => {
    const body = new URLSearchParams(Buffer.concat(await request.toArray().catch(() => [])).toString());
    const [, trial = '', , method] = request.url?.split('/') ?? [];
    if (body.get('chat_id') === TEAM) sends.set(trial, (sends.get(trial) ?? 0) + 1);
    response.end(JSON.stringify({ ok: true, result: method === 'getUpdates' ? [] : { message_id: 1 } }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, sends, close: () => server.close() };
}

interface Point {
  stage: number;
  write: number;
}

class Drill {
  readonly view: DrillView = { ok: true, points: 0, tried: 0, lost: 0, repeated: 0, uncertain: 0, failures: [] };

  constructor(
    private readonly folder: string,
    private readonly farSide: Awaited<ReturnType<typeof startFarSide>>,
  ) {}

  /** With `point` 0, writes are only counted. */
  private loop(
    trial: string,
    args: string[] = [],
    point?: number,
  ): Promise<{ ok: boolean; stdout: string; stderr: string }> {
    const home = join(this.folder, trial);
    const telegram = {
      TELEGRAM_BOT_TOKEN: '1:drill',
      TELEGRAM_AUTHORIZED_USER_IDS: '1',
      TELEGRAM_API_URL: `${this.farSide.url}/${trial}`,
    };
    const env = { PATH: process.env.PATH, LOOP_HOME: home, LOOP_DRILL_POINT: String(point), ...telegram };
    const argv = [
      ...(point === undefined ? [] : ['--require', join(PACKAGE, 'dist/killer.cjs')]),
      join(PACKAGE, 'dist/loop.cjs'),
      ...args,
      '--json',
    ];
    return new Promise((resolve) =>
      execFile(process.execPath, argv, { env, cwd: home }, (error, stdout, stderr) =>
        resolve({ ok: !error, stdout, stderr }),
      ),
    );
  }

  /** Lives once undisturbed, keeping a copy of the home before each stage. */
  async survey(): Promise<Point[]> {
    for (const [name, content] of Object.entries(FILES)) writeThrough(join(this.folder, 'whole', name), content);
    const points: Point[] = [];
    for (const [stage, args] of LIFE.entries()) {
      cpSync(join(this.folder, 'whole'), join(this.folder, `before-${stage}`), { recursive: true });
      const { ok, stdout, stderr } = await this.loop('whole', args, 0);
      if (!ok)
        throw new LoopError(
          'drill',
          `\`loop ${args[0]}\` fails in ${this.folder} even when it is not killed: ${stdout}`,
          'The disk must be writable, and have hard links.',
        );
      for (let write = Number(/points (\d+)/.exec(stderr)?.[1]); write > 0; write--) points.push({ stage, write });
    }
    this.view.points = points.length;
    return points;
  }

  async trial({ stage, write }: Point): Promise<void> {
    const trial = `${stage}-${write}`;
    cpSync(join(this.folder, `before-${stage}`), join(this.folder, trial), { recursive: true });
    // The trial stands for the same home, and must not be taken for a restored copy of it.
    if (stage > 0) replaceWitness(join(this.folder, trial, 'state'));
    const killed = await this.loop(trial, LIFE[stage], write);
    // What was acknowledged is not given again, so losing it would show.
    for (const args of LIFE.slice(stage + Number(killed.stdout !== '' && LIFE[stage]?.[0] !== 'cycle')))
      await this.loop(trial, args);
    const [list, audit] = await Promise.all([this.loop(trial, ['list', '--all']), this.loop(trial, ['audit'])]);
    const loops: ListView = list.ok ? JSON.parse(list.stdout) : [];
    const [question, message] = ['research', 'messaging'].map(
      (name) => loops.find(({ executor }) => executor === name)?.status,
    );
    const sends = this.farSide.sends.get(trial) ?? 0;
    const isRepeated = sends > 1 || loops.length > 2;
    const isLost = !audit.ok || question !== 'done' || !(message === 'uncertain' || (message === 'done' && sends));

    const { view } = this;
    view.tried++;
    view.lost += Number(isLost);
    view.repeated += Number(isRepeated);
    view.uncertain += Number(message === 'uncertain');
    if (isLost || isRepeated) {
      view.ok = false;
      view.failures.push(
        `Killed at write ${write} of \`loop ${LIFE[stage]?.[0]}\`: the question is ${question ?? 'gone'}, the message is ${message ?? 'gone'} and went ${sends} times${audit.ok ? '' : ', and the audit fails'}.`,
      );
    }
    removeTree(join(this.folder, trial));
  }
}

export async function drill(
  parent: string,
  most: number,
  stop: AbortSignal,
  progress: (line: string) => void,
): Promise<DrillView> {
  const [folder, farSide] = [mkdtempSync(join(parent, '.drill-')), await startFarSide()];
  try {
    const run = new Drill(folder, farSide);
    const all = await run.survey();
    const stride = Math.max(1, all.length / most);
    const queue = all.filter((_, index) => Math.floor(index / stride) !== Math.floor((index - 1) / stride));
    const total = queue.length;
    const work = async (): Promise<void> => {
      for (let point = queue.pop(); point && !stop.aborted; point = queue.pop()) {
        await run.trial(point);
        progress(`${run.view.tried} of ${total} kills`);
      }
    };
    await Promise.all(Array.from({ length: Math.min(availableParallelism(), 8) }, work));
    return run.view;
  } finally {
    farSide.close();
    removeTree(folder);
  }
}
