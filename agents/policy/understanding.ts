/** What an executor reads from a request's own words: an input, and perhaps a time to start. */

import type { Loop } from '../../schemas/index.ts';
import type { Present } from '../base/time.ts';
import { parseWhenInSentence } from '../base/when/index.ts';
import type { ExecutorTable } from './executor-table.ts';
import { findTimingInSlot } from './request-timing.ts';
import { readInput } from './routing.ts';
import { withoutCourtesy } from './wording.ts';

/**
 * If the words hold a time that is not one clear moment, the input has no text, so that nothing is sent at a wrong time.
 * With `isTimed`, the request has its time from elsewhere, and such words are then left in the text.
 */
export function understandRequest(
  executors: ExecutorTable,
  name: string,
  text: string,
  present: Present,
  isTimed = false,
): Pick<Loop, 'input' | 'at'> {
  const executor = executors.get(name);
  const request = withoutCourtesy(text);
  const slot = executors.traitsOf(name).findTimeSlot?.(request);
  if (!slot) {
    const readTime = (words: string): string | null => parseWhenInSentence(words, text, present);
    return { input: {}, at: null, ...executor?.understand?.(request, readTime) };
  }
  const { timing, rest } = findTimingInSlot(slot, present);
  if (timing.kind === 'once') return { input: readInput(executor, rest), at: timing.at };
  const input = readInput(executor, request);
  if (timing.kind === 'none' || isTimed) return { input, at: null };
  const { text: _text, ...others } = input;
  return { input: others, at: null };
}
