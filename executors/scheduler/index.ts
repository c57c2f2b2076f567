import type { AddedSchedule, SchedulerInput, SchedulerOutput } from '../../schemas/index.ts';
import type { Executor } from '../contract.ts';
import { fail, failFinally, pass, proof } from '../shared/check.ts';
import { understandWatch, WORDING } from './watches.ts';

interface Plan {
  /** The owner's latest answer about when it is to run. */
  answer?: string;
  isByModel: boolean;
}

/** All that each run is given, since the schedule's title may be cut short. */
function describeRuns({ config: { loop } }: AddedSchedule): string {
  const input = Object.entries(loop.input ?? {}).map(
    ([key, value]) => `${key}: ${typeof value === 'string' ? value : JSON.stringify(value)}`,
  );
  return [`Each run is for ${loop.executor}: ${loop.text}`, ...input].join('\n');
}

export const scheduler: Executor<'schedules', SchedulerInput, SchedulerOutput, Plan> = {
  name: 'scheduler',
  description: 'Makes a schedule that repeats some work, or that watches a page and tells of a change.',
  needs: ['schedules'],
  input: 'scheduler-input',
  output: 'scheduler-output',
  takes: [],
  traits: { orderWording: WORDING, defaultFor: 'repeating work', quotesRequest: true, oneOff: true, homeOnly: true },
  identifiers: ['name', 'cron', 'every', 'timezone', 'starts', 'ends', 'executor', 'workspace'],

  understand: (text) => ({ input: understandWatch(text) ?? {} }),

  async prepare({ brief, answers, by_model = false }) {
    return { kind: 'prepared', brief, checks: ['runs'], plan: { answer: answers.at(-1)?.answer, isByModel: by_model } };
  },

  async execute({ text, input, plan }, { schedules }) {
    const draft = schedules.draft({ text, ...input }, plan.answer);
    if (draft.kind === 'question') return draft;
    // A schedule's requests count as the owner's own words, so the owner must see any that a model wrote.
    const output = { schedule: draft.schedule, needs_approval: draft.needsApproval || plan.isByModel };
    return { kind: 'produced', summary: schedules.readBack(draft.schedule), output, evidence: [] };
  },

  async verify(_action, { output }, { schedules }) {
    const problem = schedules.problemWith(output.schedule);
    return [problem ? failFinally('runs', problem) : pass('runs', 'Its request and its timing are valid.')];
  },

  effect: {
    reports: [],

    async describe({ input }, { output, summary }) {
      const { config, name } = output.schedule;
      const change = input.replaces ? `Replace the schedule ${name} with this one` : 'Add this schedule';
      const says = `${change}:\n\n${summary}\n\n${describeRuns(output.schedule)}`;
      return { says, binds: { name, config }, parts: [{}], approval: output.needs_approval ? 'required' : 'auto' };
    },

    async perform({ result: { output } }, { schedules }) {
      const { name } = output.schedule;
      await schedules.add(output.schedule);
      const listed = schedules.has(output.schedule)
        ? proof('listed', `It is listed as ${name}.`)
        : fail('listed', 'It is not.');
      return { kind: 'done', detail: { output, summary: schedules.readBack(output.schedule) }, checks: [listed] };
    },

    async happened({ result: { output } }, { schedules }) {
      return schedules.has(output.schedule) ? { kind: 'yes', detail: {} } : { kind: 'no' };
    },
  },
};
