import type { AddedSchedule, SchedulerInput } from '../../schemas/index.ts';

/** A schedule that has yet to be added. */
export interface ScheduleDraft {
  kind: 'draft';
  schedule: AddedSchedule;
  /** It may send messages to someone other than the owner, or it was not the owner who asked for it. */
  needsApproval: boolean;
}

/** The schedules that are kept in the state, as opposed to those in config/loops.yaml. */
export interface Schedules {
  /** `answer` is the owner's, to a question that an earlier draft ended with. The name is the same for one loop. */
  draft(input: SchedulerInput, answer?: string): ScheduleDraft | { kind: 'question'; question: string };
  /** Why it could never run, if it could not. */
  problemWith(schedule: AddedSchedule): string | undefined;
  /** When it runs and what it does, in words, with its next instants. */
  readBack(schedule: AddedSchedule): string;
  /** Whether it is there, exactly as it is given. */
  has(schedule: AddedSchedule): boolean;
  /** Only an effect's `perform` may call it. */
  add(schedule: AddedSchedule): Promise<void>;
}
