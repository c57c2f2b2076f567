/** The brief: pinned rules, the goal and the owner's words, always whole; then as much context as the budget allows. */

import type { Executor } from '../../executors/contract.ts';
import type { FactsToRecall, LongContext } from '../../executors/traits.ts';
import type { Loop, Workspace } from '../../schemas/index.ts';
import { shortHash } from '../base/hashing.ts';
import { clip } from '../base/text.ts';
import { localDay, localTime, type Present } from '../base/time.ts';
import { createPrompts } from '../capabilities/prompts.ts';
import { earlierAccounts } from '../loops/earlier-work.ts';
import { answerOf, lineage } from '../loops/records.ts';
import { stackParentOf } from '../loops/stack.ts';
import { CUT_MARK } from '../policy/brief-sections.ts';
import { CHARACTERS_PER_TOKEN } from '../policy/limits.ts';
import type { Settings } from '../runtime/settings.ts';
import { holdsFor, type Memory, readMemories } from '../store/memory.ts';
import type { Snapshot } from '../store/reader.ts';
import type { Store } from '../store/store.ts';
import { factsForBrief, factsToRecall } from './facts.ts';
import { relevantOutcomes } from './recall.ts';
import { relevantSkills } from './skills.ts';

/** In characters. The context gets this much even if the goal alone is over the budget. */
const LEAST_ROOM = 400;
/** A model that summarises the context is shown this many times what the brief has room for. */
const SUMMARY_RATIO = 8;
const MOST_ACCOUNTS = 8;
const MOST_EARLIER_REQUESTS = 20;
const ROLES_WITHOUT_BRIEF = ['challenger', 'embeddings'];

/** What a brief is written for. */
export interface BriefTopic {
  loop: Loop;
  executor: Executor;
  workspace: Workspace | null;
  /** The loops whose answers this one builds on. */
  earlier: Loop[];
}

export interface Brief {
  text: string;
  /** It holds memories or outcomes, which may come from local files. */
  recalls: boolean;
  /** Set if the context did not fit, and no model has been asked to summarise it yet. */
  overflow?: LongContext;
  /** Set if the facts should be compared with the request by meaning, and have not been yet. */
  unrecalled?: FactsToRecall;
}

/** Joins the sections within `room` characters. Short ones stay whole, and the long ones share what is left. */
function fitSections(sections: string[], room: number): string {
  const limits = new Map<string, number>();
  let left = room;
  for (const [index, section] of sections.toSorted((a, b) => a.length - b.length).entries()) {
    const limit = Math.min(section.length, Math.floor(left / (sections.length - index)));
    limits.set(section, limit);
    left -= limit;
  }
  const cut = (section: string): string => {
    const limit = limits.get(section) ?? 0;
    if (section.length <= limit) return section;
    return `${clip(section, Math.max(2, limit - CUT_MARK.length - 3))} ${CUT_MARK}`;
  };
  return sections.map(cut).join('\n\n');
}

/** Empty if there are no items. */
const listSection = (title: string, items: string[]): string =>
  items.length ? `## ${title}\n${items.map((item) => `- ${item}`).join('\n')}` : '';

function earlierSection(state: Snapshot, earlier: Loop): string {
  const outcome = answerOf(state, earlier)?.summary ?? `It is ${earlier.status}. ${earlier.why}`;
  return `## Earlier request\n${clip(earlier.text, 2000)}\n\nWhat came of it:\n${outcome}`;
}

/** Empty for a request of today. The "tomorrow" of an older one does not count from the date that the prompt ends with. */
function describeAge({ created_at }: Loop, { now, zone }: Present): string {
  const asked = localTime(created_at, zone);
  const today = localDay(now, zone);
  return asked.startsWith(today) ? '' : `(This was asked at ${asked}. Its times count from then.)`;
}

/** The request, with the names of its files and all that the owner has said of it since, or has answered its parents. */
export function goalOf(store: Store, loop: Loop): string {
  const { text, attachments = [], notes } = loop;
  const answers = [loop, ...lineage(store, loop.parent)].reverse().flatMap((each) => each.answers);
  const answered = answers.map(({ question, answer }) => `Asked "${question}": ${answer}`);
  const guidance = listSection('From the owner', [...answered, ...notes]);
  const files = listSection(
    'Files that came with the request',
    attachments.map(({ name }) => name),
  );
  return [text, describeAge(loop, store.present), files, guidance].filter(Boolean).join('\n\n');
}

