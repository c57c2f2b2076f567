import type { Data, MessagingInput } from '../../schemas/index.ts';
import type { Chat } from '../capabilities/messenger.ts';
import { failed, type Task } from '../contract.ts';
import { splitMessage } from '../shared/split-message.ts';
import { type Messaging, type MessagingTools, NEEDS } from './types.ts';
import { normalizeRecipient, understand } from './understand.ts';
import { checkMessage } from './verify.ts';
import { WORDING } from './wording.ts';

const QUESTIONS = { to: 'Who should get the message?', text: 'What should the message say?' };

/** One part of the effect: one message to one chat. */
type Part = { chat: Chat; text: string };

function isPart(part: Data | undefined): part is Part {
  const hasChat = typeof part?.chat === 'string' || typeof part?.chat === 'number';
  return hasChat && typeof part.text === 'string';
}

function findAnswer({ answers }: Task<MessagingInput>, question: string): string | undefined {
  return answers.findLast((each) => each.question === question)?.answer;
}

/** A model's plan may say "tell team what changed". Without a colon, that is a topic and not the words to send. */
function namesOnlyTopic({ by_model, text: request, input }: Task<MessagingInput>): boolean {
  return by_model === true && !request.includes(':') && request.endsWith(input.text ?? '');
}

/** Undefined if the message needs new words. */
function chooseText(task: Task<MessagingInput>, { model }: MessagingTools): string | undefined {
  if (task.last_failure?.code === 'rejected') return undefined;
  if (namesOnlyTopic(task) && model.has('messaging')) return undefined;
  return findAnswer(task, QUESTIONS.text) ?? task.input.text;
}

/** Undefined if no model is configured for it, or none gave a usable reply. */
async function draftText(to: string, brief: string, { model, prompts }: MessagingTools): Promise<string | undefined> {
  if (!model.has('messaging')) return undefined;
  const prompt = prompts.render('messaging', { to, brief });
  const reply = await model.ask({ role: 'messaging', prompt, schema: 'messaging-reply' });
  return reply?.text;
}

export const messaging: Messaging = {
  name: 'messaging',
  description: 'Sends a Telegram message to the owner or a configured recipient.',
  needs: NEEDS,
  input: 'messaging-input',
  output: 'messaging-output',
  takes: [],
  traits: { wording: WORDING, quotesRequest: true, oneOff: true, homeOnly: true },
  identifiers: ['to', 'chat', 'chats', 'chat_id'],
  understand,

  foresee({ to = '' }, _workspace, recipients) {
    if (to === 'owner') return { recipient: to, effect: 'auto' };
    return { recipient: to, effect: recipients[to]?.approval ?? 'required' };
  },

  async prepare(task, tools) {
    const { input, text: request, brief } = task;
    if (!input.text && /\bremind\b/i.test(request)) {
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
    return {
      kind: 'prepared',
      brief,
      checks: ['recipient', 'secrets', 'length'],
      plan: { to: to && normalizeRecipient(to), text: chooseText(task, tools) },
    };
  },

  async execute({ plan, brief }, tools) {
    if (!plan.to) return { kind: 'question', question: QUESTIONS.to };
    const text = plan.text || (await draftText(plan.to, brief, tools));
    if (!text) return { kind: 'question', question: QUESTIONS.text };
    const to = tools.messenger.recipient(plan.to)?.name ?? plan.to;
    const by_model = plan.text ? undefined : true;
    return { kind: 'produced', summary: `To ${to}: ${text}`, output: { to, text }, evidence: [], by_model };
  },

  verify: async (_action, { output }, tools) => checkMessage(output, tools),

  challenge: {
    applies: (_action, { by_model }) => by_model === true,
    invite: async (...args) => (await import('./challenge.ts')).invite(...args),
    examine: async (...args) => (await import('./challenge.ts')).examine(...args),
  },

  effect: {
    reports: ['recipient'],

    async describe(_action, { output: { to, text } }, { messenger }) {
      const recipient = messenger.recipient(to);
      if (!recipient) return null;
      const { chats, approval } = recipient;
      const pieces = splitMessage(text);
      const parts = chats.flatMap((chat) => pieces.map((piece): Part => ({ chat, text: piece })));
      return {
        says: `Send to ${to} (chat ${chats.join(', ')}):\n\n${text}`,
        binds: { to, chats, text },
        parts,
        approval,
        recipient: to,
      };
    },

    async perform({ proposal, part: index }, { messenger }) {
      const part = proposal.parts[index];
      if (!isPart(part)) throw new Error(`Part ${index} of the proposal is not a message.`);
      return messenger.send(part.chat, part.text);
    },

    // A bot cannot look at what it has sent.
    happened: async () => ({ kind: 'unknown' }),
  },
};
