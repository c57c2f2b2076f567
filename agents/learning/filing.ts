/** Puts a lesson in state/memory/, unless it is known already or the owner has removed it. */

import type { Loop, Workspace } from '../../schemas/index.ts';
import type { Memory } from '../store/memory.ts';
import {
  holdsFor,
  idOfMemory,
  keepProposal,
  latestLearned,
  readLearnedIds,
  readMemoriesAndProposals,
  readProposals,
  removeMemory,
  writeLearnedFact,
  writeLearnedIds,
} from '../store/memory.ts';
import type { Lesson } from './lessons.ts';
import { withoutOccasion } from './wording.ts';

/** Past this many learned facts, new ones are only proposed, so none that is kept is ever dropped to make room. */
export const MOST_KEPT = 100;
export const MOST_PROPOSED = 20;

/** What a fact says, apart from its occasion, its capitals and the punctuation around its words. */
function gistOf(text: string): string {
  const words = withoutOccasion(text).toLowerCase().split(/\s+/);
  return words.map((word) => word.replace(/^[`"“(]+|[`"”).,;:!]{1,8}$/g, '')).join(' ');
}

/** The same statement in the same workspace has the same id, whichever loop it comes from. */
const idOfFact = (text: string, workspace: string | undefined): string =>
  idOfMemory(`${workspace ?? ''}\n${gistOf(text)}`);

const isOnTests = ({ source }: Memory): boolean => source?.kind === 'tests';

/** A fact that the owner has reworded or pinned is theirs, and learning does not remove it. */
const isAsLearned = ({ id, text, workspace, pinned }: Memory): boolean => !pinned && id === idOfFact(text, workspace);

/** Unlike a fact that the owner removes, one that is removed here may be learned again. */
function retire(state: string, facts: Memory[]): void {
  if (!facts.length) return;
  const stillLearned = readLearnedIds(state).filter((id) => !facts.some((fact) => fact.id === id));
  writeLearnedIds(state, stillLearned);
  for (const fact of facts) removeMemory(fact);
}

/** Makes a proposal a fact. A workspace has one fact about its tests, so that one takes the place of any other. */
export function adoptProposal(state: string, proposal: Memory): void {
  const isReplaced = (other: Memory): boolean =>
    other.id !== proposal.id && other.workspace === proposal.workspace && isOnTests(other) && !other.pinned;
  if (isOnTests(proposal)) retire(state, readMemoriesAndProposals(state).filter(isReplaced));
  keepProposal(state, proposal);
}

function noteAsLearned(state: string, id: string): void {
  const learned = readLearnedIds(state);
  if (!learned.includes(id)) writeLearnedIds(state, [...learned, id]);
}

/** `rivals` are the facts that it would replace. */
function needsOwner({ isTrusted }: Lesson, all: Memory[], rivals: Memory[]): boolean {
  const wouldOverruleOwner = rivals.some((rival) => !rival.proposed && !isAsLearned(rival));
  const staying = all.filter((other) => other.source && !other.proposed && !rivals.includes(other));
  return !isTrusted || wouldOverruleOwner || staying.length >= MOST_KEPT;
}

/** Each write can be repeated, and their order lets a second call finish what a kill cut short. */
export function fileLesson(state: string, lesson: Lesson, loop: Loop, place: Workspace | null): void {
  const { kind, text, isPartial } = lesson;
  const workspace = place?.name ?? place?.path;
  const id = idOfFact(text, workspace);
  const all = readMemoriesAndProposals(state);
  const same = all.find((memory) => memory.id === id);
  const others = all.filter((memory) => memory !== same && holdsFor(memory, place));
  const rivals = kind === 'tests' ? others.filter(isOnTests) : [];
  const wasRemoved = !same && readLearnedIds(state).includes(id);
  const isSaidAlready = others.some((other) => !other.proposed && gistOf(other.text) === gistOf(text));
  if (wasRemoved || isSaidAlready || (isPartial && rivals.length)) return;

  const proposed = needsOwner(lesson, all, rivals);
  const settlesProposal = same?.proposed && !proposed && isAsLearned(same);
  if (!same || settlesProposal) {
    const replaced = rivals.filter((rival) => isAsLearned(rival) && (rival.proposed || !proposed));
    retire(state, replaced);
    const fact = { id, text, workspace, source: { loop: loop.id, kind, at: loop.moved_at } };
    // A proposal is written anew before it is kept, since its occasion came from the loop that was not trusted.
    writeLearnedFact(state, { ...fact, proposed: proposed || settlesProposal });
    if (settlesProposal) keepProposal(state, same);
  }
  noteAsLearned(state, id);
}

/** Returns those that it dropped, which are the oldest. */
export function dropExcessProposals(state: string): Memory[] {
  const excess = latestLearned(readProposals(state)).slice(MOST_PROPOSED);
  retire(state, excess);
  return excess;
}
