/**
 * The built-in agent's conversation. It only grows, so that providers can cache it, until it outgrows its limit. It is
 * then cut to about half in one step.
 */

import type { ModelMessage } from 'ai';
import { oneLine, plural } from '../../../base/text.ts';
import { CHARACTERS_PER_TOKEN } from '../../../policy/limits.ts';

const DROPPED = { type: 'text', value: '[Dropped to save room. Call the tool again if you need it.]' } as const;
const CALLS_RECALLED = 20;
const LONGEST_CALL_RECALLED = 100;

export interface Turn {
  /** The model's message, and the answer to it. */
  messages: ModelMessage[];
  /** Its tool calls, in words. */
  calls: string[];
}

/** Signatures and encrypted reasoning are long, and are not read as text. */
function charactersIn(value: unknown): number {
  return JSON.stringify(value, (key, part) => (key === 'providerOptions' ? undefined : part)).length;
}

function withoutResults(message: ModelMessage): ModelMessage {
  if (message.role !== 'tool') return message;
  const isLong = (part: unknown): boolean => charactersIn(part) > 4 * DROPPED.value.length;
  return { ...message, content: message.content.map((part) => (isLong(part) ? { ...part, output: DROPPED } : part)) };
}

/**
 * Claude binds each thinking block to all that came before it, and refuses one whose past has changed. It accepts a
 * conversation with none. OpenAI and Google want theirs back with each tool call that is kept.
 */
function withoutBoundThinking(message: ModelMessage): ModelMessage {
  if (message.role !== 'assistant' || typeof message.content === 'string') return message;
  const content = message.content.filter((part) => part.type !== 'reasoning' || !part.providerOptions?.anthropic);
  return { ...message, content };
}

export class History {
  private readonly turns: Turn[] = [];
  private readonly droppedTurns: Turn['calls'][] = [];
  private charactersPerToken = CHARACTERS_PER_TOKEN;

  /** `tools` are sent with every request, and so count towards `mostTokens`. */
  constructor(
    private readonly brief: string,
    private readonly tools: unknown,
    private mostTokens: number,
  ) {}

  messages(): ModelMessage[] {
    const first = this.droppedTurns.length ? `${this.brief}\n\n${this.recallDroppedTurns()}` : this.brief;
    return [{ role: 'user', content: first }, ...this.turns.flatMap(({ messages }) => messages)];
  }

  /** Call it with the provider's count for the present messages. A low count may be of a prompt that was cut. */
  calibrate(promptTokens: number): void {
    this.charactersPerToken = Math.min(CHARACTERS_PER_TOKEN, this.characters() / promptTokens);
  }

  add(turn: Turn): void {
    this.turns.push(turn);
  }

  /** For a model that has refused the present messages as too long. */
  lowerLimit(): void {
    this.mostTokens = Math.min(this.mostTokens, Math.floor(this.tokens() * 0.75));
  }

  /**
   * If it is over its limit, drops old tool results and then old turns. The brief and the latest turn stay. Returns
   * what it did, in words, or undefined if it changed nothing.
   */
  compact(): string | undefined {
    const before = this.tokens();
    if (before <= this.mostTokens || this.turns.length < 2) return undefined;
    const fixed = charactersIn([this.brief, this.tools]) / this.charactersPerToken;
    const target = (fixed + this.mostTokens) / 2;
    for (const turn of this.turns) turn.messages = turn.messages.map(withoutBoundThinking);
    for (const turn of this.turns.slice(0, -1)) {
      if (this.tokens() > target) turn.messages = turn.messages.map(withoutResults);
    }
    while (this.turns.length > 1 && this.tokens() > target) this.droppedTurns.push(this.turns.shift()?.calls ?? []);
    return `The conversation was compacted from about ${before} tokens to ${this.tokens()}.`;
  }

  private characters(): number {
    return charactersIn([this.messages(), this.tools]);
  }

  private tokens(): number {
    return Math.round(this.characters() / this.charactersPerToken);
  }

  private recallDroppedTurns(): string {
    const calls = this.droppedTurns.flat().slice(-CALLS_RECALLED);
    const list = calls.map((call) => `- ${oneLine(call, LONGEST_CALL_RECALLED)}`).join('\n');
    const dropped = plural(this.droppedTurns.length, 'turn');
    return `To save room, this leaves out your first ${dropped}. Your changes to files remain. The last calls were:\n${list}`;
  }
}
