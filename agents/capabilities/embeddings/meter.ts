/** Counts requests for embeddings against the budget. Many small requests share one reservation, and so one record. */

import type { Call, ModelConfig } from '../../../schemas/index.ts';
import { sumOf } from '../../base/lists.ts';
import { NO_TOKENS } from '../../policy/budget.ts';
import type { CallContext } from '../context.ts';
import { BYTES_PER_TOKEN, unknownPrice } from '../model/request.ts';
import { costOfTotal } from '../prices.ts';
import { embeddingsPricing } from './pricing.ts';

/** A reservation stands if the process is killed, so none is for more than this unless one request needs it. */
const USUAL_RESERVATION_USD = 0.02;

/** It errs on the high side. */
const estimateTokens = (texts: string[]): number =>
  sumOf(texts.map((text) => Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN)));

/** A reservation, and what has been used of it. */
interface Tab {
  call: Call;
  tokens: number;
  isEstimate: boolean;
}

export class Meter {
  spentUsd = 0;
  private tab?: Tab;

  private constructor(
    private readonly context: CallContext,
    private readonly about: Pick<Call, 'name' | 'model'>,
    private readonly usdPerToken: number,
    private readonly reservationUsd: number,
  ) {}

  /** No more than `mostUsd` is reserved ahead of need. It throws a `Setback` if the model has no known price. */
  static async open(context: CallContext, name: string, config: ModelConfig, mostUsd: number): Promise<Meter> {
    const usdPerToken = await costOfTotal(embeddingsPricing(config), { ...NO_TOKENS, input: 1 });
    if (usdPerToken === undefined) throw unknownPrice(name, config);
    const reservationUsd = usdPerToken ? Math.min(mostUsd, USUAL_RESERVATION_USD) : 0;
    return new Meter(context, { name, model: config.model }, usdPerToken, reservationUsd);
  }

  costOf(texts: string[]): number {
    return estimateTokens(texts) * this.usdPerToken;
  }

  /** How many of the texts, from the first on, `usd` pays for. */
  countAffordable(texts: string[], usd: number): number {
    let total = 0;
    for (const [index, text] of texts.entries()) {
      total += this.costOf([text]);
      if (total > usd) return index;
    }
    return texts.length;
  }

  /** Call it before each request. It throws a `Setback` if the request does not fit in the budget. */
  async reserveFor(texts: string[]): Promise<void> {
    const { artifacts, spending } = this.context;
    const usd = this.costOf(texts);
    if (this.tab && this.tab.tokens * this.usdPerToken + usd <= this.tab.call.usd) return;
    await this.settle();
    const needs = Math.max(usd, Math.min(this.reservationUsd, await spending.available()));
    const prompt = await artifacts.save('prompt.txt', 'The texts that were sent for their vectors are not recorded.');
    const call = await spending.reserve({ kind: 'model', ...this.about, role: 'embeddings', needs, prompt });
    this.tab = { call, tokens: 0, isEstimate: false };
  }

  /** Call it after each request that may be billed. `reported` is the provider's count of tokens, if it gave one. */
  count(texts: string[], reported?: number): void {
    if (!this.tab) throw new Error('A request for embeddings was sent with no reservation.');
    const tokens = reported || estimateTokens(texts);
    this.tab.tokens += tokens;
    this.tab.isEstimate ||= !reported;
    this.spentUsd += tokens * this.usdPerToken;
  }

  /** Replaces the open reservation, if there is one, with what was used of it. */
  async settle(): Promise<void> {
    if (!this.tab) return;
    const { call, tokens, isEstimate } = this.tab;
    this.tab = undefined;
    await this.context.spending.settle(call, {
      model: call.model,
      tokens: { ...NO_TOKENS, input: tokens },
      usd: tokens * this.usdPerToken,
      isEstimate,
      reply: null,
    });
  }
}
