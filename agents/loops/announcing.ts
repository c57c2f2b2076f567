/** What the owner is told of a loop that is done. */

import type { Check, Grade, Loop, Produced } from '../../schemas/index.ts';
import { LEFT_OUT } from '../../schemas/wording.ts';
import type { Snapshot } from '../store/reader.ts';
import type { Transaction } from '../store/transaction.ts';
import { notify } from './notices.ts';
import type { VerifiedAttempt } from './records.ts';
import { answerOf } from './records.ts';
import { newsOfWatch } from './watch-news.ts';

/** Undefined for a watch that has seen nothing to tell. */
function newsOf(state: Snapshot, loop: Loop, answer: Produced, grade: Grade): string | undefined {
  const watch = loop.recurs?.watch;
  if (watch) return newsOfWatch(state, loop, watch, answer, grade);
  return `Done, ${grade}: ${loop.title} (${loop.id})\n\n${answer.summary}`;
}

/** A rule's warning, an item that a backlog left out, or how a measured number went. */
const isWorthTelling = ({ name, outcome, series }: Check): boolean =>
  outcome === 'pass' && (name === 'rule' || name === LEFT_OUT || series !== undefined);

export function announceDone(
  tx: Transaction,
  loop: Loop,
  { result, proposal, verdict }: VerifiedAttempt,
  grade: Grade,
): void {
  // The owner hears of a step through its parent, and has just received a message that was for them.
  if (loop.parent || proposal?.recipient === 'owner') return;
  const answer = answerOf(tx, loop) ?? result;
  const news = newsOf(tx, loop, answer, grade);
  if (!news) return;
  const details = verdict.checks.filter(isWorthTelling).map(({ detail }) => detail);
  const text = [news, ...details, loop.remarks?.join('\n')].filter(Boolean).join('\n\n');
  notify(tx, { kind: 'outcome', loop: loop.id, text, file: answer.attachment ?? null });
}
