/** `loop drill`: kills the real command at each write and send of a scenario, and counts what is lost or repeated. */

import { mkdtempSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { removeTree } from '../../../agents/api/basics.ts';
import type { DrillView } from '../../../schemas/index.ts';
import { startFakeTelegram } from './fake-telegram.ts';
import { findPoints, type Point, runTrial, TEAM_CHAT, type TrialResult } from './trials.ts';

const MAX_PARALLEL_TRIALS = 8;

/** At most `max` of the points, evenly spread. */
function samplePoints(points: Point[], max: number): Point[] {
  const stride = Math.max(1, points.length / max);
  const bucketOf = (index: number): number => Math.floor(index / stride);
  return points.filter((_, index) => bucketOf(index) !== bucketOf(index - 1));
}

function describeFailure({ args, write }: Point, result: TrialResult): string {
  const { question = 'gone', message = 'gone', sends, passesAudit } = result;
  const state = `the question is ${question}, the message is ${message} and went ${sends} times`;
  const audit = passesAudit ? '' : ', and the audit fails';
  return `Killed at write ${write} of \`loop ${args[0]}\`: ${state}${audit}.`;
}

function addResult(view: DrillView, point: Point, result: TrialResult): void {
  const { question, message, loopCount, sends, passesAudit } = result;
  // A send that was cut off is rightly left for the owner to settle.
  const isUncertain = message === 'uncertain';
  const isDelivered = message === 'done' && sends > 0;
  const isLost = !passesAudit || question !== 'done' || !(isDelivered || isUncertain);
  const isRepeated = sends > 1 || loopCount > 2;

  view.tried++;
  if (isUncertain) view.uncertain++;
  if (isLost) view.lost++;
  if (isRepeated) view.repeated++;
  if (isLost || isRepeated) {
    view.ok = false;
    view.failures.push(describeFailure(point, result));
  }
}

/** Works in a temporary folder inside `parent`. Once `stop` is aborted, it returns the counts so far. */
export async function runDrill(
  parent: string,
  maxPoints: number,
  stop: AbortSignal,
  onProgress: (line: string) => void,
): Promise<DrillView> {
  const folder = mkdtempSync(join(parent, '.drill-'));
  const telegram = await startFakeTelegram(TEAM_CHAT);
  const drill = { folder, telegram };
  try {
    const all = await findPoints(drill);
    const queue = samplePoints(all, maxPoints);
    const total = queue.length;
    const view: DrillView = {
      ok: true,
      points: all.length,
      tried: 0,
      lost: 0,
      repeated: 0,
      uncertain: 0,
      failures: [],
    };
    const drainQueue = async (): Promise<void> => {
      while (!stop.aborted) {
        const point = queue.pop();
        if (!point) return;
        const result = await runTrial(drill, point);
        addResult(view, point, result);
        onProgress(`${view.tried} of ${total} kills`);
      }
    };
    const parallelism = Math.min(availableParallelism(), MAX_PARALLEL_TRIALS);
    await Promise.all(Array.from({ length: parallelism }, drainQueue));
    return view;
  } finally {
    telegram.close();
    removeTree(folder);
  }
}
