/** What the page is given. It is the same views as the commands print, gathered for one screen. */

import { readFileSync } from 'node:fs';
import { reportOfNow } from '../../agents/api/first-screen.ts';
import { cost, isStoredPicture, list, log, patchOf, show, status } from '../../agents/api/views.ts';
import type { ListView } from '../../schemas/index.ts';
import { needsIn } from './now.ts';
import { type ApiRequest, FileReply, notFoundError } from './route.ts';
import type { Detail, HomeSettings, Overview } from './shapes.ts';

const MAX_OPEN_LOOPS = 25;
const MAX_LISTED_LOOPS = 500;
const MAX_TIMELINE_LINES = 200;

/** The page no longer asks for this, and it stays for other clients. */
export function overview({ runtime }: ApiRequest): Overview {
  return {
    status: status(runtime, MAX_OPEN_LOOPS, MAX_OPEN_LOOPS / 2),
    needs: needsIn(reportOfNow(runtime)).map(({ id }) => show(runtime, id)),
    cost: cost(runtime, 'day'),
    workspaces: Object.keys(runtime.settings.config.loops.workspaces),
  };
}

export async function detail({ runtime, params: { id = '' } }: ApiRequest): Promise<Detail> {
  const loop = show(runtime, id);
  return {
    loop: { ...loop, diff: await patchOf(runtime, loop.id) },
    timeline: log(runtime, { loop: loop.id, limit: MAX_TIMELINE_LINES }),
  };
}

export const latestLoops = ({ runtime }: ApiRequest): ListView =>
  list(runtime, true).slice(-MAX_LISTED_LOOPS).reverse();

/** `which` is an index into the loop's evidence, or "output" for the screenshot in its output. */
export function picture({ runtime, params: { id = '', which } }: ApiRequest): FileReply {
  const { output, evidence } = show(runtime, id);
  const path = which === 'output' ? output?.screenshot : evidence[Number(which)]?.path;
  if (typeof path !== 'string' || !isStoredPicture(runtime, path)) throw notFoundError();
  return new FileReply('image/png', readFileSync(path));
}

export function homeSettings({ runtime: { settings } }: ApiRequest): HomeSettings {
  const { loops, agents } = settings.config;
  return {
    zone: settings.zone ?? new Intl.DateTimeFormat().resolvedOptions().timeZone,
    workspaces: Object.keys(loops.workspaces),
    agents: Object.keys(agents.agents),
  };
}
