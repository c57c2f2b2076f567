/** The owner's rules in config/policies.yaml, as checks on a result. */

import type { Executor } from '../../executors/contract.ts';
import { placesOfFiles } from '../../executors/shared/check.ts';
import { globMatcher, withContents } from '../../executors/shared/globs.ts';
import { PatternTooSlow } from '../../executors/shared/patterns.ts';
import type { Check, Proposal, Rule } from '../../schemas/index.ts';
import { isPresent } from '../base/lists.ts';
import type { ExecutorTable } from './executor-table.ts';

const OUTCOMES = { warn: 'pass', review: 'review', block: 'fail' } as const;
const OPENINGS = { warn: 'Warning', review: 'Held by policy', block: 'Blocked by policy' };
const MOST_PATHS_NAMED = 10;

/** What rules can see of an effect. */
type RuledEffect = Pick<Proposal, 'recipient' | 'changed'>;

/** A request may spell a recipient in any case, and so may a rule. */
const includesName = (names: string[], name: string): boolean =>
  names.some((each) => each.toLowerCase() === name.toLowerCase());

/** A glob that takes too long to test counts as matching, and its error's message is given in place of the paths. */
function pathsMatching(globs: string[], paths: string[]): string[] {
  if (!paths.length) return [];
  try {
    return paths.filter(globMatcher(globs.flatMap(withContents)));
  } catch (error) {
    if (error instanceof PatternTooSlow) return [error.message];
    throw error;
  }
}

/** An effect that does not say which fields it reports may report either. */
const mayReport = ({ effect }: Executor, field: keyof RuledEffect): boolean =>
  effect !== undefined && (effect.reports?.includes(field) ?? true);

/** Undefined if some result could meet all of the rule's conditions. */
export function whyRuleCannotApply({ when }: Rule, executors: ExecutorTable, recipients: string[]): string | undefined {
  if (Object.values(when).some((values) => !values.length)) return 'one of its conditions is an empty list.';
  const namesBrokenExecutor = when.executor?.some((name) => !executors.get(name));
  if (namesBrokenExecutor) return undefined;

  const fields = (['changed', 'recipient'] as const).filter((field) => when[field]);
  const candidates = executors
    .all()
    .filter(({ name }) => when.executor?.includes(name) ?? true)
    .filter((executor) => fields.every((field) => mayReport(executor, field)));
  if (!candidates.length) {
    const who = when.executor?.join(' or ') ?? 'an executor';
    return `nothing that ${who} does has ${fields.map((field) => `"${field}"`).join(' and ')}.`;
  }
  // An executor from a program may have recipients of its own.
  const hasOwnRecipients = candidates.some(({ effect }) => !effect?.reports);
  if (when.recipient && !hasOwnRecipients && !when.recipient.some((name) => includesName(recipients, name)))
    return `there is no recipient named ${when.recipient.join(' or ')}.`;
  return undefined;
}

function applyRule({ when, then, why }: Rule, executor: string, effect: RuledEffect | null): Check | undefined {
  if (when.executor && !when.executor.includes(executor)) return undefined;
  if (when.recipient && !includesName(when.recipient, effect?.recipient ?? '')) return undefined;
  let detail = `${OPENINGS[then]}: ${why ?? JSON.stringify(when)}`;
  let places: Check['places'];
  if (when.changed) {
    const paths = pathsMatching(when.changed, effect?.changed ?? []);
    if (!paths.length) return undefined;
    detail += ` (${paths.slice(0, MOST_PATHS_NAMED).join(', ')})`;
    places = placesOfFiles(paths);
  }
  const check: Check = { name: 'rule', outcome: OUTCOMES[then], detail, places };
  return then === 'block' ? { ...check, final: true } : check;
}

/** One check for each of the owner's rules that applies. */
export const applyRules = (rules: Rule[], executor: string, effect: RuledEffect | null): Check[] =>
  rules.map((rule) => applyRule(rule, executor, effect)).filter(isPresent);
