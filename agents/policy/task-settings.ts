/** The settings that a request can give for its own loop. */

import type { Loop, Request, TaskSettings } from '../../schemas/index.ts';
import { duration, localTime, type Present } from '../base/time.ts';
import type { Fault } from '../base/violations.ts';
import { parseWhen } from '../base/when/index.ts';

type Setting = keyof TaskSettings;

/** A request or a step, as far as its settings go. */
type Asked = Pick<Request, Setting | 'agent'>;

const SETTINGS: Setting[] = [
  'base',
  'branch',
  'timeout',
  'budget',
  'attempts',
  'until',
  'minimize',
  'maximize',
  'agents',
];

/** What git refuses in a branch's name, and the names that it would take for something else. */
const BAD_BRANCH = /[\p{Cc}\s~^:?*[\\]|\.\.|@\{|\/\/|(^|\/)\.|\.lock(\/|$)|^[-/]|[/.]$|^(@|HEAD)$|^(refs|loop-held)\//u;

/** Undefined if none of them is set, so that a loop's file does not show an empty object. */
export function pickSettings(from: TaskSettings | undefined, names = SETTINGS): TaskSettings | undefined {
  const given = names.filter((name) => from?.[name] !== undefined);
  return given.length ? Object.fromEntries(given.map((name) => [name, from?.[name]])) : undefined;
}

/** `start` is when the work may begin, and is what a time such as 07:00 counts from. */
export function settingsOf(asked: Asked, start: Present, inherited?: TaskSettings): TaskSettings | undefined {
  const until = asked.until === undefined ? undefined : parseWhen(asked.until, start);
  return pickSettings({ ...inherited, ...pickSettings({ ...asked, until }) });
}

export const isMeasured = (settings?: TaskSettings): boolean => Boolean(settings?.minimize ?? settings?.maximize);

export const namesBranch = (settings?: TaskSettings): boolean => Boolean(settings?.base ?? settings?.branch);

/** The first thing that is wrong with the settings themselves. `start` is as for `settingsOf`. */
export function faultInSettings(asked: Asked, start: Present): Fault | undefined {
  const { agent, agents, branch, timeout, minimize, maximize } = asked;
  const keepOne = 'Keep one of the two.';
  if (minimize && maximize)
    return { path: ['maximize'], message: 'a task cannot both minimize and maximize.', hint: keepOne };
  if (agent && agents)
    return { path: ['agents'], message: 'there is both an agent and a list of them.', hint: keepOne };
  if (agents && new Set(agents).size < agents.length)
    return { path: ['agents'], message: 'the same agent is named twice.', hint: 'Name each once.' };
  if (branch && BAD_BRANCH.test(branch)) {
    const hint = 'Use a name such as night or fix/dates.';
    return { path: ['branch'], message: `the name ${JSON.stringify(branch)} cannot be that of a branch.`, hint };
  }
  if (timeout && !duration(timeout))
    return { path: ['timeout'], message: 'the timeout leaves no time.', hint: 'Give a length such as 45m.' };
  const until = settingsOf(asked, start)?.until;
  if (until && Date.parse(until) <= start.now) {
    const message = `the work would have to stop at ${localTime(until, start.zone)}, before it can start.`;
    return { path: ['until'], message, hint: 'Give a later time.' };
  }
  return undefined;
}

export const isOutOfTime = ({ settings }: Loop, now: number): boolean =>
  settings?.until !== undefined && Date.parse(settings.until) <= now;

/** For work that the owner asks for, or that a change outside makes necessary, after the loop's `until` has passed. */
export function withoutPastDeadline(loop: Loop, now: number): Loop {
  return isOutOfTime(loop, now) ? { ...loop, settings: pickSettings({ ...loop.settings, until: undefined }) } : loop;
}
