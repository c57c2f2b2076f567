/** How checks and failures are put to the owner, on any channel. */

import type { Check, Failure } from '../../schemas/index.ts';
import { oneLine } from '../base/text.ts';

const LONGEST_LINE = 400;
const LONGEST_REASON = 1200;

/** A tick is only for a check that shows the request met. Any other that passes gets a dot. */
function markOf({ outcome, earns }: Check): string {
  if (outcome === 'fail') return '✗';
  if (outcome === 'review') return '?';
  return earns ? '✓' : '·';
}

export const describeCheck = (check: Check): string =>
  `${markOf(check)} ${check.name}: ${oneLine(check.detail, LONGEST_LINE)}`;

/** Each check that asks for a review, with the lines that caused it. Empty if there is none. */
export function describeReviews(checks: Check[]): string {
  const reviews = checks.filter(({ outcome }) => outcome === 'review');
  const described = reviews.map(({ name, detail, excerpt }) => {
    const headline = `? ${name}: ${oneLine(detail, LONGEST_REASON)}`;
    return excerpt ? `${headline}\n${excerpt.replace(/^/gm, '    ')}` : headline;
  });
  return described.join('\n');
}

/** Empty if the agent said nothing. */
export const describeAccount = ({ account }: Pick<Failure, 'account'>): string =>
  account ? `The agent says: ${account}` : '';

/** One line, in which a long message cannot crowd out the agent's own words. */
export function summariseFailure(failure: Failure, length: number): string {
  // Research goes on to quote what came nearest, which would only be confusing on one line.
  const [message = ''] = failure.code === 'no_evidence' ? failure.message.split('\n\n') : [failure.message];
  const parts = [oneLine(message, length), oneLine(describeAccount(failure), length / 2)];
  return parts.filter(Boolean).join(' ');
}
