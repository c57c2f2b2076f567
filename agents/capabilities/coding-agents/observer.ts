/** Watches one run of an agent's program: it keeps the log and the transcript, and says when the run should be stopped. */

import type { Finished } from '../../../executors/capabilities/sandbox.ts';
import type { Clock } from '../../base/clock.ts';
import { oneLine } from '../../base/text.ts';
import { roughly, SECOND } from '../../base/time.ts';
import type { Transcript } from '../context.ts';
import { Excerpt } from '../sandbox/output.ts';
import type { Adapter, AgentReport, Foreign, Observation, Retry, Transcriber } from './adapter.ts';
import { type AgentFailure, classify, crashOf, LONGEST_WAIT_IN_PLACE_MS, statedWait } from './failures.ts';
import { Narrator } from './narrator.ts';

const KEPT_EVENTS = 20_000;
/** The first events name the model, so they stay when the oldest of the others are dropped. */
const KEPT_FIRST_EVENTS = 10;

/** For an agent that does not say how long it waits. It is enough for a limit that is counted by the minute. */
export const PATIENCE_MS = 90 * SECOND;

export interface ObserverParts {
  adapter: Adapter;
  transcript: Pick<Transcript, 'add'>;
  clock: Clock;
  /** Applied to each line as it arrives, since a later cut could leave a part of a secret that is not recognised. */
  redact(line: string): string;
  /** Called when a tool has ended, and so just before the next request to the model. */
  beforeRequest(): void;
  onWebAccess(source: string): void;
}

function parseEvent(line: string): Foreign | undefined {
  try {
    return line.startsWith('{') ? JSON.parse(line) : undefined;
  } catch {
    return undefined;
  }
}

export class RunObserver {
  readonly narrator: Narrator;
  /** Both streams. */
  readonly log = new Excerpt();

  private readonly stdout = new Excerpt();
  private readonly events: Foreign[] = [];
  private readonly stopping = new AbortController();
  private readonly transcribe?: Transcriber;
  /** The limit that the agent is waiting out in silence, and when to wait no longer, on the monotonic clock. */
  private silentWait?: { failure: AgentFailure; endsAt: number };

  constructor(private readonly parts: ObserverParts) {
    this.narrator = new Narrator(parts.transcript);
    this.transcribe = parts.adapter.createTranscriber?.();
  }

  /** It is aborted, with an `AgentFailure` as its reason, when the run should be stopped. */
  get signal(): AbortSignal {
    return this.stopping.signal;
  }

  stop(failure: AgentFailure): void {
    this.stopping.abort(failure);
  }

  /** Returns the event, if the line is one. */
  addLine(printed: string, stream: 'stdout' | 'stderr'): Foreign | undefined {
    const { adapter, redact } = this.parts;
    const line = redact(printed);
    const event = stream === 'stdout' && !adapter.printsText ? parseEvent(line) : undefined;
    if (!event || !adapter.isTransient?.(event)) {
      this.log.add(`${line}\n`);
      if (stream === 'stdout') this.stdout.add(`${line}\n`);
    }
    const retry = stream === 'stderr' ? adapter.retryIn?.(line) : undefined;
    if (event) this.addEvent(event);
    else this.observe(retry ?? { kind: 'output', text: line });
    return event;
  }

  /** For a line from one of the agent's files of events. */
  addFileLine(line: string): void {
    const event = parseEvent(this.parts.redact(line));
    if (event) this.addEvent(event);
  }

  /** What the agent has reported so far. Events of a shape that the adapter cannot read make it a crash. */
  read(ending: Pick<Finished, 'exitCode' | 'denied'>): AgentReport {
    const { adapter, clock } = this.parts;
    const finished = { ...ending, stdout: this.stdout.toString(), output: this.log.toString(), timedOut: false };
    try {
      return adapter.read(this.events, finished, clock.now());
    } catch {
      return { failure: crashOf(finished) };
    }
  }

  /** Call it now and then. */
  checkPatience(): void {
    if (this.silentWait && this.parts.clock.monotonic() >= this.silentWait.endsAt) this.stop(this.silentWait.failure);
  }

  private addEvent(event: Foreign): void {
    this.silentWait = undefined;
    if (!this.parts.adapter.isTransient?.(event)) this.events.push(event);
    if (this.events.length > KEPT_EVENTS) this.events.splice(KEPT_FIRST_EVENTS, 1);
    for (const observation of this.observationsIn(event)) this.observe(observation);
  }

  /** Another version may give a field another type, which must not end the run. */
  private observationsIn(event: Foreign): Observation[] {
    try {
      return this.transcribe?.(event) ?? [];
    } catch {
      return [{ kind: 'output', text: JSON.stringify(event) }];
    }
  }

  private observe(observation: Observation): void {
    if (observation.kind === 'retry') this.observeRetry(observation);
    else if (observation.kind === 'web') this.parts.onWebAccess(observation.source);
    else this.narrator.add(observation);
    if (observation.kind === 'tool_result') this.parts.beforeRequest();
  }

  private observeRetry({ message, status, waitMs = statedWait(message) }: Retry): void {
    const { adapter, clock } = this.parts;
    const wait = waitMs && waitMs >= SECOND ? ` (it is to wait ${roughly(waitMs)})` : '';
    this.narrator.add({ kind: 'note', text: `A request failed: ${oneLine(message, 300)}${wait}` });
    const failure = classify(message, clock.now(), { status, waitMs });
    const isLasting = failure.kind === 'usage_limit' || failure.kind === 'credit';
    if (waitMs === undefined ? isLasting : waitMs > LONGEST_WAIT_IN_PLACE_MS) this.stop(failure);
    if (adapter.hidesWaits && failure.kind === 'rate_limit') {
      const endsAt = clock.monotonic() + (waitMs ?? 0) + PATIENCE_MS;
      this.silentWait = { failure: { kind: 'usage_limit', message }, endsAt };
    }
  }
}
