/** From all the readings of some words to one timing, or a question. */

import { describeMoment, describeRecurrence, listOf } from './describe.ts';
import { readingsAtPresent, resolveMoment } from './moment.ts';
import type { Parts } from './parts.ts';
import { resolveRecurrence } from './recurrence.ts';
import { type Context, NONE, type Timing, unclear } from './timing.ts';

export interface Candidate {
  parts: Parts;
  timing: Timing;
}

function resolveOne(parts: Parts, context: Context, quoted: string): Timing {
  if (parts.isSeveral) return unclear(`${quoted} has different hours for different days. Which shall I take first?`);
  if (parts.vague && parts.repeats) {
    return unclear(
      `I cannot make a schedule of ${quoted}. How often, and at what time? Say, for example, "every day at 9".`,
    );
  }
  if (parts.vague) return unclear(`When exactly is "${parts.vague}"?`);
  return parts.repeats ? resolveRecurrence(parts, context, quoted) : resolveMoment(parts, context, quoted);
}

/** Each different timing that the readings come to, in the order in which a question names them. */
export function listCandidates(readings: Parts[], context: Context, quoted: string): Candidate[] {
  const candidates = new Map<string, Candidate>();
  for (const parts of readings.flatMap((reading) => readingsAtPresent(reading, context))) {
    const timing = resolveOne(parts, context, quoted);
    candidates.set(JSON.stringify(timing), { parts, timing });
  }
  return [...candidates.values()];
}

function describeTiming(timing: Timing, context: Context): string | undefined {
  if (timing.kind === 'once') return describeMoment(timing.at, context);
  return timing.kind === 'recurring' ? describeRecurrence(timing.recurrence, context) : undefined;
}

/** `quoted` is the words, for a question. */
export function resolve(readings: Parts[], context: Context, quoted: string): Timing {
  const timings = listCandidates(readings, context, quoted).map(({ timing }) => timing);
  const [first = NONE, second] = timings;
  if (!second) return first;
  const choices = timings.flatMap((timing) => describeTiming(timing, context) ?? []);
  if (!choices.length) return first;
  return unclear(
    choices.length > 1 ? `Do you mean ${listOf(choices, 'or')}?` : `Do you mean ${choices[0]}? If not, when?`,
  );
}
