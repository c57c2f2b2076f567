/** How much a verdict shows. */

import type { Check, Grade, Verdict } from '../../schemas/index.ts';
import { firstFailure } from './checks.ts';

/** From the least that checks can show to the most. With `reviewed`, they fell short and the owner made up for it. */
const BY_STRENGTH: Grade[] = ['unproven', 'reviewed', 'tested', 'confirmed'];

export const strengthOf = (grade: Grade): number => BY_STRENGTH.indexOf(grade);

export const weakestOf = (grades: Grade[]): Grade => BY_STRENGTH.find((grade) => grades.includes(grade)) ?? 'unproven';

/** The best that any passing check earns, unless one has failed or the owner had to step in. */
export function gradeOfChecks(checks: Check[]): Grade {
  if (firstFailure(checks)) return 'unproven';
  const earned = checks.filter(({ outcome }) => outcome === 'pass').map(({ earns }) => earns);
  if (earned.includes('reviewed')) return 'reviewed';
  return BY_STRENGTH.findLast((grade) => earned.includes(grade)) ?? 'unproven';
}

/** `confirmed` is for a challenger to give and `reviewed` for the owner, so an executor's check earns neither. */
export function asExecutorsCheck({ earns, ...check }: Check): Check {
  const isProof = check.outcome === 'pass' && earns !== undefined && earns !== 'unproven';
  return isProof ? { ...check, earns: 'tested' } : check;
}

/** A review, if the checks show less than the workspace requires. No check meets a floor of `reviewed`. */
export function checkFloor(checks: Check[], floor: Grade | undefined): Check[] {
  if (!floor) return [];
  const grade = gradeOfChecks(checks);
  if (floor !== 'reviewed' && weakestOf([grade, floor]) === floor) return [];
  const isUnchallenged = floor === 'confirmed' && !checks.some(({ name }) => name === 'challenger');
  const remedy = isUnchallenged ? ' That takes a challenger, which roles.challenger in config/agents.yaml names.' : '';
  return [
    { name: 'grade', outcome: 'review', detail: `It is ${grade}, and its workspace requires ${floor}.${remedy}` },
  ];
}

/** A verdict in format 1 has no grade, so that is read from the names and words that its checks had. */
export function gradeOfVerdict({ grade, outcome, checks }: Verdict, isDone: boolean): Grade {
  if (grade) return grade;
  if (outcome !== 'pass') return 'unproven';
  if (checks.some(({ name }) => name === 'owner')) return 'reviewed';
  const showsRequestMet = ({ name, detail }: Check): boolean =>
    detail.endsWith('red became green.') || name.startsWith('expect ') || (isDone && name === 'recipient');
  return checks.some(showsRequestMet) ? 'tested' : 'unproven';
}
