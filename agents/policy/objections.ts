/** Turns a challenge, and the rulings on its objections, into checks. */

import type { Ruling } from '../../executors/challenge.ts';
import type { Check, Objection } from '../../schemas/index.ts';
import { CONFIRMS_NOTHING } from '../../schemas/wording.ts';
import { clip, plural } from '../base/text.ts';

/** How often standing objections go back to the author before the owner decides. */
const MOST_ROUNDS = 2;
const LONGEST_CLAIM = 600;

export interface TriedObjection extends Ruling {
  objection: Objection;
}

export const isStandingObjection = ({ objection, outcome }: Check): boolean =>
  objection !== undefined && outcome === 'review';

function describeObjection({ objection, reason }: TriedObjection): string {
  const claim = clip(objection.claim.trim(), LONGEST_CLAIM);
  return `The challenger says: "${claim}" ${reason}`;
}

function showObjection({ objection: { command, quote, source }, evidence }: TriedObjection): string {
  const lines = [command && `$ ${command}`, quote && `${source ? `${source}: ` : ''}"${quote}"`, evidence];
  return lines.filter(Boolean).join('\n');
}

/** With `mayGoBack` false, the author has had its say, and the owner decides. */
export function checkOfObjection(tried: TriedObjection, mayGoBack: boolean): Check {
  const { objection, outcome: ruling, log } = tried;
  const check = { name: 'objection', detail: describeObjection(tried), objection, ruling, log };
  if (ruling === 'falls' || ruling === 'untried') return { ...check, outcome: 'pass' };
  // An undecided one may be true, but the author is not run again on so little.
  const send_back = mayGoBack && ruling === 'stands' ? MOST_ROUNDS : 0;
  return { ...check, outcome: 'review', excerpt: showObjection(tried), send_back };
}

export const checkOfNoChallenge = (cause: string): Check => ({
  name: 'challenger',
  outcome: 'pass',
  detail: `${CONFIRMS_NOTHING} ${cause}`,
});

function liftReview(check: Check): Check {
  if (check.outcome !== 'review' || !check.liftable) return check;
  const { name, detail, places, log } = check;
  return { name, outcome: 'pass', detail: `${detail} The challenger saw this, and does not object.`, places, log };
}

/** For a challenger that finished its work, and none of whose `objectionCount` objections held. */
export function confirmChecks(checks: Check[], agent: string, objectionCount: number): Check[] {
  const lifted = checks.map(liftReview);
  const finding = objectionCount ? `made ${plural(objectionCount, 'objection')}, and none stands` : 'has no objection';
  const check: Check = { name: 'challenger', outcome: 'pass', detail: `${agent} looked for faults, and ${finding}.` };
  const isStillHeld = lifted.some(({ outcome }) => outcome === 'review');
  return [...lifted, isStillHeld ? check : { ...check, earns: 'confirmed' }];
}
