/** Turns what an agent's events tell into whole transcript entries, and keeps the counts that pricing needs. */

import type { Tokens, TranscriptEntry } from '../../../schemas/index.ts';
import type { Transcript } from '../context.ts';
import type { Observation } from './adapter.ts';

type Entry = Extract<Observation, { kind: TranscriptEntry['kind'] }>;

/** An answer is refused long before it is this long. */
const LONGEST_SPEECH = 2 ** 20;

export class Narrator {
  /** The tokens of each request to the model. */
  readonly requests: Tokens[] = [];
  /** Whether the model has answered even once, and so may have been paid. */
  hasWorked = false;
  /** What it has said since its last tool call. */
  lastWords = '';

  private readonly seenKeys = new Set<string>();
  private readonly toolNames = new Map<string, string>();
  private unfinished?: { kind: 'said' | 'reasoning'; text: string };
  /** A turn's tokens may be counted before its last piece is printed, and must not cut the text in two. */
  private heldTokens: TranscriptEntry[] = [];

  constructor(private readonly transcript: Pick<Transcript, 'add'>) {}

  add({ isPiece, callId, onceKey, ...entry }: Entry): void {
    if (onceKey !== undefined) {
      if (this.seenKeys.has(onceKey)) return;
      this.seenKeys.add(onceKey);
    }
    if (isPiece && (entry.kind === 'said' || entry.kind === 'reasoning')) {
      this.addPiece(entry.kind, entry.text);
    } else if (entry.kind === 'tokens') {
      this.addTokens(entry.tokens);
    } else {
      // A line on the other stream can come between two pieces.
      if (entry.kind !== 'output' && entry.kind !== 'reasoning') this.flush();
      this.write(this.withToolName(entry, callId));
    }
  }

  /** Writes the pieces so far as one entry. */
  flush(): void {
    const entries = [...(this.unfinished ? [this.unfinished] : []), ...this.heldTokens];
    this.unfinished = undefined;
    this.heldTokens = [];
    for (const entry of entries) this.write(entry);
  }

  private addPiece(kind: 'said' | 'reasoning', text: string): void {
    const isFull = (this.unfinished?.text.length ?? 0) > LONGEST_SPEECH;
    if (this.unfinished?.kind !== kind || isFull) this.flush();
    this.unfinished = { kind, text: (this.unfinished?.text ?? '') + text };
    this.hasWorked = true;
  }

  private addTokens(tokens: Tokens): void {
    if (!Object.values(tokens).some(Boolean)) return;
    this.requests.push(tokens);
    this.hasWorked = true;
    if (this.unfinished) this.heldTokens.push({ kind: 'tokens', tokens });
    else this.write({ kind: 'tokens', tokens });
  }

  private withToolName(entry: TranscriptEntry, callId: string | undefined): TranscriptEntry {
    if (callId === undefined) return entry;
    if (entry.kind === 'tool_call') this.toolNames.set(callId, entry.name);
    const name = this.toolNames.get(callId);
    return entry.kind === 'tool_result' && name ? { ...entry, name } : entry;
  }

  private write(entry: TranscriptEntry): void {
    const isBlank = 'text' in entry && entry.kind !== 'tool_result' && !entry.text.trim();
    if (isBlank) return;
    if (entry.kind !== 'output' && entry.kind !== 'note') this.hasWorked = true;
    if (entry.kind === 'tool_call' || entry.kind === 'tool_result') this.lastWords = '';
    if (entry.kind === 'said' && this.lastWords.length < LONGEST_SPEECH) this.lastWords += entry.text;
    this.transcript.add(entry);
  }
}
