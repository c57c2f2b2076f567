/** The route that gives the page the home's settings. */

import type { ApiRequest } from './route.ts';
import type { HomeSettings } from './shapes.ts';

export function homeSettings({ runtime: { settings } }: ApiRequest): HomeSettings {
  const { loops, agents } = settings.config;
  return {
    zone: settings.zone ?? new Intl.DateTimeFormat().resolvedOptions().timeZone,
    workspaces: Object.keys(loops.workspaces),
    agents: Object.keys(agents.agents),
  };
}
