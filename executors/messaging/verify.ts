/** Checks a message before it is offered for sending. */
import type { Check, MessagingOutput } from '../../schemas/index.ts';
import { fail, pass } from '../shared/check.ts';
import type { MessagingTools } from './types.ts';

const MAX_LENGTH = 40_000;

/** The same input would fail the same way, so there is no further attempt. */
const failFinally = (name: string, detail: string): Check => ({ ...fail(name, detail), final: true });

function checkRecipient(to: string, { messenger }: MessagingTools): Check {
  if (messenger.recipient(to)) return pass('recipient', `${to} is configured.`);
  const names = messenger.names.join(', ');
  return failFinally('recipient', `"${to}" is not one of ${names}. Add it under recipients in config/policies.yaml.`);
}

function checkSecrets(text: string, { secrets }: MessagingTools): Check {
  const found = secrets.find(text);
  if (found.length) return failFinally('secrets', `The text holds ${found.join(' and ')}.`);
  return pass('secrets', 'The text holds no known secret.');
}

function checkLength(text: string): Check {
  if (text.trim() && text.length <= MAX_LENGTH) return pass('length', `${text.length} characters.`);
  return failFinally('length', `The text must have 1 to ${MAX_LENGTH} characters.`);
}

export function checkMessage({ to, text }: MessagingOutput, tools: MessagingTools): Check[] {
  return [checkRecipient(to, tools), checkSecrets(text, tools), checkLength(text)];
}
