/** Worked out afresh each time from the state, so each piece of advice ends with its cause. */
import type { Finding } from '../../../schemas/index.ts';
import { plural } from '../../base/text.ts';
import { DAY, duration, instant } from '../../base/time.ts';
import { CHARACTERS_PER_TOKEN, CUT_MARK } from '../../briefs/brief.ts';
import { skillFolders } from '../../briefs/recall.ts';
import { findWorkspace } from '../../config/workspaces.ts';
import { dollars } from '../../policy/budget.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { statePaths } from '../../store/layout.ts';
import { readMemories } from '../../store/memory.ts';
import { spendSince } from '../../views/cost.ts';
import { advice } from './findings.ts';

const MOST_FACTS = 200;

function* spendSpike({ store }: Runtime): Generator<Finding> {
  const today = instant(Date.now()).slice(0, 10);
  const lines = spendSince(store, instant(Date.now() - 14 * DAY));
  const [now, before] = [lines.filter(({ day }) => day === today), lines.filter(({ day }) => day !== today)];
  const [spent = 0, earlier = 0] = [now, before].map((some) => some.reduce((sum, { usd }) => sum + usd, 0));
  const usual = earlier / new Set(before.map(({ day }) => day)).size;
  if (spent >= 1 && spent > 3 * usual)
    yield advice(
      'spend',
      `Today’s ${dollars(spent)} is over three times the usual ${dollars(usual)}.`,
      '`loop cost --by loop` shows where it went.',
    );
}

function* briefs({ store, config }: Runtime): Generator<Finding> {
  const room = config.policies.limits.brief_tokens * CHARACTERS_PER_TOKEN;
  const recent = [...store.catalog.loose].slice(-10).flatMap((id) => store.loop(id) ?? []);
  const tight = recent.filter(({ id, actions, condensed }) => {
    const { brief = '' } = store.read(statePaths.record(id, actions, 'action')) ?? {};
    return (condensed || brief.includes(CUT_MARK) || brief.length > 0.9 * room) && brief.length > 0.5 * room;
  });
  if (tight.length && tight.length >= recent.length / 3) {
    yield advice(
      'briefs',
      `${tight.length} of the last ${plural(recent.length, 'brief')} were cut, or came near the limit.`,
      'Raise limits.brief_tokens in config/policies.yaml.',
    );
  }
  const memories = readMemories(store.folder);
  const pinned = memories.reduce((sum, memory) => sum + (memory.pinned ? memory.text.length : 0), 0);
  if (pinned > room / 4 || memories.length > MOST_FACTS) {
    const message = `There are ${plural(memories.length, 'memory', 'memories')}, and pinned rules take ${Math.round((100 * pinned) / room)}% of each brief.`;
    yield advice('memory', message, 'Go through `loop remember --list`, and forget what no longer holds.');
  }
}

function* failingSchedules({ store, config }: Runtime): Generator<Finding> {
  for (const name of Object.keys(config.loops.schedules)) {
    const { loop: id, failures = 0 } = store.read(statePaths.schedule(name)) ?? {};
    const status = id && store.loop(id)?.status;
    const inARow = status === 'done' ? 0 : failures + Number(status === 'failed');
    if (inARow >= 3)
      yield advice(
        'schedules',
        `${name} has failed ${inARow} times in a row.`,
        `\`loop show ${id}\` says why, and \`loop schedule pause ${name}\` stops it.`,
      );
  }
}

function* staleLoops({ store, config }: Runtime): Generator<Finding> {
  const { stale_after } = config.loops;
  const stale = [...store.summaries()].filter(
    ({ moved, waiting }) => waiting !== 'time' && Date.now() - moved > duration(stale_after),
  );
  if (stale[0])
    yield advice(
      'loops',
      `${plural(stale.length, 'loop has', 'loops have')} not moved for ${stale_after}.`,
      `\`loop show ${stale[0].id}\` says what would move the first.`,
    );
}

function* unreadableSkills({ home, config }: Runtime): Generator<Finding> {
  const workspaces = Object.keys(config.loops.workspaces).map((name) => findWorkspace(home, config.loops, name));
  const remedy = 'Make sure that it can be read, and give it front matter with a name and a description.';
  for (const { folder, skill } of [null, ...workspaces].flatMap((workspace) => skillFolders(home, workspace)))
    if (!skill) yield advice('skills', `${folder}/SKILL.md is not used.`, remedy);
}

export const adviceOn = (runtime: Runtime): Finding[] =>
  [spendSpike, briefs, failingSchedules, staleLoops, unreadableSkills].flatMap((look) => [...look(runtime)]);
