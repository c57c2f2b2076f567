/** How a learned fact, and word of one, is written. */

import { revealInvisible } from '../../schemas/invisible.ts';
import { LONGEST_IN_LOG, oneLine, plural } from '../base/text.ts';
import type { Memory } from '../store/memory.ts';

const OCCASION = / \(\d{4}-\d\d-\d\d(?:, on “.*”)?\)$/;

/** The day lets a reader tell the later of two corrections that disagree. `request` is what was being worked on. */
export const withOccasion = (statement: string, day: string, request: string | undefined): string =>
  request ? `${statement} (${day}, on “${request}”)` : `${statement} (${day})`;

export const withoutOccasion = (text: string): string => text.replace(OCCASION, '');

export function describeForLog({ id, text, proposed }: Memory): string {
  return `${proposed ? 'proposes to remember' : 'taught'} ${id}: ${oneLine(text, LONGEST_IN_LOG)}`;
}

/** With the commands of a chat. */
export const describeProposal = ({ id, text }: Memory): string =>
  `Should I remember this? ${revealInvisible(text)}\n/keep ${id} or /forget ${id}`;

export const describeLearned = (fact: Memory): string =>
  fact.proposed ? describeProposal(fact) : `Learned, as ${fact.id}: ${fact.text}`;

export const describeWaitingFacts = (count: number): string =>
  `${plural(count, 'proposed fact waits', 'proposed facts wait')} for you to keep or forget: \`loop remember --list\`.`;
