/** How a check is marked. As in the terminal, only one that shows the request met is marked as good. */

import type { Check } from '../../../../schemas/generated/types.ts';
import { LEFT_OUT, namesGap } from '../../../../schemas/wording.ts';

export interface CheckBadge {
  word: string;
  /** The class that gives its colour. */
  tone: 'pass' | 'fail' | 'review' | 'neutral';
}

const RULING_WORDS = { stands: 'stands', falls: 'does not stand', untried: 'not tried', undecided: 'undecided' };

/** An item that a backlog gave up. It passes, since the other items can land without it. */
export const isLeftOut = ({ name, outcome }: Check): boolean => outcome === 'pass' && name === LEFT_OUT;

/** A check can pass and still have news: a gap, a rule's warning, or a measured number. */
const hasNews = (check: Check): boolean => namesGap(check) || check.name === 'rule' || Boolean(check.series);

export const hasMerelyPassed = (check: Check): boolean =>
  check.outcome === 'pass' && !check.earns && !check.objection && !hasNews(check);

export function badgeOf(check: Check): CheckBadge {
  const { outcome, objection, ruling, earns } = check;
  if (objection) {
    // A verdict of an earlier release has no ruling.
    const word = RULING_WORDS[ruling ?? (outcome === 'pass' ? 'falls' : 'stands')];
    return { word, tone: outcome === 'pass' ? 'neutral' : outcome };
  }
  if (outcome === 'fail') return { word: 'failed', tone: 'fail' };
  if (outcome === 'review') return { word: 'held', tone: 'review' };
  if (isLeftOut(check)) return { word: 'not done', tone: 'fail' };
  if (earns) return { word: '✓ met', tone: 'pass' };
  return { word: hasNews(check) ? 'note' : 'passed', tone: 'neutral' };
}
