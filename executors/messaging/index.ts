import type { Artifact, MessagingInput, MessagingReply } from '../../schemas/index.ts';
import { failed, type Task } from '../contract.ts';
import { namesOf } from '../shared/attachments.ts';
import { parseReminder } from '../shared/reminders.ts';
import { describeMessage, effect } from './effect.ts';
import { chooseFiles, saveFiles } from './files.ts';
import { type Messaging, type MessagingTools, NEEDS } from './types.ts';
import { findTimeSlot, normalizeRecipient, understand } from './understand.ts';
import { checkMessage } from './verify.ts';
import { WORDING } from './wording.ts';

const QUESTIONS = { to: 'Who should get the message?', text: 'What should the message say?' };

function findAnswer({ answers }: Task<MessagingInput>, question: string): string | undefined {
  return answers.findLast((each) => each.question === question)?.answer;
}

/** A model's plan may say "tell team what changed". Without a colon, that is a topic and not the words to send. */
function namesOnlyTopic({ by_model, text: request, input }: Task<MessagingInput>): boolean {
  return by_model === true && !request.includes(':') && request.endsWith(input.text ?? '');
}

/** The owner has rejected the words, and has perhaps answered the model's question about the new ones since. */
function isSentBack({ last_failure, guided, answers }: Task<MessagingInput>): boolean {
  const latest = answers.at(-1);
  const hasAnsweredModel = latest !== undefined && !Object.values(QUESTIONS).includes(latest.question);
  return last_failure?.code === 'rejected' || (guided && hasAnsweredModel);
}

/** Undefined if the message needs new words. Files need none. */
function chooseText(task: Task<MessagingInput>, hasFiles: boolean, { model }: MessagingTools): string | undefined {
  if (isSentBack(task)) return undefined;
  const dictated = findAnswer(task, QUESTIONS.text);
  if (hasFiles && !task.input.text) return dictated ?? '';
  if (namesOnlyTopic(task) && model.has('messaging')) return undefined;
  return dictated ?? task.input.text;
}

/** Empty if no model is configured for it, or none gave a usable reply. */
async function draft(
  to: string,
  brief: string,
  files: Artifact[],
  { model, prompts }: MessagingTools,
): Promise<MessagingReply> {
  if (!model.has('messaging')) return {};
  const enclosed = files.length ? `\n\nThese files go with the message: ${namesOf(files)}.` : '';
  const prompt = prompts.render('messaging', { to, brief: brief + enclosed });
  return (await model.ask({ role: 'messaging', prompt, schema: 'messaging-reply' })) ?? {};
}

export const messaging: Messaging = {
  name: 'messaging',
  description: 'Sends a Telegram message, with any files, to the owner or a configured recipient.',
  needs: NEEDS,
  input: 'messaging-input',
  output: 'messaging-output',
  takes: [],
  traits: {
    wording: WORDING,
    findTimeSlot,
    quotesRequest: true,
    oneOff: true,
    readsAttachments: 'any',
    passesOnFiles: true,
    patchName: false,
    homeOnly: true,
  },
  identifiers: ['to', 'chat', 'chats', 'chat_id', 'paths', 'sha256'],
  pathFields: ['files'],
  understand,

  foresee({ to = '' }, _workspace, recipients) {
    if (to === 'owner') return { recipient: to, effect: 'auto' };
    return { recipient: to, effect: recipients[to]?.approval ?? 'required' };
  },

  async prepare(task, tools) {
    const { input, text: request, brief } = task;
    if (!input.text && parseReminder(request)) {
      return failed({
        code: 'bad_time',
        message: 'The reminder’s time could not be read.',
        hint: 'Write it as "remind me tomorrow at 9 to …", or use --at.',
        retryable: false,
      });
    }
    const to = input.to ?? findAnswer(task, QUESTIONS.to);
    // Called for the `Setback` that it throws if there is no channel, so that the loop waits for set-up.
    tools.messenger.recipient(to ?? '');
    const attached = chooseFiles(task);
    return {
      kind: 'prepared',
      brief,
      checks: ['recipient', 'secrets', 'length', ...(attached ? ['files'] : [])],
      plan: { to: to && normalizeRecipient(to), text: chooseText(task, attached !== undefined, tools), attached },
    };
  },

  async execute({ plan, brief }, tools) {
    if (!plan.to) return { kind: 'question', question: QUESTIONS.to };
    const files = plan.attached && (await saveFiles(plan.attached, tools));
    const by_model = plan.text === undefined || undefined;
    const { text = '', question }: MessagingReply = by_model
      ? await draft(plan.to, brief, files ?? [], tools)
      : { text: plan.text };
    if (question?.trim()) return { kind: 'question', question };
    if (by_model && !text.trim()) return { kind: 'question', question: QUESTIONS.text };
    const to = tools.messenger.recipient(plan.to)?.name ?? plan.to;
    const output = { to, text, files };
    return {
      kind: 'produced',
      summary: `To ${to}: ${describeMessage(output)}`,
      output,
      evidence: files ?? [],
      untrusted: plan.attached?.untrusted || undefined,
      by_model,
    };
  },

  verify: (_action, { output }, tools) => checkMessage(output, tools),

  challenge: {
    applies: (_action, { by_model }) => by_model === true,
    invite: async (...args) => (await import('./challenge.ts')).invite(...args),
    examine: async (...args) => (await import('./challenge.ts')).examine(...args),
  },

  effect,
};
