/** One comparison of a query with many texts: first by the cached vectors, then by as many new ones as are allowed. */

import type { Similarities } from '../../../executors/capabilities/embeddings.ts';
import { Setback } from '../../../executors/contract.ts';
import type { ModelConfig } from '../../../schemas/index.ts';
import { asSentence, plural } from '../../base/text.ts';
import { requireConfigured } from '../../config/references.ts';
import { ownersZone } from '../../policy/zones.ts';
import type { CallContext, VectorCache } from '../context.ts';
import { describeFailure, explainFailure } from '../model/failures.ts';
import type { Allowance } from './allowance.ts';
import { Embedder } from './embedder.ts';
import { Meter } from './meter.ts';
import { batchesOf, prefixOf, startOf } from './providers.ts';

/** Its vector is the model's fingerprint. A server may be given another model and go on answering to the old name. */
const FINGERPRINT_TEXT = 'Seven herons waited by the old mill until the rain had stopped.';

const HOLDS_SECRET = 'A text that holds a secret is never sent.';
const OUT_OF_TIME =
  'Indexing has used its share of the time. The next search goes on from there, and a longer timeout gives it more.';
const OUT_OF_BUDGET =
  'Indexing has used its share of the budget. The next search goes on from there, and a larger budget gives it more.';
const TOO_COSTLY =
  'A text that costs more than indexing’s whole share of the budget is not sent until the budget is larger.';

/** Ends a comparison early. Its message is for the owner. */
class Stop extends Error {}

/** `find` also reports the mark that stands for a redacted secret, which is safe to send. */
function holdsSecret({ secrets }: CallContext, text: string): boolean {
  return secrets.redact(text) !== text || secrets.find(text.replace(/\[redacted \w+\]/g, ' ')).length > 0;
}

/** The hint for a usage limit is left out: it says when a waiting loop goes on, and this one does not wait. */
function describeSetback({ outcome }: Setback): string {
  const isUsageLimit = outcome.kind === 'blocked' && outcome.waiting_for === 'usage_limit';
  const message = asSentence(outcome.message);
  return isUsageLimit || !outcome.hint ? message : `${message} ${outcome.hint}`;
}

/** What is at hand once the model has answered for the query. */
interface Session {
  embedder: Embedder;
  meter: Meter;
  cache: VectorCache;
  query: number[];
}

export class Comparison {
  private readonly config: ModelConfig;
  private cached: (number | undefined)[] = [];
  private readonly newScores = new Map<string, number>();
  /** For each cause of texts having no score, a sentence for the owner. */
  private readonly reasons: Partial<Record<'secret' | 'cost' | 'refusal' | 'stop', string>> = {};

  constructor(
    private readonly context: CallContext,
    private readonly name: string,
    private readonly allowance: Allowance,
    private readonly texts: string[],
  ) {
    this.config = requireConfigured('model', name, context.config.agents.models);
  }

  /** It rejects only if the call is stopped. */
  async run(query: string): Promise<Similarities> {
    const { signal, secrets } = this.context;
    try {
      await this.score(query);
    } catch (error) {
      this.reasons.stop = this.explain(error);
    }
    signal.throwIfAborted();

    const scores = this.texts.map((text, index) => this.cached[index] ?? this.newScores.get(text));
    const left = scores.filter((score) => score === undefined).length;
    if (!left) return { scores };
    const count = `Search by meaning left out ${left} of ${plural(scores.length, 'text')}.`;
    return { scores, problem: secrets.redact([count, ...Object.values(this.reasons)].join(' ')) };
  }

  private async score(question: string): Promise<void> {
    const { context, name, config } = this;
    if (holdsSecret(context, question)) throw new Stop('The question holds a secret, so it was not sent.');
    const meter = await Meter.open(context, name, config, this.allowance.usd);
    try {
      const embedder = await Embedder.open(context, name, config, meter);
      context.progress(`asking ${name}`);
      const vectors: number[][] = [];
      for await (const embedded of embedder.embed([FINGERPRINT_TEXT, question], 'query')) {
        if ('refusal' in embedded) throw embedded.refusal;
        vectors.push(embedded.vector);
      }
      const [fingerprint = [], query = []] = vectors;
      const identity = JSON.stringify([config.provider, config.model, prefixOf(config, 'document')]);
      const cache = await context.openVectors(identity, fingerprint);
      this.cached = await cache.compare(query, this.texts, context.signal);
      await this.scoreNewTexts({ embedder, meter, cache, query }).finally(() => cache.prune());
    } finally {
      await meter.settle();
    }
  }

  private async scoreNewTexts(session: Session): Promise<void> {
    const { allowance } = this;
    const { clock, progress } = this.context;
    const { meter } = session;
    const newTexts = new Set(this.texts.filter((_, index) => this.cached[index] === undefined));
    for (const batch of this.affordableBatches(meter, newTexts)) {
      if (allowance.ms <= 0) throw new Stop(OUT_OF_TIME);
      progress(`indexing by meaning: ${this.newScores.size} of ${plural(newTexts.size, 'new text')}`);
      const before = { ms: clock.monotonic(), usd: meter.spentUsd };
      try {
        await this.scoreBatch(session, batch);
      } finally {
        allowance.ms -= clock.monotonic() - before.ms;
        allowance.usd -= meter.spentUsd - before.usd;
      }
    }
  }

  /** Each is cut to what the allowance covers when it is asked for, since the one before may cost less than its estimate. */
  private *affordableBatches(meter: Meter, texts: Iterable<string>): Generator<string[]> {
    for (const waiting of batchesOf(this.config, this.sendable(meter, texts))) {
      while (waiting.length) {
        const count = meter.countAffordable(waiting.map(startOf), Math.max(this.allowance.usd, 0));
        if (!count) throw new Stop(OUT_OF_BUDGET);
        yield waiting.splice(0, count);
      }
    }
  }

  private async scoreBatch({ embedder, cache, query }: Session, batch: string[]): Promise<void> {
    for await (const embedded of embedder.embed(batch, 'document')) {
      const { text } = embedded;
      if ('vector' in embedded) this.newScores.set(text, cache.add(text, embedded.vector, query));
      else this.reasons.refusal ??= asSentence(`${this.name} refused a text: ${describeFailure(embedded.refusal)}`);
    }
  }

  private *sendable(meter: Meter, texts: Iterable<string>): Generator<string> {
    for (const text of texts) {
      // Providers refuse an empty text, and it is like nothing.
      if (!text.trim()) this.newScores.set(text, 0);
      else if (meter.costOf([startOf(text)]) > this.allowance.wholeUsd) this.reasons.cost = TOO_COSTLY;
      else if (holdsSecret(this.context, text)) this.reasons.secret = HOLDS_SECRET;
      else yield text;
    }
  }

  private explain(error: unknown): string {
    if (error instanceof Stop) return error.message;
    const { clock, config } = this.context;
    const present = { now: clock.now(), zone: ownersZone(config.policies) };
    const failure = error instanceof Setback ? error : explainFailure(this.name, this.config, error, present);
    return failure instanceof Setback ? describeSetback(failure) : asSentence(failure.message);
  }
}
