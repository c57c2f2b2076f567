import type { Chat, Messenger } from '../../executors/capabilities/messenger.ts';
import { needsSetup, type Performed, Setback } from '../../executors/contract.ts';
import { openIncident } from '../loops/notices.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { callTelegram, hasTelegram, ownerIds, PLAIN_TEXT, TOKEN_HINT } from './telegram/api.ts';

async function send(runtime: Runtime, chat_id: Chat, text: string, movedFrom?: Chat): Promise<Performed> {
  const answer = await callTelegram(runtime.env, (api) => api.sendMessage({ chat_id, text, ...PLAIN_TEXT }));
  const { message = '' } = answer as { message?: string };
  switch (answer.kind) {
    case 'ok':
      return {
        kind: 'done',
        detail: { chat_id, message_id: answer.value.message_id, ...(movedFrom && { migrated_from: movedFrom }) },
      };
    case 'migrated': {
      if (movedFrom) return { kind: 'refused', code: 'telegram_refused', message };
      // Telegram vouches that it is the same group, so the approval still covers it.
      const incident = {
        code: 'chat_migrated',
        subject: String(chat_id),
        message: `The group ${chat_id} is now ${answer.to}, and messages follow it there.`,
      };
      await runtime.store.transact((tx) =>
        openIncident(tx, { ...incident, hint: `Change its chat_id to ${answer.to} in config/policies.yaml.` }),
      );
      return send(runtime, answer.to, text, chat_id);
    }
    case 'limited':
      return { kind: 'not_done', message, retry_at: answer.until };
    case 'unreachable':
    case 'conflict':
      return { kind: 'not_done', message };
    case 'bad_token':
      throw new Setback(needsSetup(message, TOKEN_HINT));
    case 'refused':
      return {
        kind: 'refused',
        code: 'telegram_refused',
        message,
        hint: 'Check the chat_id, and that the bot may write there.',
      };
    case 'unknown':
      return { kind: 'unknown', message };
  }
}

export function createMessenger(runtime: Runtime): Messenger {
  const { recipients } = runtime.config.policies;
  const names = ['owner', ...Object.keys(recipients)];
  return {
    names,
    recipient(typed) {
      if (!hasTelegram(runtime.env))
        throw new Setback(needsSetup('Messages need a Telegram bot.', 'Run `loop init --telegram`.'));
      const name =
        names.find((each) => each === typed) ?? names.find((each) => each.toLowerCase() === typed.toLowerCase());
      const configured = name && name !== 'owner' ? recipients[name] : undefined;
      if (name && configured)
        return { name, chats: [Number(configured.chat_id) || configured.chat_id], approval: configured.approval };
      if (!name) return null;
      const chats = ownerIds(runtime.env);
      if (!chats.length)
        throw new Setback(needsSetup('TELEGRAM_AUTHORIZED_USER_IDS names no owner.', 'Run `loop init --telegram`.'));
      return { name, chats, approval: 'auto' };
    },
    send: (chat, text) => send(runtime, chat, text),
  };
}
