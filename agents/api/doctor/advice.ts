/** Worked out afresh each time from the state, so each piece of advice ends when its cause does. */

import type { Finding } from '../../../schemas/index.ts';
import { dollars } from '../../../schemas/wording.ts';
import { sumOf } from '../../base/lists.ts';
import { plural } from '../../base/text.ts';
import { DAY, duration, instant } from '../../base/time.ts';
import { skillFolders } from '../../briefs/skills.ts';
import { candidateAgents } from '../../capabilities/coding-agents/availability.ts';
import { findWorkspace } from '../../config/workspaces.ts';
import { latestClosed } from '../../loops/records.ts';
import { listAllSchedules } from '../../loops/schedules.ts';
import { spendOnDay } from '../../loops/spending.ts';
import { CUT_MARK } from '../../policy/brief-sections.ts';
import { sumUsd } from '../../policy/budget.ts';
import { CHALLENGER_COST } from '../../policy/calls.ts';
import { CHARACTERS_PER_TOKEN } from '../../policy/limits.ts';
import type { Settings } from '../../runtime/settings.ts';
import { statePaths } from '../../store/layout.ts';
import { readMemories } from '../../store/memory.ts';
import type { Store } from '../../store/store.ts';
import { spendSince } from '../../views/cost.ts';
import { advice } from './findings.ts';

const MOST_MEMORIES = 200;
const BRIEFS_LOOKED_AT = 10;
const FAILURES_WORTH_A_WORD = 3;

const roomInBrief = ({ config }: Settings): number => config.policies.limits.brief_tokens * CHARACTERS_PER_TOKEN;

function adviseOnSpend(store: Store): Finding[] {
  const now = store.clock.now();
  const spentToday = sumUsd(spendOnDay(store, instant(now)));
  const earlier = spendSince(store, instant(now - 14 * DAY)).filter(({ day }) => !instant(now).startsWith(day));
  if (spentToday < 1 || !earlier.length) return [];
  const usual = sumUsd(earlier) / new Set(earlier.map(({ day }) => day)).size;
  if (spentToday <= 3 * usual) return [];
  const message = `Today’s ${dollars(spentToday)} is over three times the usual ${dollars(usual)}.`;
  return [advice('spend', message, '`loop cost --by loop` shows where it went.')];
}

function adviseOnBriefs(store: Store, settings: Settings): Finding[] {
  const room = roomInBrief(settings);
  const recent = latestClosed(store, BRIEFS_LOOKED_AT);
  const tight = recent.filter(({ id, actions, condensed }) => {
    const brief = store.read(statePaths.record(id, actions, 'action'))?.brief ?? '';
    const wasShortened = Boolean(condensed) || brief.includes(CUT_MARK);
    return brief.length > (wasShortened ? 0.5 : 0.9) * room;
  });
  if (!tight.length || tight.length < recent.length / 3) return [];
  const message = `${tight.length} of the last ${plural(recent.length, 'brief')} were cut, or came near the limit.`;
  return [advice('briefs', message, 'Raise limits.brief_tokens in config/policies.yaml.')];
}

function adviseOnMemories(store: Store, settings: Settings): Finding[] {
  const memories = readMemories(store.folder);
  const pinnedLength = sumOf(memories.filter(({ pinned }) => pinned).map(({ text }) => text.length));
  const share = pinnedLength / roomInBrief(settings);
  if (share <= 1 / 4 && memories.length <= MOST_MEMORIES) return [];
  const count = plural(memories.length, 'memory', 'memories');
  const message = `There are ${count}, and pinned rules take ${Math.round(100 * share)}% of each brief.`;
  return [advice('memory', message, 'Go through `loop remember --list`, and forget what no longer holds.')];
}

function adviseOnSchedule(store: Store, name: string): Finding[] {
  // `failures` does not yet count the schedule's last loop.
  const { loop: id, failures = 0 } = store.read(statePaths.schedule(name)) ?? {};
  const lastStatus = id && store.loop(id)?.status;
  const inARow = lastStatus === 'failed' ? failures + 1 : failures;
  if (lastStatus === 'done' || inARow < FAILURES_WORTH_A_WORD) return [];
  const remedy = `\`loop show ${id}\` says why, and \`loop schedule pause ${name}\` stops it.`;
  return [advice('schedules', `${name} has failed ${inARow} times in a row.`, remedy)];
}

function adviseOnStaleLoops(store: Store, { config }: Settings): Finding[] {
  const { stale_after } = config.loops;
  const cutoff = store.clock.now() - duration(stale_after);
  const stale = [...store.summaries()].filter(({ moved, waiting }) => waiting !== 'time' && moved < cutoff);
  const [first] = stale;
  if (!first) return [];
  const message = `${plural(stale.length, 'loop has', 'loops have')} not moved for ${stale_after}.`;
  return [advice('loops', message, `\`loop show ${first.id}\` says what would move the first.`)];
}

function adviseOnSkills({ home, config }: Settings): Finding[] {
  const workspaces = Object.keys(config.loops.workspaces).map((name) => findWorkspace(home, config.loops, name));
  const folders = [null, ...workspaces].flatMap((workspace) => skillFolders(home, workspace));
  const remedy = 'Make sure that it can be read, and give it front matter with a name and a description.';
  const unreadable = folders.filter(({ skill }) => !skill);
  return unreadable.map(({ folder }) => advice('skills', `${folder}/SKILL.md is not used.`, remedy));
}

function adviseOnChallenger({ config }: Settings): Finding[] {
  const [agent] = candidateAgents(config.agents, null);
  if (!agent || config.agents.roles.challenger) return [];
  const message = 'There is none, so a change that is wrong where no test looks will be done.';
  const remedy = `Set roles.challenger to ${agent} in config/agents.yaml, to have it try to break each change and answer.`;
  return [advice('challenger', message, `${remedy} ${CHALLENGER_COST}`)];
}

export const adviseOnUse = (store: Store, settings: Settings): Finding[] => [
  ...adviseOnChallenger(settings),
  ...adviseOnSpend(store),
  ...adviseOnBriefs(store, settings),
  ...adviseOnMemories(store, settings),
  ...listAllSchedules(store, settings.config).flatMap(({ name }) => adviseOnSchedule(store, name)),
  ...adviseOnStaleLoops(store, settings),
  ...adviseOnSkills(settings),
];
