/** What a time in words comes to. */

import type { ScheduleConfig } from '../../../schemas/index.ts';
import type { Present } from '../time.ts';

export type Recurrence = Pick<
  ScheduleConfig,
  'cron' | 'also' | 'every' | 'timezone' | 'starts' | 'ends' | 'every_days' | 'every_weeks'
>;

export type Timing =
  | { kind: 'none' }
  | { kind: 'once'; at: string }
  | { kind: 'recurring'; recurrence: Recurrence }
  | { kind: 'unclear'; question: string };

/** Where a moment lies when its words do not say: 1 is the future, and -1 the past. */
export type Direction = 1 | -1;

export interface Context extends Present {
  direction: Direction;
  /** For an option or a field, which a script may set at any hour. It may be past, and 5:30 is on the 24-hour clock. */
  isLiteral?: boolean;
  /** The words answer a question, so "tomorrow" and "next" mean just what they say. */
  isAnswer?: boolean;
}

export const NONE: Timing = { kind: 'none' };

export const unclear = (question: string): Timing => ({ kind: 'unclear', question });
