import type { Loop, Revised } from '../../schemas/index.ts';
import { requeue } from '../loops/lifecycle.ts';
import { withRemark } from '../loops/remarks.ts';
import type { ExecutorTable } from '../policy/executor-table.ts';
import { understandRequest } from '../policy/understanding.ts';
import { asTitle } from '../policy/wording.ts';
import type { Transaction } from '../store/transaction.ts';

/** Takes in what a preliminary executor has changed about a loop: its title, its executor or its brief's context. */
export function reviseLoop(executors: ExecutorTable, tx: Transaction, loop: Loop, revision: Revised): Loop {
  const { executor = loop.executor, condensed = loop.condensed, recalled = loop.recalled, remark } = revision;
  const title = revision.title === undefined ? loop.title : asTitle(revision.title);
  const revised = { ...loop, title, executor, condensed, recalled, unread: undefined };
  if (executor !== loop.executor) {
    const understood = understandRequest(executors, executor, loop.text, {
      now: Date.parse(loop.created_at),
      zone: tx.zone,
    });
    revised.input = understood.input;
    revised.at ??= understood.at;
  }
  return requeue(tx, remark ? withRemark(revised, remark) : revised, `Ready for ${executor}.`);
}
