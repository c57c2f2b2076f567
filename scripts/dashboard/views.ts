/** The home's settings for the page, and two released routes that the page itself does not use. */

import { reportOfNow } from '../../agents/api/first-screen.ts';
import { cost, list, show, status } from '../../agents/api/views.ts';
import type { ListView } from '../../schemas/index.ts';
import { needsIn } from './now.ts';
import type { ApiRequest } from './route.ts';
import type { HomeSettings, Overview } from './shapes.ts';

const MAX_OPEN_LOOPS = 25;
const MAX_LISTED_LOOPS = 500;

export function overview({ runtime }: ApiRequest): Overview {
  return {
    status: status(runtime, MAX_OPEN_LOOPS, MAX_OPEN_LOOPS / 2),
    needs: needsIn(reportOfNow(runtime)).map(({ id }) => show(runtime, id)),
    cost: cost(runtime, 'day'),
    workspaces: Object.keys(runtime.settings.config.loops.workspaces),
  };
}

export const latestLoops = ({ runtime }: ApiRequest): ListView =>
  list(runtime, true).slice(-MAX_LISTED_LOOPS).reverse();

export function homeSettings({ runtime: { settings } }: ApiRequest): HomeSettings {
  const { loops, agents } = settings.config;
  return {
    zone: settings.zone ?? new Intl.DateTimeFormat().resolvedOptions().timeZone,
    workspaces: Object.keys(loops.workspaces),
    agents: Object.keys(agents.agents),
  };
}
