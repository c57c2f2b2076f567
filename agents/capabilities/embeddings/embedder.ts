/** Gets vectors from the model. It retries after a passing failure, and divides whatever the server refuses. */

import { setTimeout as sleep } from 'node:timers/promises';
import { type EmbeddingModel, embedMany } from 'ai';
import type { ModelConfig } from '../../../schemas/index.ts';
import { createFetch } from '../../base/fetch.ts';
import { inBatches } from '../../base/lists.ts';
import { duration, MINUTE, roughly } from '../../base/time.ts';
import type { CallContext } from '../context.ts';
import { describeFailure, pauseBeforeRetry, refusesInput, wasRejected } from '../model/failures.ts';
import { requireKey } from '../model/request.ts';
import type { Meter } from './meter.ts';
import { embeddingModel, optionsFor, type Purpose, prefixOf, startOf } from './providers.ts';

const USUAL_TIMEOUT_MS = 2 * MINUTE;
/** In characters. A text that is refused at this length is not refused for its length. */
const SHORT_TEXT = 100;

/** A text's vector, which has a length of 1, or the error with which the server refused that text. */
export type Embedded = { text: string } & ({ vector: number[] } | { refusal: unknown });

function toUnit(vector: number[]): number[] {
  const length = Math.hypot(...vector);
  if (!length || !Number.isFinite(length)) throw new Error('It sent an empty vector.');
  return vector.map((number) => number / length);
}

const halve = <Item>(items: Item[]): Item[][] => inBatches(items, Math.ceil(items.length / 2));

export class Embedder {
  private dimensions?: number;

  private constructor(
    private readonly context: CallContext,
    private readonly config: ModelConfig,
    private readonly model: EmbeddingModel,
    private readonly meter: Meter,
  ) {}

  /** It throws a `Setback` if the model's key is not set. */
  static async open(context: CallContext, name: string, config: ModelConfig, meter: Meter): Promise<Embedder> {
    const connection = { apiKey: requireKey(context, { name, config }), fetch: createFetch(context.env) };
    // The SDK would print its warnings among the command's own output.
    Object.assign(globalThis, { AI_SDK_LOG_WARNINGS: false });
    return new Embedder(context, config, await embeddingModel(config, connection), meter);
  }

  /** Yields each text in order, as soon as its vector has come. It throws for a failure that is no text's fault. */
  async *embed(texts: string[], purpose: Purpose): AsyncGenerator<Embedded> {
    const answer = await this.sendUntilAnswered(texts, purpose);
    const [text = ''] = texts;
    if ('vectors' in answer) {
      yield* answer.vectors.map((vector, index) => ({ text: texts[index] ?? '', vector }));
    } else if (texts.length > 1) {
      for (const half of halve(texts)) yield* this.embed(half, purpose);
    } else {
      yield text.length > SHORT_TEXT ? await this.embedByHalves(text, purpose) : { text, ...answer };
    }
  }

  /** The vector of a text that is too long for the model is the mean of those of its halves. */
  private async embedByHalves(text: string, purpose: Purpose): Promise<Embedded> {
    const halves = halve([...startOf(text)]).map((characters) => characters.join(''));
    let sum: number[] = [];
    for await (const half of this.embed(halves, purpose)) {
      if ('refusal' in half) return { ...half, text };
      sum = half.vector.map((number, index) => number + (sum[index] ?? 0));
    }
    return { text, vector: toUnit(sum) };
  }

  private async sendUntilAnswered(
    texts: string[],
    purpose: Purpose,
  ): Promise<{ vectors: number[][] } | { refusal: unknown }> {
    const { clock, deadline, signal, progress } = this.context;
    // llama.cpp refuses JSON that holds half of a surrogate pair.
    const values = texts.map((text) => `${prefixOf(this.config, purpose)}${startOf(text)}`.toWellFormed());
    for (let retries = 0; ; retries++) {
      const answer = await this.send(values, purpose);
      if ('vectors' in answer) return answer;
      const { error } = answer;
      if (refusesInput(error)) return { refusal: error };
      const pauseMs = pauseBeforeRetry(error, { retries, now: clock.now(), timeLeftMs: deadline - clock.monotonic() });
      if (pauseMs === undefined) throw error;
      progress(`Asking for vectors again in ${roughly(pauseMs)}, after: ${describeFailure(error)}`);
      await sleep(pauseMs, null, { signal });
    }
  }

  /** One request. The provider's failure is returned. */
  private async send(values: string[], purpose: Purpose): Promise<{ vectors: number[][] } | { error: unknown }> {
    const { signal } = this.context;
    signal.throwIfAborted();
    await this.meter.reserveFor(values);
    const timeout = AbortSignal.timeout(this.timeoutMs());
    const answer = await embedMany({
      model: this.model,
      values,
      providerOptions: optionsFor(this.config, purpose),
      maxRetries: 0,
      abortSignal: AbortSignal.any([signal, timeout]),
    }).catch((error: unknown) => ({ error }));
    if ('error' in answer) {
      // A request that timed out may still be billed.
      if (!wasRejected(answer.error)) this.meter.count(values);
      return { error: timeout.aborted ? timeout.reason : answer.error };
    }
    this.meter.count(values, answer.usage.tokens);
    this.checkShape(answer.embeddings, values.length);
    return { vectors: answer.embeddings.map(toUnit) };
  }

  /** A server that hangs must leave time to go on without it. */
  private timeoutMs(): number {
    const { clock, deadline } = this.context;
    const usualMs = this.config.timeout ? duration(this.config.timeout) : USUAL_TIMEOUT_MS;
    return Math.max(1, Math.round(Math.min(usualMs, (deadline - clock.monotonic()) / 4)));
  }

  private checkShape(vectors: number[][], expected: number): void {
    if (vectors.length !== expected) throw new Error(`It sent ${vectors.length} vectors for ${expected} texts.`);
    this.dimensions ??= vectors[0]?.length;
    if (vectors.some(({ length }) => length !== this.dimensions)) throw new Error('Its vectors differ in size.');
  }
}
