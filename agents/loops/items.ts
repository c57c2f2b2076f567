/** What a stack's items come to, for its parent's verdict and for the owner. */

import type { Check, Failure, Grade, Loop } from '../../schemas/index.ts';
import { LEFT_OUT } from '../../schemas/wording.ts';
import { oneLine, plural } from '../base/text.ts';
import { findingsIn } from '../policy/checks.ts';
import { weakestOf } from '../policy/grades.ts';
import { statePaths } from '../store/layout.ts';
import type { Snapshot } from '../store/reader.ts';
import type { Transaction } from '../store/transaction.ts';
import { childrenOf, gradeOf, loopsWithIds, requireVerified, verifiedAttemptOf } from './records.ts';

export const ITEMS_LEFT_OUT = 'items_left_out';

/** A stack that had to leave out an item has failed, and has delivered the rest all the same. */
export const hasDelivered = ({ status, last_failure }: Loop): boolean =>
  status === 'done' || (status === 'failed' && last_failure?.code === ITEMS_LEFT_OUT);

/** False if its latest result failed its checks or was rejected. Such a result is not shown as the loop's. */
export const hasStandingResult = (loop: Loop): boolean => hasDelivered(loop) || Boolean(loop.delivery || loop.approval);

const LONGEST_CAUSE = 250;

export const stackedItems = (state: Snapshot, { stack }: Loop): Loop[] => loopsWithIds(state, stack?.items ?? []);

function itemsLeftOut(state: Snapshot, parent: Loop): Loop[] {
  const stacked = new Set(parent.stack?.items);
  return childrenOf(state, parent).filter(({ id }) => !stacked.has(id));
}

const nameOf = ({ title, id }: Loop): string => `"${title}" (${id})`;

const describeLeftOut = (item: Loop): string => `${nameOf(item)} is left out. ${oneLine(item.why, LONGEST_CAUSE)}`;

/** Undefined if every item was delivered, apart from those that the owner has rejected or cancelled. */
export function failureOfItems(state: Snapshot, parent: Loop): Failure | undefined {
  const leftOut = itemsLeftOut(state, parent);
  if (leftOut.every(({ status }) => status === 'cancelled')) return undefined;
  const total = parent.children.length;
  const branch = verifiedAttemptOf(state, parent)?.result.output.branch;
  const place = branch && leftOut.length < total ? `, on ${branch}` : '';
  const headline = `${total - leftOut.length} of ${plural(total, 'item')} done${place}.`;
  return { code: ITEMS_LEFT_OUT, message: [headline, ...leftOut.map(describeLeftOut)].join('\n') };
}

/** The parent is held for whatever its items are held for, so that one approval can cover them all. */
function reviewHeldItem(state: Snapshot, item: Loop): Check[] {
  if (item.waiting_for !== 'approval') return [];
  const { checks } = requireVerified(state, item).verdict;
  const findings = findingsIn(checks);
  if (!findings.length) return [];
  const excerpts = checks.flatMap(({ outcome, excerpt }) => (outcome === 'review' && excerpt) || []);
  const detail = `${nameOf(item)}: ${findings.join(' ')}`;
  return [{ name: `item ${item.step}`, outcome: 'review', detail, excerpt: excerpts.join('\n') || undefined }];
}

const weakestGradeOf = (state: Snapshot, parent: Loop): Grade =>
  weakestOf(stackedItems(state, parent).map((item) => gradeOf(state, item) ?? 'unproven'));

/** The owner's approval raises the grade of the items that were held, and of no other. */
export function regradeStack(tx: Transaction, parent: Loop): void {
  const { verdict } = requireVerified(tx, parent);
  const grade = weakestGradeOf(tx, parent);
  if (grade !== verdict.grade) tx.put(statePaths.record(parent.id, parent.actions, 'verdict'), { ...verdict, grade });
}

/** The stack shows no more than the weakest of its items. */
export function checkItems(state: Snapshot, parent: Loop): Check[] {
  const items = stackedItems(state, parent);
  const grade = weakestGradeOf(state, parent);
  const counts = `${items.length} of ${plural(parent.children.length, 'item')}`;
  const detail = `${counts}, each verified by itself. The weakest is ${grade}.`;
  return [
    { name: 'items', outcome: 'pass', detail, earns: grade === 'unproven' ? undefined : grade },
    ...itemsLeftOut(state, parent).map((item): Check => {
      return { name: LEFT_OUT, outcome: 'pass', detail: describeLeftOut(item) };
    }),
    ...items.flatMap((item) => reviewHeldItem(state, item)),
  ];
}
