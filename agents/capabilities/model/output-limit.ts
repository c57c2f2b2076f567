/** How many tokens a reply may have. Reasoning counts against that limit, and the whole of it is reserved. */

import type { ModelConfig } from '../../../schemas/index.ts';
import { duration, MINUTE, SECOND } from '../../base/time.ts';

/** Every server accepts this, small local ones included. */
const SMALLEST = 4096;
/** What OpenAI advises for a reasoning model. */
const FOR_REASONING = 25_000;
const LARGEST = 64_000;
const GROWTH = 4;

const SHORTEST_TIMEOUT_MS = 2 * MINUTE;
const SLOW_TOKENS_PER_SECOND = 40;

/** The limit for one conversation. If the owner has set `max_output_tokens`, it is always that. */
export class OutputLimit {
  private tokens: number;
  private readonly least: number;
  private most: number;

  constructor({ provider, max_output_tokens, context_tokens }: ModelConfig) {
    this.tokens = max_output_tokens ?? (provider === 'openai-compatible' ? SMALLEST : FOR_REASONING);
    this.least = max_output_tokens ?? SMALLEST;
    this.most = max_output_tokens ?? Math.max(this.tokens, Math.min(LARGEST, context_tokens));
  }

  /** The limit, and then smaller ones for a budget that cannot cover it. */
  choices(): number[] {
    const choices: number[] = [];
    for (let tokens = this.tokens; tokens > this.least; tokens = Math.floor(tokens / 2)) choices.push(tokens);
    return [...choices, this.least];
  }

  /** After a reply was cut off at `used`. False if the next request could not be given more. */
  raise(used: number): boolean {
    const wasCutByBudget = used < this.tokens;
    if (wasCutByBudget || this.tokens >= this.most) return false;
    this.tokens = Math.min(this.tokens * GROWTH, this.most);
    return true;
  }

  /** After the provider refused `used` as too many. False if the next request could not be given fewer. */
  lower(used: number): boolean {
    if (used <= this.least) return false;
    this.tokens = Math.max(Math.floor(used / 2), this.least);
    this.most = this.tokens;
    return true;
  }
}

/** Unless the owner has set it: time for a slow model to write `tokens`, which leaves time for another to be tried. */
export function timeoutOf({ timeout }: ModelConfig, tokens: number, timeLeftMs: number): number {
  if (timeout) return duration(timeout);
  const writingMs = (tokens / SLOW_TOKENS_PER_SECOND) * SECOND;
  return Math.round(Math.max(SHORTEST_TIMEOUT_MS, Math.min(writingMs, timeLeftMs / 2)));
}
