/** Counts what one run of an agent used. A figure that nothing shows is null, and never 0. */

import type { Call, RunUsage, Tokens, ToolUse, TranscriptEntry } from '../../schemas/index.ts';
import { isPresent } from '../base/lists.ts';
import { addTokens, NO_TOKENS, roundUsd, sumUsd } from './budget.ts';

const totalOf = (counts: Tokens[]): Tokens | null => (counts.length ? counts.reduce(addTokens, NO_TOKENS) : null);

/** Counts a transcript's entries. */
export class EntryTally {
  private readonly turns: Tokens[] = [];
  private readonly tools = new Map<string, ToolUse>();
  private latestTool = 'tool';

  add(entry: TranscriptEntry): void {
    if (entry.kind === 'tokens') this.turns.push(entry.tokens);
    if (entry.kind === 'tool_call') {
      this.latestTool = entry.name;
      this.useOf(entry.name).calls++;
    }
    if (entry.kind !== 'tool_result' || !(entry.failed || entry.unsure)) return;
    const use = this.useOf(entry.name ?? this.latestTool);
    // One failure shows that the agent does tell of them.
    use.failures = entry.failed ? (use.failures ?? 0) + 1 : use.failures || null;
  }

  /** The most used tool comes first. */
  get usage(): Pick<RunUsage, 'turns' | 'tokens' | 'tools'> {
    const tools = [...this.tools.values()].map((use) => ({ ...use })).sort((a, b) => b.calls - a.calls);
    return { turns: this.turns.length || null, tokens: totalOf(this.turns), tools: tools.length ? tools : null };
  }

  private useOf(name: string): ToolUse {
    const use = this.tools.get(name) ?? { name, calls: 0, failures: 0 };
    this.tools.set(name, use);
    return use;
  }
}

/** What the records of a run's calls show. Its cost is known only if each of them was priced. */
export function usageOfCalls(calls: Call[]): Pick<RunUsage, 'model' | 'tokens' | 'cost_usd' | 'counted_usd'> {
  const counted_usd = calls.length ? roundUsd(sumUsd(calls)) : null;
  return {
    model: calls.at(-1)?.model ?? null,
    tokens: totalOf(calls.map(({ tokens }) => tokens).filter(isPresent)),
    cost_usd: calls.every(({ cost }) => cost === 'priced') ? counted_usd : null,
    counted_usd,
  };
}

/** What whoever ran the agent knows, beyond the transcript's entries. */
export interface RunAccount {
  calls: Call[];
  /** Null if the agent does not tell its requests apart. */
  turns: number | null;
  /** The agent tells of each tool that it calls, so a transcript with no call means that there was none. */
  reportsTools: boolean;
  /** The tokens that it reported are known to leave some requests out. */
  lacksTokens?: boolean;
}

export function usageOfRun(tally: EntryTally, account: RunAccount): RunUsage {
  const counted = tally.usage;
  const { model, tokens, cost_usd, counted_usd } = usageOfCalls(account.calls);
  return {
    model,
    turns: account.turns,
    tokens: account.lacksTokens ? null : (tokens ?? counted.tokens),
    cost_usd,
    counted_usd,
    tools: counted.tools ?? (account.reportsTools ? [] : null),
  };
}
