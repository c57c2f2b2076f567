import type { Executor } from '../../executors/contract.ts';
import { globMatcher } from '../../executors/shared/globs.ts';
import { PatternTooSlow } from '../../executors/shared/patterns.ts';
import type { Check, Proposal, Rule } from '../../schemas/index.ts';

const OUTCOMES = { warn: 'pass', review: 'review', block: 'fail' } as const;

/** A request may spell a recipient in any case, and so may a rule. */
export const hasName = (names: string[], name: string): boolean =>
  names.some((each) => each.toLowerCase() === name.toLowerCase());

/** A folder, however it is written, stands for all that is in it. */
function withContents(glob: string): string[] {
  const path = glob.replace(/^\.?\//, '').replace(/\/$/, '');
  return path.startsWith('!') ? [glob] : [path, `${path}/**`];
}

/** A glob that is too slow to tell counts as matching, and its message stands in for the paths. */
function pathsMatching(globs: string[], paths: string[]): string[] {
  try {
    return paths.length ? paths.filter(globMatcher(globs.flatMap(withContents))) : [];
  } catch (error) {
    if (error instanceof PatternTooSlow) return [error.message];
    throw error;
  }
}

/** Undefined if some result could meet all of the rule's conditions. */
export function whyRuleCannotApply(
  { when }: Rule,
  executors: Map<string, Executor>,
  recipients: string[],
): string | undefined {
  if (Object.values(when).some((values) => !values.length)) return 'one of its conditions is an empty list.';
  if (when.executor?.some((name) => !executors.has(name))) return undefined;
  const fields = (['changed', 'recipient'] as const).filter((field) => when[field]);
  const candidates = [...executors.values()]
    .filter(({ name }) => when.executor?.includes(name) ?? true)
    .filter(({ effect }) => fields.every((field) => effect && (effect.reports?.includes(field) ?? true)));
  if (!candidates.length)
    return `nothing that ${when.executor?.join(' or ') ?? 'an executor'} does has ${fields.map((field) => `"${field}"`).join(' and ')}.`;
  // An executor from a program may have recipients of its own.
  const hasOwnRecipients = candidates.some(({ effect }) => !effect?.reports);
  if (when.recipient && !hasOwnRecipients && !when.recipient.some((name) => hasName(recipients, name)))
    return `there is no recipient named ${when.recipient.join(' or ')}.`;
  return undefined;
}

/** One check for each of the owner's rules that applies. */
export function applyRules(rules: Rule[], executor: string, proposal: Proposal | null): Check[] {
  const checks: Check[] = [];
  for (const { when, then, why } of rules) {
    if (when.executor && !when.executor.includes(executor)) continue;
    if (when.recipient && !hasName(when.recipient, proposal?.recipient ?? '')) continue;
    const paths = when.changed && pathsMatching(when.changed, proposal?.changed ?? []);
    if (paths?.length === 0) continue;
    const verb = { warn: 'Warning', review: 'Held by policy', block: 'Blocked by policy' }[then];
    const detail = `${verb}: ${why ?? JSON.stringify(when)}${paths ? ` (${paths.slice(0, 10).join(', ')})` : ''}`;
    checks.push({ name: 'rule', outcome: OUTCOMES[then], detail, ...(then === 'block' && { final: true }) });
  }
  return checks;
}
