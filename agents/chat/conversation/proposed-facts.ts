/** The commands that show, keep and decline proposed facts. They are kept out of a turn's memories, which a model may see. */

import { LONGEST_IN_LOG, oneLine } from '../../base/text.ts';
import { describeProposal } from '../../learning/wording.ts';
import { findMemory } from '../../requests/memories.ts';
import { readMemoriesAndProposals, readProposals } from '../../store/memory.ts';
import { paragraphs } from '../wording.ts';
import { perform } from './intents.ts';
import { forgetMemory } from './memory.ts';
import type { Response, Turn } from './turn.ts';

export function listWithProposals(turn: Turn): Response {
  const kept = perform(turn, { tool: 'recall', text: '' });
  return { ...kept, text: paragraphs(kept.text, ...readProposals(turn.home.store.folder).map(describeProposal)) };
}

export function keepById({ home, tx }: Turn, typed: string): Response {
  const memory = findMemory(readMemoriesAndProposals(home.store.folder), typed);
  const response = { text: `I will remember: ${memory.text}`, about: { memory: memory.id } };
  if (!memory.proposed) return response;
  tx.log('memory', null, `Kept: ${oneLine(memory.text, LONGEST_IN_LOG)}`);
  return { ...response, keep: memory };
}

/** Words that are no proposal's id are read as they would be after "forget". */
export function forgetById(turn: Turn, target: string): Response {
  const proposal = readProposals(turn.home.store.folder).find(({ id }) => id === target);
  return proposal ? forgetMemory(turn, proposal) : perform(turn, { tool: 'forget', target });
}
