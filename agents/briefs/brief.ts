/** The brief: pinned rules, the goal and the owner's words, always whole; then as much context as the budget allows. */
import type { Executor } from '../../executors/contract.ts';
import type { Data, Loop, Workspace } from '../../schemas/index.ts';
import { shortHash } from '../base/hashing.ts';
import { clip } from '../base/text.ts';
import { createPrompts } from '../capabilities/prompts.ts';
import { answerOf } from '../loops/records.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { readMemories } from '../store/memory.ts';
import { earlierOutcomes, mostRelevant, relevantSkills } from './recall.ts';

export const CHARACTERS_PER_TOKEN = 4;
export const CUT_MARK = '[cut to fit]';
const LEAST_CONTEXT = 400;

export interface Brief {
  text: string;
  /** It holds memories or outcomes, which may come from local files. */
  recalls: boolean;
  /** The condenser's input, if the context did not fit and has no summary yet. */
  overflow?: Data;
}

/** Short sections stay whole, and the long ones share what is left. */
function fitted(sections: string[], room: number): string {
  const limits = new Map<string, number>();
  let left = room;
  for (const [index, section] of sections.toSorted((a, b) => a.length - b.length).entries()) {
    limits.set(section, Math.min(section.length, Math.floor(left / (sections.length - index))));
    left -= limits.get(section) ?? 0;
  }
  const cut = (section: string, limit = 0): string =>
    limit < section.length ? `${clip(section, Math.max(2, limit - CUT_MARK.length - 3))} ${CUT_MARK}` : section;
  return sections.map((section) => cut(section, limits.get(section))).join('\n\n');
}

const listed = (title: string, items: string[]): string[] =>
  items.length ? [`## ${title}\n${items.map((item) => `- ${item}`).join('\n')}`] : [];

export function briefFor(
  runtime: Runtime,
  loop: Loop,
  executor: Executor,
  workspace: Workspace | null,
  earlier: Loop[],
): Brief {
  const { store, config, home } = runtime;
  const memories = readMemories(store.folder);
  const pinned = memories.filter((memory) => memory.pinned).map(({ text }) => text);
  const owners = [...loop.answers.map(({ question, answer }) => `Asked "${question}": ${answer}`), ...loop.notes];
  const fixed = {
    rules: pinned.length ? `## Standing rules\n${pinned.join('\n\n')}` : '',
    goal: [loop.text, ...listed('From the owner', owners)].join('\n\n'),
  };

  // Searching costs time, so it is left out where only rules will read the brief.
  const isRead = executor.needs.includes('agents') || Object.keys(config.agents.roles).length > 0;
  const facts = mostRelevant(
    loop.text,
    memories.filter((memory) => !memory.pinned),
    ({ text }) => text,
    8,
  ).map(({ text }) => text);
  const outcomes = isRead
    ? earlierOutcomes(
        runtime,
        loop,
        earlier.map(({ id }) => id),
      )
    : [];
  const sections = [
    ...(loop.last_failure ? [`## Why the last attempt did not count\n${loop.last_failure.message}`] : []),
    ...earlier
      .slice(0, 20)
      .map(
        (other) =>
          `## Earlier request\n${clip(other.text, 2000)}\n\nWhat came of it:\n${answerOf(store, other)?.summary ?? `It is ${other.status}. ${other.why}`}`,
      ),
    ...relevantSkills(runtime, loop, workspace),
    ...listed('Remembered', facts),
    ...listed('Earlier outcomes', outcomes),
  ];

  const room = Math.max(
    LEAST_CONTEXT,
    config.policies.limits.brief_tokens * CHARACTERS_PER_TOKEN - fixed.rules.length - fixed.goal.length,
  );
  const whole = sections.join('\n\n');
  // What was recalled changes as other loops close, and must not call for a new summary each time.
  const of = shortHash(JSON.stringify([loop.text, loop.last_failure, earlier.map(({ rev }) => rev)]));
  const summary = loop.condensed?.of === of ? loop.condensed.text : undefined;
  const overflows = whole.length > room;
  const context =
    overflows && summary ? fitted([`## Summary of the context, by a model\n${summary}`], room) : fitted(sections, room);
  return {
    text: createPrompts(home).render('brief', { ...fixed, context }),
    recalls: facts.length + outcomes.length > 0,
    overflow:
      overflows && summary === undefined
        ? { context: fitted(sections, 8 * room), of, words: Math.floor(room / 8) }
        : undefined,
  };
}
