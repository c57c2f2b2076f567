import type { Data, RepliesObserver } from '../../schemas/index.ts';
import { type Executor, failed } from '../contract.ts';
import { unreadBy } from '../shared/attachments.ts';
import { describeSetup, usableExecutors } from '../shared/offers.ts';

function objectToReply({ executor, question, refusal }: RepliesObserver, offered: string[]): string[] {
  const given = [executor, question, refusal].filter((part) => part?.trim());
  if (given.length !== 1) return ['Give exactly one of an executor, a question and a refusal.'];
  return executor && !offered.includes(executor) ? ['Choose one of the listed executors.'] : [];
}

export const observer: Executor<'catalog' | 'model' | 'prompts', Data, Data, { offered: string[] }> = {
  name: 'observer',
  description: 'Has a model give a new request a title and choose its executor.',
  needs: ['catalog', 'model', 'prompts'],
  input: {},
  output: {},
  traits: { preliminary: true, defaultFor: 'unread request', needsRole: 'observer' },

  async prepare({ text, goal = text, attachments, workspace }, tools) {
    // The observer only names an executor. Writing an input is left to the planner.
    const offered = usableExecutors(tools, attachments).filter(
      (executor) => !executor.needsInput && !unreadBy(executor, attachments).length,
    );
    const executors = offered.map(({ name, description }) => `- ${name}: ${description}`).join('\n');
    const brief = tools.prompts.render('observer', {
      request: goal,
      executors,
      setup: describeSetup(tools, workspace),
    });
    return { kind: 'prepared', brief, checks: [], plan: { offered: offered.map(({ name }) => name) } };
  },

  async execute({ brief, plan }, { model }) {
    const reply = await model.ask({
      role: 'observer',
      prompt: brief,
      schema: 'replies-observer',
      objections: (candidate) => objectToReply(candidate, plan.offered),
    });
    // With no usable reply, the title and the executor that the rules chose stay.
    if (!reply) return { kind: 'revised' };
    if (reply.question?.trim()) return { kind: 'question', question: reply.question };
    if (reply.refusal?.trim()) return failed({ code: 'refused', message: reply.refusal, retryable: false });
    return { kind: 'revised', title: reply.title, executor: reply.executor };
  },

  // It revises the loop and produces nothing, so there is nothing to check.
  verify: async () => [],
};
