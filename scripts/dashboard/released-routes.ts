/** Routes that the page does not use. They are released, so each must go on answering in the same shape. */

import { readFileSync } from 'node:fs';
import { reportOfNow } from '../../agents/api/first-screen.ts';
import { cost, diffOf, isStoredPicture, list, log, show, showInFull, status } from '../../agents/api/views.ts';
import type { CostView, ListView, LogView, ShowView, StatusView } from '../../schemas/index.ts';
import { needsIn } from './now.ts';
import { type ApiRequest, FileReply, notFoundError } from './route.ts';

interface Overview {
  status: StatusView;
  /** The loops that wait for the owner. */
  needs: ShowView[];
  cost: CostView;
  workspaces: string[];
}

interface Detail {
  loop: ShowView;
  timeline: LogView;
}

const MAX_OPEN_LOOPS = 25;
const MAX_RECENT_LOOPS = 12;
const MAX_LISTED_LOOPS = 500;

export function overview({ runtime }: ApiRequest): Overview {
  return {
    status: status(runtime, MAX_OPEN_LOOPS, MAX_RECENT_LOOPS),
    needs: needsIn(reportOfNow(runtime)).map(({ id }) => show(runtime, id)),
    cost: cost(runtime, 'day'),
    workspaces: Object.keys(runtime.settings.config.loops.workspaces),
  };
}

export const latestLoops = ({ runtime }: ApiRequest): ListView =>
  list(runtime, true).slice(-MAX_LISTED_LOOPS).reverse();

export function detail({ runtime, params: { id = '' } }: ApiRequest): Detail {
  const loop = showInFull(runtime, id);
  return {
    loop: { ...loop, ...diffOf(runtime, loop.id) },
    timeline: log(runtime, { loop: loop.id, limit: Infinity }),
  };
}

/** `which` is an index into the loop's evidence, or "output" for the screenshot in its output. */
export function picture({ runtime, params: { id = '', which } }: ApiRequest): FileReply {
  const { output, evidence } = show(runtime, id);
  const path = which === 'output' ? output?.screenshot : evidence[Number(which)]?.path;
  if (typeof path !== 'string' || !isStoredPicture(runtime, path)) throw notFoundError();
  return new FileReply('image/png', readFileSync(path));
}
