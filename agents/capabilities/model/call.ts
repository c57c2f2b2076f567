/** Gets a reply from one model, sending the request again after a passing failure or with more room. */

import { setTimeout as sleep } from 'node:timers/promises';
import type { Tokens } from '../../../schemas/index.ts';
import { roughly } from '../../base/time.ts';
import { requireConfigured } from '../../config/references.ts';
import { promptTokensOf } from '../../policy/budget.ts';
import { CHARACTERS_PER_TOKEN } from '../../policy/limits.ts';
import { ownersZone } from '../../policy/zones.ts';
import type { CallContext, Transcript } from '../context.ts';
import {
  describeFailure,
  explainFailure,
  PicturesRefused,
  pauseBeforeRetry,
  refusesOutputLimit,
  refusesPictures,
} from './failures.ts';
import { OutputLimit } from './output-limit.ts';
import { type Conversation, type ModelLink, type ModelReply, sendRequest } from './request.ts';

/** No server has a smaller window, so a smaller count of a prompt's tokens says nothing of one. */
const SMALLEST_WINDOW = 1000;

/** The calls of one conversation. What one learns of the model's limits holds for the next. */
export class ModelSession {
  private hasWarnedOfWindow = false;

  private constructor(
    private readonly context: CallContext,
    private readonly link: ModelLink,
    private readonly transcript?: Transcript,
  ) {}

  /** `name` is the model's, in agents.yaml. `transcript` gets the retries, and the tokens of replies that are not used. */
  static async open(context: CallContext, name: string, transcript?: Transcript): Promise<ModelSession> {
    const config = requireConfigured('model', name, context.config.agents.models);
    const { createFetch } = await import('../../base/fetch.ts');
    const link = { name, config, outputLimit: new OutputLimit(config), fetch: createFetch(context.env) };
    return new ModelSession(context, link, transcript);
  }

  /** It throws a `Setback` if the loop should wait, and an `Outage` if waiting is not known to help. */
  async call(conversation: Conversation): Promise<ModelReply> {
    const first = await this.sendUntilAnswered(conversation);
    const isCutOff = first.reply.finishReason === 'length';
    if (!isCutOff || !this.link.outputLimit.raise(first.outputTokens)) return first.reply;
    if (first.reply.tokens) this.transcript?.add({ kind: 'tokens', tokens: first.reply.tokens });
    this.note(`The reply was cut off at ${first.outputTokens} tokens. Asking again, with more room.`);
    const second = await this.sendUntilAnswered(conversation);
    return second.reply;
  }

  private async sendUntilAnswered(conversation: Conversation): Promise<{ reply: ModelReply; outputTokens: number }> {
    const { clock, deadline, signal } = this.context;
    const { name, config, outputLimit } = this.link;
    let retries = 0;
    while (true) {
      const exchange = await sendRequest(this.context, this.link, conversation);
      if ('reply' in exchange) {
        await this.warnIfPromptWasCut(conversation, exchange.reply.tokens);
        return exchange;
      }
      const { error, outputTokens } = exchange;
      if (conversation.pictures && refusesPictures(error)) {
        throw new PicturesRefused(`The model ${config.model} refused the picture: ${describeFailure(error)}`);
      }
      if (refusesOutputLimit(error) && outputLimit.lower(outputTokens)) {
        this.note(`${name} does not allow a reply of ${outputTokens} tokens. Asking again, for fewer.`);
        continue;
      }
      const pauseMs = pauseBeforeRetry(error, { retries, now: clock.now(), timeLeftMs: deadline - clock.monotonic() });
      if (pauseMs === undefined)
        throw explainFailure(name, config, error, { now: clock.now(), zone: ownersZone(this.context.config.policies) });
      retries++;
      this.note(`Asking ${name} again in ${roughly(pauseMs)}, after: ${describeFailure(error)}`);
      await sleep(pauseMs, null, { signal }).catch(() => signal.throwIfAborted());
    }
  }

  /** Ollama cuts a prompt to its window with no error. The only sign is that it counts far too few tokens. */
  private async warnIfPromptWasCut({ messages }: Conversation, tokens: Tokens | null): Promise<void> {
    const { name, config } = this.link;
    if (!tokens || config.provider !== 'openai-compatible' || this.hasWarnedOfWindow) return;
    const read = promptTokensOf(tokens);
    // A server may leave earlier reasoning out, so only what the model was told is counted.
    const told = messages.filter(({ role }) => role !== 'assistant');
    const sent = Math.round(JSON.stringify(told).length / CHARACTERS_PER_TOKEN);
    if (read < SMALLEST_WINDOW || read * 2 > sent) return;
    this.hasWarnedOfWindow = true;
    const warning =
      `The model ${name} read only ${read} tokens of a prompt of about ${sent}, so its server seems to cut prompts. ` +
      `Give it a larger window (for Ollama, OLLAMA_CONTEXT_LENGTH), or lower models.${name}.context_tokens.`;
    this.note(warning);
    await this.context.remark(warning);
  }

  private note(text: string): void {
    if (this.transcript) this.transcript.add({ kind: 'note', text });
    else this.context.progress(text);
  }
}
