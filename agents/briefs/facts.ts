/** Chooses the remembered facts that go into a brief: by their words, and by meaning if there is an embeddings model. */

import type { Fact } from '../../executors/capabilities/memory.ts';
import type { Executor } from '../../executors/contract.ts';
import { EXECUTORS } from '../../executors/index.ts';
import type { FactsToRecall } from '../../executors/traits.ts';
import type { Loop } from '../../schemas/index.ts';
import { shortHash } from '../base/hashing.ts';
import type { Settings } from '../runtime/settings.ts';
import { latestLearned, type Memory } from '../store/memory.ts';
import { joinRankings, mostRelevant } from './relevance.ts';

const MOST_FACTS = 8;

/** The ids of the facts that were found by meaning. Undefined if that has not been done for the request as it is now. */
const recalledFor = ({ recalled, text }: Loop): string[] | undefined =>
  recalled?.of === shortHash(text) ? recalled.facts : undefined;

/** Best first. */
export function relevantFacts(loop: Loop, facts: Fact[]): string[] {
  const byWords = mostRelevant(loop.text, facts, ({ text }) => text, MOST_FACTS);
  const byMeaning = (recalledFor(loop) ?? []).flatMap((id) => facts.filter((fact) => fact.id === id));
  const best = joinRankings([byWords, byMeaning]).slice(0, MOST_FACTS);
  return best.map(({ text }) => text);
}

/** A built-in executor shows its brief only to an agent or a model. A message is not held up for a search. */
function isWorthSearchingFor(executor: Executor): boolean {
  if (!EXECUTORS.includes(executor)) return true;
  return !executor.traits?.oneOff && (executor.needs.includes('agents') || executor.needs.includes('model'));
}

/** The search is made once for a request, and not again as facts are added, so that a waiting loop calls nothing. */
export function factsToRecall(
  { config }: Settings,
  { loop, executor }: { loop: Loop; executor: Executor },
  facts: Fact[],
): FactsToRecall | undefined {
  const isWanted = config.agents.roles.embeddings && facts.length && isWorthSearchingFor(executor);
  // A parent that has made its children is past the stage at which facts matter.
  const isDue = !recalledFor(loop) && !loop.children.length;
  return isWanted && isDue ? { of: shortHash(loop.text), most: MOST_FACTS } : undefined;
}

/** "We use pnpm here" bears on a request with which it shares no word, so for an agent what was learned fills the places left. */
export function factsForBrief(loop: Loop, executor: Executor, facts: Memory[]): string[] {
  const learned = executor.needs.includes('agents') ? latestLearned(facts).map(({ text }) => text) : [];
  return [...new Set([...relevantFacts(loop, facts), ...learned])].slice(0, MOST_FACTS);
}