/** All that was asked of the loop, for a reader who is to judge its work. `text` is its request as it was attempted. */
export function requestInFull(store: Store, loop: Loop, text: string): string {
  const goal = goalOf(store, { ...loop, text });
  const followed = loop.follows ? store.loop(loop.follows) : undefined;
  return followed ? `${goal}\n\n## It follows this earlier request\n${clip(followed.text, 2000)}` : goal;
}

function describeLastRun({ last_failure }: Loop): string {
  if (!last_failure) return '';
  if (!last_failure.advanced) return `## Why the last attempt did not count\n${last_failure.message}`;
  const ending = 'Do what is left of the goal, and nothing else. If it is met already, change nothing and say so.';
  return `## Where the work stands\n${last_failure.message}\n\n${ending}`;
}

function gatherContext(
  store: Store,
  { home, config, executors }: Settings,
  { loop, executor, workspace, earlier }: BriefTopic,
  facts: Memory[],
): { sections: string[]; recalls: boolean } {
  const remembered = factsForBrief(loop, executor, facts);
  // Searching the outcomes takes time, so it is left out where no agent or model will read the brief.
  const hasReader =
    executor.needs.includes('agents') ||
    Object.keys(config.agents.roles).some((role) => !ROLES_WITHOUT_BRIEF.includes(role));
  // An item has the other items' outcomes in its checkout.
  const outcomes = hasReader && !stackParentOf(store, loop) ? relevantOutcomes(store, executors, loop, earlier) : [];
  const sections = [
    describeLastRun(loop),
    // The latest comes first, so that it is the oldest that are cut.
    listSection('What the agents of earlier runs said', earlierAccounts(store, loop).slice(-MOST_ACCOUNTS).reverse()),
    ...earlier.slice(0, MOST_EARLIER_REQUESTS).map((other) => earlierSection(store, other)),
    ...relevantSkills(home, loop, workspace),
    listSection('Remembered', remembered),
    listSection('Earlier outcomes', outcomes),
  ];
  return { sections: sections.filter(Boolean), recalls: remembered.length + outcomes.length > 0 };
}

/** The context within `room` characters: whole, or as a model has summarised it, or cut. */
function fitContext({ loop, earlier }: BriefTopic, sections: string[], room: number): Pick<Brief, 'text' | 'overflow'> {
  const text = fitSections(sections, room);
  if (sections.join('\n\n').length <= room) return { text };
  // What was recalled is left out of this hash. It changes as other loops close, and must not call for a new summary.
  const of = shortHash(JSON.stringify([loop.text, loop.last_failure, earlier.map(({ rev }) => rev)]));
  if (loop.condensed?.of !== of) {
    const context = fitSections(sections, SUMMARY_RATIO * room);
    return { text, overflow: { context, of, words: Math.floor(room / SUMMARY_RATIO) } };
  }
  // The summary is empty if the model gave no usable one.
  if (!loop.condensed.text) return { text };
  return { text: fitSections([`## Summary of the context, by a model\n${loop.condensed.text}`], room) };
}

export function writeBrief(store: Store, settings: Settings, topic: BriefTopic): Brief {
  const memories = readMemories(store.folder).filter((memory) => holdsFor(memory, topic.workspace));
  const pinned = memories.filter((memory) => memory.pinned).map(({ text }) => text);
  const facts = memories.filter((memory) => !memory.pinned);
  const rules = pinned.length ? `## Standing rules\n${pinned.join('\n\n')}` : '';
  const goal = goalOf(store, topic.loop);

  const budget = settings.config.policies.limits.brief_tokens * CHARACTERS_PER_TOKEN;
  const room = Math.max(LEAST_ROOM, budget - rules.length - goal.length);
  const { sections, recalls } = gatherContext(store, settings, topic, facts);
  const { text: context, overflow } = fitContext(topic, sections, room);
  const text = createPrompts(settings.home).render('brief', { rules, goal, context });
  return { text, recalls, overflow, unrecalled: factsToRecall(settings, topic, facts) };
}
