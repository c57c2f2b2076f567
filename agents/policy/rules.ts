import type { Check, Proposal, Rule } from '../../schemas/index.ts';

const OUTCOMES = { warn: 'pass', review: 'review', block: 'fail' } as const;

/** One check for each of the owner's rules that applies. */
export async function applyRules(rules: Rule[], executor: string, proposal: Proposal | null): Promise<Check[]> {
  const checks: Check[] = [];
  for (const { when, then, why } of rules) {
    if (when.executor && !when.executor.includes(executor)) continue;
    if (when.recipient && !when.recipient.includes(proposal?.recipient ?? '')) continue;
    let paths: string[] = [];
    if (when.changed) {
      const { default: picomatch } = await import('picomatch');
      const matches = picomatch(when.changed, { dot: true });
      paths = (proposal?.changed ?? []).filter((path) => matches(path));
      if (!paths.length) continue;
    }
    const verb = { warn: 'Warning', review: 'Held by policy', block: 'Blocked by policy' }[then];
    const detail = `${verb}: ${why ?? JSON.stringify(when)}${paths.length ? ` (${paths.slice(0, 10).join(', ')})` : ''}`;
    checks.push({ name: 'rule', outcome: OUTCOMES[then], detail, ...(then === 'block' && { final: true }) });
  }
  return checks;
}
