import type { Check, MessagingInput, MessagingOutput } from '../../schemas/index.ts';
import type { Chat } from '../capabilities/messenger.ts';
import { type Executor, failed } from '../contract.ts';
import { splitMessage } from '../shared/split-message.ts';
import { recipientIn, understand } from './understand.ts';
import { WORDING } from './wording.ts';

const LONGEST = 40_000;
const QUESTIONS = { to: 'Who should get the message?', text: 'What should the message say?' };

/** The same input would fail the same way. */
const check = (name: string, problem: string | false, fine: string): Check =>
  problem ? { name, outcome: 'fail', detail: problem, final: true } : { name, outcome: 'pass', detail: fine };

export const messaging: Executor<
  'messenger' | 'model' | 'prompts' | 'secrets',
  MessagingInput,
  MessagingOutput,
  MessagingInput
> = {
  name: 'messaging',
  description: 'Sends a Telegram message to the owner or a configured recipient.',
  needs: ['messenger', 'model', 'prompts', 'secrets'],
  input: 'messaging-input',
  output: 'messaging-output',
  takes: [],
  traits: { wording: WORDING, quotesRequest: true, oneOff: true, homeOnly: true },
  identifiers: ['to', 'chat', 'chats', 'chat_id'],
  understand,
  foresee: ({ to = '' }, _, recipients) => ({
    recipient: to,
    effect: to === 'owner' ? 'auto' : (recipients[to]?.approval ?? 'required'),
  }),

  async prepare({ input, text: request, brief, answers, last_failure, by_model }, { messenger, model }) {
    if (!input.text && /\bremind\b/i.test(request)) {
      return failed({
        code: 'bad_time',
        message: 'The reminder’s time could not be read.',
        hint: 'Write it as "remind me tomorrow at 9 to …", or use --at.',
        retryable: false,
      });
    }
    const answered = (question: string): string | undefined =>
      answers.findLast((each) => each.question === question)?.answer;
    const to = input.to ?? answered(QUESTIONS.to);
    // A rejected message needs new words. So does a planned one that only names its topic, as in "tell team what changed".
    const isTopic = by_model && model.has('messaging') && !/:/.test(request) && request.endsWith(input.text ?? '');
    const text = last_failure?.code === 'rejected' || isTopic ? undefined : (answered(QUESTIONS.text) ?? input.text);
    messenger.recipient(to ?? '');
    return {
      kind: 'prepared',
      brief,
      checks: ['recipient', 'secrets', 'length'],
      plan: { to: to && recipientIn(to), text },
    };
  },

  async execute({ plan: { to, text: given }, brief }, { messenger, model, prompts }) {
    const mustDraft = to && !given && model.has('messaging');
    const text = mustDraft
      ? (
          await model.ask({
            role: 'messaging',
            prompt: prompts.render('messaging', { to, brief }),
            schema: 'messaging-reply',
          })
        )?.text
      : given;
    if (!to || !text) return { kind: 'question', question: to ? QUESTIONS.text : QUESTIONS.to };
    const name = messenger.recipient(to)?.name ?? to;
    return { kind: 'produced', summary: `To ${name}: ${text}`, output: { to: name, text }, evidence: [] };
  },

  async verify(_, { output: { to, text } }, { messenger, secrets }) {
    const unknown = `"${to}" is not one of ${messenger.names.join(', ')}. Add it under recipients in config/policies.yaml.`;
    const found = secrets.find(text);
    return [
      check('recipient', !messenger.recipient(to) && unknown, `${to} is configured.`),
      check('secrets', found.length > 0 && `The text holds ${found.join(' and ')}.`, 'The text holds no known secret.'),
      check(
        'length',
        (!text.trim() || text.length > LONGEST) && `The text must have 1 to ${LONGEST} characters.`,
        `${text.length} characters.`,
      ),
    ];
  },

  effect: {
    reports: ['recipient'],
    async describe(_, { output: { to, text } }, { messenger }) {
      const recipient = messenger.recipient(to);
      if (!recipient) return null;
      const { chats, approval } = recipient;
      const parts = chats.flatMap((chat) => splitMessage(text).map((piece) => ({ chat, text: piece })));
      return {
        says: `Send to ${to} (chat ${chats.join(', ')}):\n\n${text}`,
        binds: { to, chats, text },
        parts,
        approval,
        recipient: to,
      };
    },
    perform({ proposal, part }, { messenger }) {
      const { chat, text } = proposal.parts[part] as { chat: Chat; text: string };
      return messenger.send(chat, text);
    },
    // A bot cannot look at what it has sent.
    happened: async () => ({ kind: 'unknown' }),
  },
};
